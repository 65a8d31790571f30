// action.yml, and the jobs that `init` writes around it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import YAML from 'yaml';

import { interpolate, runAction } from '../support/github-action.mjs';
import { workflowCommands } from '../support/github-job.mjs';
import { FAILING, PASSING, reporting } from '../support/github-verdicts.mjs';
import { startGitHub } from '../support/github.mjs';
import { benchgate, projectRoot, repository, runDocument } from '../support/sandbox.mjs';

const EXECUTABLE = { mode: 0o755 };

/**
 * The real action beside a project that "builds" in an instant, by wrapping the program under test.
 * Its package installer only leaves a mark, without which that program does not start.
 */
function actionFor(workspace, place = '../the action') {
  const source = workspace.at(place);
  for (const name of ['action.yml', 'action']) fs.cpSync(path.join(projectRoot, name), source.path(name), { recursive: true });
  for (const folder of ['cmake', 'packaging', 'website']) source.at(folder);
  const libraries = workspace.path('../libraries');
  source.write('ci/install-packages.sh', `#!/bin/sh\necho "Installing $1"\ntouch '${libraries}'\n`, EXECUTABLE);
  source.write('src/benchgate', `#!/bin/sh\ntest -e '${libraries}' && exec '${benchgate}' "$@"\n`);
  source.write('CMakeLists.txt', 'cmake_minimum_required(VERSION 3.22)\nproject(stub NONE)\ninstall(PROGRAMS src/benchgate TYPE BIN)\n');
  const cache = workspace.at('../cache').dir;
  const run = (job, inputs, where = workspace) => runAction({ source: source.dir, cache, workspace: where, job, inputs });
  return { source, libraries, run };
}

test('the action builds once, then only restores, until its sources change', async (t) => {
  const { folder, pullRequest } = await reporting(t);
  folder.git('init', '--quiet');
  const { source, libraries, run } = actionFor(folder, 'tools/benchgate');
  const install = async () => {
    const { status, log, path: added } = await run(pullRequest(), { command: '' });
    assert.equal(status, 0, log);
    folder.exec(path.join(added, 'benchgate'), ['--version'], { status: 0 });
    return { packages: /Installing build/.test(log), built: /Build files/.test(log) };
  };

  assert.deepEqual(await install(), { packages: true, built: true });
  assert.deepEqual(await install(), { packages: false, built: false });
  fs.rmSync(libraries);
  assert.deepEqual(await install(), { packages: true, built: false });
  source.write('src/new.c', '');
  assert.deepEqual(await install(), { packages: true, built: true });
});

test('the action posts, sets its outputs, and fails on a regression unless told not to', async (t) => {
  const { github, folder, pullRequest } = await reporting(t);
  const { run } = actionFor(folder);
  folder.write('sub/verdict.json', FAILING);
  const inputs = { command: 'report', args: '*.json --format text', 'working-directory': 'sub' };

  const { status, log, outputs } = await run(pullRequest(), inputs);
  assert.equal(status, 1, log);
  assert.deepEqual(outputs, {
    verdict: 'fail',
    conclusion: 'failure',
    regressions: '1',
    improvements: '0',
    headline: 'parse is 25.0% slower',
  });
  assert.deepEqual([github.checkRuns.length, github.comments.length], [1, 1]);
  assert.equal(workflowCommands(log).filter((command) => command.name === 'error').length, 1);
  assert.ok(!log.includes(github.token));

  const lenient = { ...inputs, 'fail-on-regression': 'false' };
  assert.equal((await run(pullRequest(), lenient)).status, 0);
  assert.equal((await run(pullRequest(), { ...lenient, args: 'absent.json' })).status, 2);
});

test('a quoted argument may hold anything, and is never evaluated', async (t) => {
  const { folder, pullRequest } = await reporting(t);
  const name = 'a b; $(touch ran) `touch ran` "c".json';
  folder.write(name, PASSING);
  const { status, log } = await actionFor(folder).run(pullRequest(), { command: 'report', args: `'${name}'\n--format text\n` });
  assert.equal(status, 0, log);
  assert.ok(!folder.exists('ran'));
});

test('a run that the action could not push becomes an artifact, which history import takes', async (t) => {
  const github = await startGitHub(t);
  const repo = repository(t);
  const { run } = actionFor(repo);
  const after = repo.git('rev-parse', 'HEAD');
  const inputs = { args: repo.write('../results.json', runDocument({ parse: 100 })) };
  const hook = repo.write('../origin.git/hooks/pre-receive', '#!/bin/sh\nexit 1\n', EXECUTABLE);
  const { status, artifacts } = await run(github.push({ after }), inputs, repo.clone('refused', '--depth=1'));
  const [[name, folder]] = Object.entries(artifacts);
  assert.equal(status, 0);
  assert.match(name, /^benchgate-unpushed-./);

  fs.rmSync(hook);
  repo.run(['history', 'import', '--push', path.join(folder, ...fs.readdirSync(folder))], { status: 0 });
  const { runs } = repo.clone('later').run(['history', 'export'], { status: 0 }).json;
  assert.deepEqual(runs.map(({ commit, imported }) => [commit, imported]), [[after, undefined]]);
  assert.deepEqual((await run(github.push({ after }), inputs, repo.clone('allowed', '--depth=1'))).artifacts, {});
});

/** A repository with two benchmarks and init's workflows, and a way to run one job of a workflow. */
async function pushedProject(t) {
  const github = await startGitHub(t);
  const entry = (name) => `[[benchmark]]\nname = "${name}"\ncommand = "true"\n`;
  const repo = repository(t, { 'benchmarks/manifest.toml': entry('idle') + entry('rest') });
  repo.run(['init', '--action', 'me/benchgate@v1'], { status: 0 });
  const after = repo.commit('Add benchgate');
  repo.git('push', '--quiet');
  const { run } = actionFor(repo);
  const artifacts = repo.at('../artifacts');
  let checkouts = 0;

  /** Returns the last status of the action, and the job's temporary folder. */
  async function runJob({ permissions, steps }, matrix) {
    const job = github.push({ after });
    github.permissions = permissions;
    const checkout = repo.clone(`job-${++checkouts}`, '--depth=1');
    const scope = { runner: { temp: job.env.RUNNER_TEMP }, matrix };
    let status;
    for (const { uses = '', with: inputs } of steps) {
      const place = checkout.path(interpolate(inputs?.path ?? '.', scope));
      if (uses.includes('/upload-artifact')) fs.cpSync(place, artifacts.path(path.basename(place)));
      if (uses.includes('/download-artifact')) {
        fs.cpSync(artifacts.dir, place, { recursive: true });
        fs.rmSync(artifacts.dir, { recursive: true });
      }
      if (!uses.includes('/benchgate@')) continue;
      const ended = await run(job, { ...inputs, args: interpolate(inputs.args, scope) }, checkout);
      assert.doesNotMatch(ended.log, /warning/);
      status = ended.status;
    }
    return { status, temp: job.env.RUNNER_TEMP };
  }
  const { jobs } = YAML.parse(repo.read('.github/workflows/benchgate.yml'));
  const posted = () => github.checkRuns.map((check) => [check.name, check.head_sha, check.conclusion]);
  return { repo, after, jobs, runJob, posted };
}

test('the jobs that init writes take a trunk commit to a check, the perf branch and the dashboard', async (t) => {
  const { repo, after, jobs, runJob, posted } = await pushedProject(t);
  assert.equal((await runJob(jobs.measure, { runner: 'ubuntu-24.04' })).status, 0);
  assert.equal((await runJob(jobs.record)).status, 0);
  const { temp } = await runJob(jobs.dashboard);

  assert.deepEqual(posted(), [['benchgate (ubuntu-24.04)', after, 'success']]);
  assert.match(repo.read(`${temp}/site/performance/history.json`), /idle/);
});

test("the manual's sharded jobs post once, and a missing shard is posted as a failure", async (t) => {
  const { after, jobs, runJob, posted } = await pushedProject(t);
  const manual = fs.readFileSync(path.join(projectRoot, 'docs/github.md'), 'utf8');
  const example = /## Sharding[^]*?```yaml\n([^]*?)```/.exec(manual)[1];
  const sharded = YAML.parse(example.replace('}}/4', '}}/2')).jobs;

  for (const [shards, status] of [[[1, 2], 0], [[2], 2]]) {
    for (const shard of shards) assert.equal((await runJob(sharded.shard, { shard })).status, 0);
    assert.equal((await runJob(sharded.measure)).status, status);
    assert.equal((await runJob(jobs.record)).status, status);
  }
  assert.deepEqual(posted(), ['success', 'failure'].map((end) => ['benchgate (ubuntu-24.04)', after, end]));
});
