import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { BUILD, MANIFEST, app, buildCount, checkoutState, manifest, project } from '../support/paired.mjs';
import { resultOf } from '../support/sandbox.mjs';

const compare = (repo, args, status, env) => repo.run(['compare', '--format', 'json', ...args], { status, env });
const statusOf = (run, name, metric) => resultOf(run.json, name, metric).status;

test('the merge base meets the work tree, uncommitted changes included', (t) => {
  const repo = project(t, { parse: 100, emit: 50, gone: 1 });
  const base = repo.git('rev-parse', 'HEAD');
  repo.commit('Trunk gets faster', { 'app.sh': app({ parse: 10, emit: 5, gone: 1 }) });
  repo.git('push', '--quiet');
  repo.git('switch', '--quiet', '--create', 'topic', base);
  repo.write('app.sh', 'stashed');
  repo.git('stash', '--quiet');
  repo.write('staged', 'text');
  repo.git('add', 'staged');
  repo.write('app.sh', app({ parse: 110, emit: 40, added: 1 }));
  const before = checkoutState(repo);

  const run = compare(repo, [], 1);
  assert.equal(run.json.base, base);
  assert.ok(Math.abs(resultOf(run.json, 'parse').change - 0.1) < 1e-9);
  assert.deepEqual(
    ['parse', 'emit', 'added', 'gone'].map((name) => statusOf(run, name)),
    ['regressed', 'improved', 'new', 'missing'],
  );
  assert.deepEqual(checkoutState(repo), before);
  assert.ok(!repo.exists('out'));
  assert.equal(statusOf(compare(repo, ['--threshold', '15%'], 0), 'parse'), 'unchanged');
});

test('each commit is built once', (t) => {
  const repo = project(t);
  repo.commit('Second', { notes: '2' });
  repo.commit('Third', { notes: '3' });
  compare(repo, ['--cache-dir', '../cache', 'HEAD~2', 'HEAD~1'], 0);
  compare(repo, ['--cache-dir', '../cache', 'HEAD~1', 'HEAD'], 0);
  assert.equal(buildCount(repo), 3);
  assert.ok(repo.exists('../cache'));
});

test('two builds of one source pass, though the product holds its own path', (t) => {
  const entry = '[config]\nbuild = "pwd > product"\n[[benchmark]]\nname = "copy"\ncommand = "cp product {output}"\n';
  const repo = project(t, {}, { [MANIFEST]: entry });
  const size = resultOf(compare(repo, ['--budget', '0.1', 'HEAD', 'HEAD'], 0).json, 'copy', 'size');
  assert.deepEqual([size.status, size.change], ['unchanged', 0]);
});

test("both sides get the candidate's inputs, even those that the build reads", (t) => {
  const files = {
    [MANIFEST]: manifest({ build: `${BUILD} && cat benchmarks/work/* > out/size`, extra: 'inputs = ["work"]' }),
    'benchmarks/work/old': '100',
  };
  const repo = project(t, { parse: '$(cat out/size)' }, files);
  repo.git('rm', '--quiet', 'benchmarks/work/old');
  repo.commit('A larger workload', { 'benchmarks/work/new': '300' });
  const result = resultOf(compare(repo, ['HEAD~', 'HEAD'], 0).json, 'parse');
  assert.deepEqual([result.status, result.baseline], ['unchanged', 300]);
  compare(repo, ['HEAD~', 'HEAD'], 0);
  assert.equal(buildCount(repo), 2);
});

test('an input that the build makes stays each side\'s own', (t) => {
  const entry = manifest({ build: `test -f out/app || { ${BUILD}; }`, command: '{input}', extra: 'path = "../out/app"' });
  const repo = project(t, { parse: 100 }, { [MANIFEST]: entry });
  repo.commit('Slower', { 'app.sh': app({ parse: 120 }) });
  assert.equal(statusOf(compare(repo, [], 1), 'parse'), 'regressed');
});

test('a manifest that git ignores brings its inputs along', (t) => {
  const repo = project(t);
  repo.commit('Slower', { '.gitignore': 'out/\nmine/\n', 'app.sh': app({ parse: 120 }) });
  repo.write('mine/manifest.toml', manifest({ command: 'sh {input}', extra: 'path = "run.sh"' }));
  repo.write('mine/run.sh', 'out/app');
  assert.equal(statusOf(compare(repo, ['--manifest', 'mine/manifest.toml'], 1), 'parse'), 'regressed');
});

test('inputs that the base cannot build make only their own benchmark new', (t) => {
  const added = '[[benchmark]]\nname = "added"\ncommand = "true"\ninputs = ["added.sh"]\n';
  const build = `${BUILD} && for f in benchmarks/*.sh; do test ! -f $f || sh $f || exit; done`;
  const repo = project(t);
  repo.commit('Add a feature', {
    [MANIFEST]: manifest({ build, extra: added }),
    'benchmarks/added.sh': 'test -f feature',
    feature: '',
    'app.sh': app({ parse: 120 }),
  });
  const run = compare(repo, ['HEAD~', 'HEAD'], 1);
  assert.deepEqual([statusOf(run, 'parse'), statusOf(run, 'added')], ['regressed', 'new']);
});

test('what only the base cannot run is new; what the candidate cannot run is an error', (t) => {
  const repo = project(t);
  repo.commit('Add', { [MANIFEST]: manifest({ extra: '[[benchmark]]\nname = "added"\ncommand = "cat feature"\n' }), feature: '' });
  const result = resultOf(compare(repo, ['HEAD~', 'HEAD'], 0).json, 'added');
  assert.equal(result.status, 'new');
  assert.match(result.note, /baseline could not run it/);
  fs.rmSync(repo.path('feature'));
  assert.equal(compare(repo, ['HEAD'], 2).json.failures[0].name, 'added');
  assert.equal(compare(repo, ['HEAD', '--filter', 'suite'], 0).json.results.length, 1);
});

test('a side that does not build, or does not exist, is an error that names it', (t) => {
  const repo = project(t);
  const broken = repo.commit('Break', { 'app.sh': 'if' });
  repo.commit('Mend', { 'app.sh': app({ parse: 100 }) });
  assert.match(compare(repo, [broken], 2).stderr, new RegExp(`cannot build ${broken.slice(0, 8)}`));
  assert.match(compare(repo, ['HEAD', 'nonesuch'], 2).stderr, /nonesuch/);
});

test("revisions older than the manifest use the checkout's", (t) => {
  const repo = project(t);
  repo.git('rm', '--quiet', MANIFEST);
  repo.commit('No manifest');
  repo.commit('Slower', { 'app.sh': app({ parse: 120 }) });
  repo.write(MANIFEST, manifest());
  assert.equal(statusOf(compare(repo.at('benchmarks'), ['HEAD~', 'HEAD'], 1), 'parse'), 'regressed');
});

test('a submodule is built at the commit that each side names', (t) => {
  const library = project(t);
  const repo = project(t, {}, { [MANIFEST]: manifest({ build: 'cp library/app.sh built', command: 'sh built' }) });
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', library.dir, 'library');
  repo.commit('Add the library');
  repo.at('library').commit('Slower', { 'app.sh': app({ parse: 130 }) });
  repo.commit('Update the library');
  assert.equal(statusOf(compare(repo, ['HEAD~', 'HEAD'], 1), 'parse'), 'regressed');
});

test('Perf-Accept covers the benchmark that it names', (t) => {
  const repo = project(t, { parse: 100, emit: 100 });
  repo.commit('Check types\n\nPerf-Accept: parse now checks types', { 'app.sh': app({ parse: 120, emit: 100 }) });
  assert.equal(statusOf(compare(repo, [], 0), 'parse'), 'accepted');
  repo.write('app.sh', app({ parse: 120, emit: 120 }));
  assert.equal(statusOf(compare(repo, [], 1), 'emit'), 'regressed');
});

test('one installed program on both sides is not called unchanged, even from the cache', (t) => {
  const build = 'mkdir -p $HOME/bin && install app.sh $HOME/bin/app';
  const repo = project(t, { parse: 100 }, { [MANIFEST]: manifest({ build, command: 'sh run.sh' }), 'run.sh': 'exec app' });
  repo.commit('Slower', { 'app.sh': app({ parse: 120 }) });
  const env = { PATH: `${repo.env.HOME}/bin:${repo.env.PATH}` };
  for (let i = 0; i < 2; i++) assert.equal(statusOf(compare(repo, [], 0, env), 'parse'), 'inconclusive');
});

test('servers that setup starts never run side by side', (t) => {
  const setup = 'setup = "cp app.sh $HOME/served; sleep 600 & echo started"';
  const repo = project(t, { parse: 100 }, { [MANIFEST]: manifest({ command: 'sh $HOME/served', extra: setup }) });
  repo.commit('Slower', { 'app.sh': app({ parse: 120 }) });
  assert.equal(statusOf(compare(repo, [], 1), 'parse'), 'regressed');
});

for (const signal of ['SIGINT', 'SIGKILL']) {
  for (const stage of ['build', 'command']) {
    test(`${signal} during the ${stage} harms nothing, and the next run cleans up`, async (t) => {
      const hang = 'if [ -n "$HANG" ]; then touch $HOME/hanging; sleep 600; fi';
      const parts = { build: BUILD, command: 'out/app' };
      const repo = project(t, { parse: 100 }, { [MANIFEST]: manifest({ ...parts, [stage]: `${hang}; ${parts[stage]}` }) });
      repo.write('app.sh', app({ parse: 120 }));
      const before = checkoutState(repo);
      const running = repo.start(['compare'], { env: { HANG: '1' } });
      while (!repo.exists('../home/hanging') && running.child.exitCode === null) await sleep(20);
      running.child.kill(signal);
      assert.equal((await running).signal, signal);
      assert.deepEqual(checkoutState(repo), before);
      assert.equal(statusOf(compare(repo, [], 1), 'parse'), 'regressed');
      assert.deepEqual(fs.readdirSync(repo.env.TMPDIR), []);
    });
  }
}

test('a small change that does not repeat is dropped', (t) => {
  const repo = project(t, { parse: 100 }, { [MANIFEST]: manifest({ extra: 'setup = "echo >> setups"' }) });
  repo.commit('Unlucky at first', { 'app.sh': app({ parse: '($(wc -l < setups) == 1 ? 104 : 100)' }) });
  assert.equal(statusOf(compare(repo, [], 0), 'parse'), 'unchanged');
});
