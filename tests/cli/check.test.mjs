// The gate from end to end. A harness that prints the commit's own numbers replaces the stopwatch.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startGitHub } from '../support/github.mjs';
import { repository, resultOf, runDocument, sandbox } from '../support/sandbox.mjs';

const MANIFEST = '[[benchmark]]\nname = "suite"\ncommand = "cat times.json"\nresults = "-"\n';
const WOBBLE = [1, 1.004, 0.997, 1.002, 0.996, 1.003, 0.999, 1.001];

const times = (parse, wobble = 1) => ({
  'times.json': runDocument({ parse: parse * wobble, link: 40 / wobble, emit: 70 * wobble }),
});
const project = (t) => repository(t, { 'benchmarks/manifest.toml': MANIFEST, ...times(100) });
const recorded = (repo) => repo.run(['history', 'export'], { status: 0 }).json.runs;

function recordSteadyCommits(repo) {
  for (const wobble of WOBBLE) {
    repo.commit('Steady', times(100, wobble));
    repo.run(['check', '--record'], { status: 0 });
  }
}

test('on trunk a slower commit fails, is posted by name, and stays out of the baseline', async (t) => {
  const github = await startGitHub(t);
  const repo = project(t);
  let clones = 0;
  const land = (files, status) => {
    const before = repo.git('rev-parse', 'HEAD');
    const after = repo.commit('Change', files);
    repo.git('push', '--quiet');
    const runner = repo.clone(`runner-${clones++}`, '--depth=1');
    return runner.start(['check', '--format', 'json'], { env: github.push({ before, after }).env, status });
  };
  for (const wobble of WOBBLE) await land(times(100, wobble), 0);
  assert.equal(github.checkRuns.at(-1).conclusion, 'success');

  const guilty = (await land(times(150), 1)).json;
  assert.equal(guilty.verdict, 'fail');
  assert.equal(resultOf(guilty, 'parse').status, 'regressed');
  assert.equal(resultOf(guilty, 'link').status, 'unchanged');
  const posted = github.checkRuns.at(-1);
  assert.equal(posted.conclusion, 'failure');
  assert.equal(posted.head_sha, repo.git('rev-parse', 'HEAD'));
  assert.match(posted.output.summary, /`parse` is (49|50)\.\d% slower/);

  const next = resultOf((await land(times(150), 0)).json, 'parse');
  assert.equal(next.status, 'inherited');
  assert.ok(Math.abs(next.baseline - 100) < 1, `the baseline moved to ${next.baseline}`);
  assert.equal(recorded(repo).length, WOBBLE.length + 2);
});

test('outside Actions nothing changes unless asked, and never the checkout', (t) => {
  const repo = project(t);
  repo.write('notes.txt', 'staged');
  repo.git('add', 'notes.txt');
  const state = () => ['status --short', 'rev-parse HEAD', 'ls-files --stage'].map((line) => repo.git(...line.split(' ')));
  const before = state();

  repo.run(['check'], { status: 0 });
  assert.equal(recorded(repo).length, 0);
  repo.run(['check', '--push'], { status: 0 });
  assert.deepEqual(recorded(repo).map((run) => run.dirty), [true]);
  assert.equal(repo.git('ls-remote', 'origin', 'perf'), '', 'a dirty run was pushed');
  assert.deepEqual(state(), before);
});

test('a pull request never writes history, even when asked', async (t) => {
  const github = await startGitHub(t);
  const repo = project(t);
  const base = repo.git('rev-parse', 'HEAD');
  const job = github.pullRequest({ base, head: repo.commit('Propose') });
  const { stderr } = await repo.start(['check', '--push'], { env: job.env, status: 0 });
  assert.match(stderr, /a pull request never writes history/);
  assert.equal(recorded(repo).length, 0);
});

test('uncommitted experiments do not become the baseline of a commit', (t) => {
  const repo = project(t);
  recordSteadyCommits(repo);
  repo.write('times.json', times(150)['times.json']);
  repo.run(['check', '--record'], { status: 1 });
  repo.commit('Keep the experiment');
  repo.run(['check'], { status: 1 });
});

test('a gate that cannot run exits 2 and is posted as a failure', async (t) => {
  const github = await startGitHub(t);
  const repo = project(t);
  const after = repo.commit('Break it', { 'benchmarks/manifest.toml': '[config]\nwarmups = 2\n' });
  const { stderr } = await repo.start(['check'], { env: github.push({ after }).env, status: 2 });
  assert.match(stderr, /manifest\.toml:2: unknown key 'warmups'/);
  assert.equal(github.checkRuns[0].conclusion, 'failure');
  assert.match(github.checkRuns[0].output.summary, /unknown key 'warmups'/);
});

test('a crashed benchmark exits 2 while the others are still judged', (t) => {
  const crash = '[[benchmark]]\nname = "crash"\ncommand = "echo last words; exit 3"\n';
  const repo = repository(t, { 'benchmarks/manifest.toml': MANIFEST + crash, ...times(100) });
  const verdict = repo.run(['check', '--format', 'json'], { status: 2 }).json;
  assert.equal(verdict.verdict, 'fail');
  assert.match(verdict.failures[0].output, /last words/);
  assert.equal(resultOf(verdict, 'parse').status, 'new');
});

test('an unreachable remote is not an empty history, and the run waits unjudged', (t) => {
  const repo = project(t);
  const url = repo.git('remote', 'get-url', 'origin');
  repo.git('remote', 'set-url', 'origin', `file://${repo.path('../gone.git')}`);
  assert.equal(repo.run(['check', '--push'], { status: 2 }).stdout, '');

  repo.git('remote', 'set-url', 'origin', url);
  repo.run(['check', '--push'], { status: 0 });
  const statuses = recorded(repo.clone('other')).map((run) => run.benchmarks[0].metrics.time.status);
  assert.equal(statuses.length, 2);
  assert.equal(statuses[0], 'inconclusive');
});

test('thresholds come from the flag, else the manifest, also for result files', (t) => {
  const repo = project(t);
  for (const wobble of WOBBLE) {
    repo.commit('Steady', times(100, wobble));
    repo.run(['check', '--record', 'times.json'], { status: 0 });
  }
  repo.commit('Slow down', times(120));
  repo.run(['check', 'times.json'], { status: 1 });
  repo.commit('Loosen', { 'benchmarks/manifest.toml': '[config]\nthreshold = "30%"\n' });
  repo.run(['check', 'times.json'], { status: 0 });
  repo.run(['check', '--threshold', '10%', 'times.json'], { status: 1 });
});

test('--history needs no repository and leaves the file alone', (t) => {
  const folder = sandbox(t);
  const runs = WOBBLE.map((wobble) => times(100, wobble)['times.json']);
  folder.write('history.json', { version: 1, runs });
  const before = folder.read('history.json');
  const input = JSON.stringify(times(150)['times.json']);
  const { stdout } = folder.run(['check', '--history', 'history.json', '--record', '-'], { input, status: 1 });
  assert.match(stdout, /^FAIL {2}parse is (49|50)\.\d% slower\n$/m);
  assert.equal(folder.read('history.json'), before);
});

test('Perf-Accept is read as people write it', (t) => {
  const repo = project(t);
  recordSteadyCommits(repo);
  const steady = repo.git('rev-parse', 'HEAD');
  const check = (message) => {
    repo.git('reset', '--quiet', '--hard', steady);
    repo.commit(`Slow down\n\n${message}`, times(150));
    repo.commit('Tidy');
    return repo.run(['check', '--format', 'json']);
  };
  for (const line of ['* Squashed\n\n    perf-accept: parse checks types\r\n\n* More', 'Perf-Accept: "pa*" why', 'Perf-Accept: parse: why']) {
    assert.equal(resultOf(check(line).json, 'parse').status, 'accepted', line);
  }
  for (const [line, note] of [['Perf-Accept: parse', /needs .* a reason/], ['Perf-Accept: prase why', /did you mean 'parse'/]]) {
    const { status, json } = check(line);
    assert.equal(status, 1, line);
    assert.match(json.notes.join(), note);
  }
  assert.equal(check('Do not write Perf-Accept: parse here').status, 1);
});
