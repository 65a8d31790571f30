import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import YAML from 'yaml';

import { projectRoot, repository, resultOf, sandbox } from '../support/sandbox.mjs';

const MANIFEST = 'benchmarks/manifest.toml';
const GATE = '.github/workflows/benchgate.yml';
const FORKS = '.github/workflows/benchgate-forks.yml';
const PROGRAM = 'int main(void) { return 0; }\n';

const init = (repo, ...args) => repo.run(['init', ...args], { status: 0 }).stdout;
const lint = (repo) => repo.exec('actionlint', [], { status: 0 });

test('init writes a manifest and workflows at the root, and says what is next', (t) => {
  const repo = repository(t);
  const said = init(repo.at('deep/inside'));

  assert.deepEqual(repo.git('ls-files', '--others').split('\n'), [FORKS, GATE, MANIFEST]);
  assert.match(said, /Wrote benchmarks\/manifest\.toml[^]*Next:[^]*placeholder[^]*benchgate \(ubuntu-24\.04\)/);
  lint(repo);
  repo.run(['check'], { status: 0 });
});

const buildable = {
  make: { Makefile: 'app: main.c\n\tcc -o app main.c\n', 'main.c': PROGRAM },
  CMake: {
    'CMakeLists.txt': 'cmake_minimum_required(VERSION 3.22)\nproject(app C)\nadd_executable(app main.c)\n',
    'main.c': PROGRAM,
  },
};
for (const [system, files] of Object.entries(buildable)) {
  test(`the manifest for a ${system} project works as written`, (t) => {
    const repo = repository(t, files);
    assert.match(init(repo), new RegExp(`it measures a clean .*${system}`));
    const verdict = repo.run(['check', '--format', 'json'], { status: 0 }).json;
    assert.ok(resultOf(verdict, 'clean_build').candidate > 0);
    assert.match(repo.read(MANIFEST), /^gate = false/m, 'adding code must not fail a commit');
  });
}

// Their tools may be absent, so these only have to be recognised and to parse.
const recognised = [
  ['Go benchmarks', { 'go.mod': 'module m\n', Makefile: '', 'a/b/x_test.go': 'package b\nfunc BenchmarkX(b *testing.B) {}\n' }],
  ['clean Go build', { 'go.mod': 'module m\n', 'vendor/x_test.go': 'func BenchmarkX(b *testing.B) {}\n' }],
  ['Criterion', { 'Cargo.toml': '', 'benches/b.rs': 'criterion_main!(benches);\n' }],
  ['clean Cargo build', { 'Cargo.toml': '' }],
  ['pytest', { 'tests/test_x.py': 'def test_x(data, benchmark):\n    pass\n' }],
  ['npm script', { 'package.json': { scripts: { test: 'a', bench: 'b' } } }],
  ['placeholder', { 'package.json': { scripts: {}, dependencies: { bench: '1' } } }],
  ['Meson', { 'meson.build': '' }],
  ['configure', { configure: '' }],
];
for (const [measured, files] of recognised) {
  test(`init recognises a project for "${measured}"`, (t) => {
    const repo = repository(t, files);
    assert.match(init(repo), new RegExp(`it measures .*${measured}`));
    assert.match(repo.run(['run', '--filter', 'nothing'], { status: 2 }).stderr, /no benchmark/i);
    lint(repo);
  });
}

test('init overwrites nothing, not even a link that leads nowhere', (t) => {
  const repo = repository(t, { [MANIFEST]: 'mine', [GATE]: 'mine' });
  fs.symlinkSync(repo.path('../elsewhere'), repo.path(FORKS));
  const said = init(repo);

  assert.deepEqual([repo.read(MANIFEST), repo.read(GATE), repo.exists('../elsewhere')], ['mine', 'mine', false]);
  assert.equal(said.match(/^Kept /gm).length, 3);
  assert.doesNotMatch(said, /Next/);
});

test("init competes with neither the repository's own gate nor its Pages site", (t) => {
  const gated = repository(t, { '.github/workflows/ci.yml': 'steps:\n  - run: benchgate check\n' });
  assert.match(init(gated), /one already runs benchgate/);
  assert.ok(!gated.exists(GATE));

  const site = repository(t, { '.github/workflows/site.yaml': 'steps:\n  - uses: actions/deploy-pages@v5\n' });
  assert.match(init(site), /benchgate site -o SITE\/performance/);
  assert.doesNotMatch(site.read(GATE), /deploy-pages/);
});

test('the workflows follow trunk, --action and --manifest', (t) => {
  const repo = repository(t);
  repo.git('push', '--quiet', 'origin', "main:it's+trunk");
  repo.git('remote', 'set-head', 'origin', "it's+trunk");
  init(repo, '--action', 'me/gate@abc123', '--manifest', 'perf tests/all.toml');
  const { on, jobs } = YAML.parse(repo.read(GATE));

  assert.deepEqual(on.push.branches, ["it's\\+trunk"]);
  assert.ok(repo.exists('perf tests/all.toml'));
  for (const name of ['measure', 'record', 'dashboard']) {
    const step = jobs[name].steps.find(({ uses }) => uses === 'me/gate@abc123');
    assert.match(step.with.args, /^--manifest='perf tests\/all\.toml'$/m);
  }
  assert.match(repo.read(FORKS), /uses: me\/gate@abc123/);
  lint(repo);
});

test('by default the action is a fixed commit, or has an owner too long for anybody to register', (t) => {
  const repo = repository(t);
  const said = init(repo);
  const { uses } = YAML.parse(repo.read(FORKS)).jobs.report.steps.at(-1);
  if (/^[\w-]{40,}\//.test(uses)) assert.match(said, /cannot run yet[^]*--action/);
  else assert.ok(/@[0-9a-f]{40}$/.test(uses) && said.includes(uses), uses);
});

test('the build finds the action at the last commit that its GitHub origin has', (t) => {
  const source = repository(t, {
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.22)\nproject(p NONE)\ninclude("${projectRoot}/cmake/action.cmake")\nmessage("<\${BENCHGATE_ACTION}>")\n`,
  });
  const pushed = source.git('rev-parse', 'HEAD');
  source.commit('Not pushed');
  const found = (url) => {
    source.git('remote', 'set-url', 'origin', url);
    return /<(.*)>/.exec(source.exec('cmake', ['-B', '../build'], { status: 0 }).stderr)[1];
  };
  for (const url of ['https://github.com/me/gate', 'https://me:secret@github.com/me/gate.git/', 'git@github.com:me/gate.git'])
    assert.equal(found(url), `me/gate@${pushed}`);
  for (const url of ['https://github.com.example.com/me/gate', 'https://example.com/github.com/me/gate', '/srv/me/gate'])
    assert.equal(found(url), '');
});

test('code never meets a write token, and no trunk run can be dropped', (t) => {
  const repo = repository(t);
  init(repo);
  const [gate, forks] = [GATE, FORKS].map((name) => YAML.parse(repo.read(name)));

  assert.deepEqual(new Set(Object.values(gate.jobs.measure.permissions)), new Set(['read']));
  assert.match(gate.concurrency.group, /github\.sha/);
  assert.deepEqual(forks.on.workflow_run.workflows, [gate.name]);
  assert.doesNotMatch(repo.read(FORKS), /actions\/checkout|contents: write/);
  for (const job of Object.values(gate.jobs)) {
    assert.doesNotMatch(job['runs-on'], /latest/);
    for (const step of job.steps.filter(({ uses }) => uses?.startsWith('actions/checkout')))
      assert.equal(step.with['persist-credentials'], false);
  }
});

test('init --hook installs the hook too', (t) => {
  const repo = repository(t);
  init(repo, '--hook');
  assert.match(repo.read('.git/hooks/pre-push'), /benchgate/);
  assert.ok(repo.exists(MANIFEST));
});

test('bad settings, or no repository, are refused before anything is written', (t) => {
  const repo = repository(t);
  const refusal = (folder, ...args) => folder.run(['init', ...args], { status: 2 }).stderr;
  assert.match(refusal(repo, '--action', 'a/b@c\n      run: evil'), /OWNER\/REPO@REF/);
  assert.match(refusal(repo, '--manifest', '../outside.toml'), /inside the repository/);
  assert.match(refusal(repo, '--manifest', '${{ secrets.X }}'), /cannot name/);
  assert.equal(repo.git('status', '--porcelain'), '');
  assert.match(refusal(sandbox(t)), /repository/);
});

test("this project's own gate is what init writes, plus the packages that its build needs", (t) => {
  const repo = repository(t);
  init(repo, '--action', './');
  for (const name of [GATE, FORKS]) {
    const own = fs.readFileSync(path.join(projectRoot, name), 'utf8');
    assert.equal(own.replace('      - run: ci/install-packages.sh build\n', ''), repo.read(name));
  }
});
