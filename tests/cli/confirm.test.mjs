import assert from 'node:assert/strict';
import test from 'node:test';

import { BUILD, MANIFEST, app, buildCount, manifest, project } from '../support/paired.mjs';
import { resultOf } from '../support/sandbox.mjs';

const SLOW_RUNNER = { SLOWNESS: 130 };

function check(repo, status, { args = [], env } = {}) {
  const { json } = repo.run(['check', '--format', 'json', '--testbed', 'test', ...args], { status, env });
  return Object.assign(resultOf(json, 'parse'), { verdict: json, notes: json.notes?.join('\n') });
}

/** A project with a steady history; `noise` is the slowness of each run's machine. */
function withHistory(t, files, noise = Array(10).fill(100)) {
  const repo = project(t, { parse: 100 }, files);
  for (const SLOWNESS of noise) {
    repo.commit('Steady');
    check(repo, undefined, { args: ['--record', '--no-confirm'], env: { SLOWNESS } });
  }
  return repo;
}

const costs = (repo, ms, message = 'Change') => repo.commit(message, { 'app.sh': app({ parse: ms }) });
const decision = (result) => `${result.status} by ${result.evidence}`;

test('the first pull request is protected, in a depth-1 clone, with no history', (t) => {
  const origin = project(t);
  const base = origin.git('rev-parse', 'HEAD');
  origin.git('switch', '--quiet', '--create', 'topic');
  costs(origin, 105);
  origin.git('push', '--quiet', 'origin', 'topic');
  const clone = origin.clone('clone', '--depth=1', '--branch=topic');
  assert.equal(check(clone, 0, { args: ['--no-confirm'] }).status, 'new');
  const result = check(clone, 1);
  assert.equal(decision(result), 'regressed by paired');
  assert.equal(result.verdict.base, base);
});

test('a regression that pairs found in the very first run stays open until it is fixed', (t) => {
  const repo = project(t);
  repo.git('switch', '--quiet', '--create', 'topic');
  const guilty = costs(repo, 120);
  assert.equal(decision(check(repo, 1, { args: ['--record'] })), 'regressed by paired');
  assert.equal(decision(check(repo, 1)), 'regressed by paired', 'a re-run fails again');
  for (let commits = 0; commits < 4; commits++) {
    repo.commit('Innocent');
    const result = check(repo, 0, { args: ['--record'] });
    assert.equal(result.status, 'inherited');
    const [open] = result.verdict.open;
    assert.deepEqual([open.kind, open.from ?? null, open.to, open.change.toFixed(3)], ['regression', null, guilty, '0.200']);
  }
  repo.run(['site', '-o', '../site'], { status: 0 });
  assert.match(repo.read('../site/index.html'), /1 benchmark regressed/);
  costs(repo, 100, 'Fix');
  assert.deepEqual(check(repo, 0, { args: ['--record'] }).verdict.open, []);
});

test('a history that leaves no doubt saves the builds; a slow runner is cleared by pairs', (t) => {
  const repo = withHistory(t);
  repo.commit('Innocent');
  const builds = buildCount(repo);
  assert.equal(decision(check(repo, 0)), 'unchanged by history');
  assert.equal(buildCount(repo), builds + 1);

  assert.equal(decision(check(repo, 1, { args: ['--no-confirm'], env: SLOW_RUNNER })), 'regressed by history');
  const result = check(repo, 0, { env: SLOW_RUNNER });
  assert.equal(decision(result), 'unchanged by paired');
  assert.match(result.notes, /the pairs cleared it/);
});

test('pairs catch what a noisy history cannot show, and only the guilty commit fails', (t) => {
  const repo = withHistory(t, {}, [100, 110, 92, 105, 96, 108, 90, 103, 98, 100]);
  costs(repo, 104);
  assert.equal(decision(check(repo, 1, { args: ['--record'] })), 'regressed by paired');
  for (const SLOWNESS of [100, 94, 100]) {
    repo.commit('Innocent');
    const result = check(repo, 0, { args: ['--record'], env: { SLOWNESS } });
    assert.equal(result.status, 'inherited');
    assert.equal(result.verdict.open.length, 1);
  }
  costs(repo, 100, 'Fix');
  assert.deepEqual(check(repo, 0, { args: ['--record'] }).verdict.open, []);
  repo.commit('Innocent');
  assert.equal(check(repo, 0).status, 'unchanged');
});

test('confirmation never erases an open regression', (t) => {
  const repo = withHistory(t);
  const guilty = costs(repo, 120);
  assert.equal(decision(check(repo, 1, { args: ['--record'] })), 'regressed by paired');
  assert.equal(decision(check(repo, 1)), 'regressed by paired', 'a re-run is not paired with itself');

  const stillOpen = (result) => {
    assert.equal(result.status, 'inherited');
    assert.deepEqual(result.verdict.open.map((finding) => finding.to), [guilty]);
  };
  repo.commit('Innocent, on a slow runner');
  stillOpen(check(repo, 0, { args: ['--record'], env: SLOW_RUNNER }));
  costs(repo, 112, 'Half a fix');
  stillOpen(check(repo, 0, { args: ['--record'], env: SLOW_RUNNER }));
  repo.commit('Innocent');
  stillOpen(check(repo, 0, { args: ['--record'] }));
  costs(repo, 160, 'More on top');
  assert.equal(check(repo, 1).status, 'regressed');
});

test('history stands where the pairs are inconclusive, or the base does not build or run', (t) => {
  const repo = withHistory(t, { feature: '' });
  repo.commit('Innocent');
  const cutShort = check(repo, 1, { args: ['--budget', '1ms'], env: SLOW_RUNNER });
  assert.equal(decision(cutShort), 'regressed by history');
  assert.match(cutShort.note, /pairs were inconclusive/);

  repo.commit('Need a new file', { [MANIFEST]: manifest({ build: `${BUILD} && cat needed` }), needed: '' });
  const unbuilt = check(repo, 1, { env: SLOW_RUNNER });
  assert.equal(decision(unbuilt), 'regressed by history');
  assert.match(unbuilt.notes, /cannot build [0-9a-f]{8}.*needed/s);

  repo.commit('Run it', { [MANIFEST]: manifest({ build: `${BUILD} && { test -f needed || echo "exit 1" > out/app; }` }) });
  assert.match(check(repo, 1, { env: SLOW_RUNNER }).note, /base could not run it/);
});

test('where neither history nor pairs can tell, the numbers shown are those of the pairs', (t) => {
  const repo = withHistory(t, {}, [100]);
  costs(repo, 105);
  const result = check(repo, 0, { args: ['--budget', '1ms'], env: SLOW_RUNNER });
  assert.equal(decision(result), 'inconclusive by paired');
  assert.equal(result.change.toFixed(3), '0.050');
});

test('sides that ran one installed program cannot clear an alarm', (t) => {
  const repo = withHistory(t, { [MANIFEST]: manifest({ build: 'install app.sh $HOME/app', command: '$HOME/app' }) });
  costs(repo, 120);
  const result = check(repo, 1);
  assert.equal(decision(result), 'regressed by history');
  assert.match(result.note, /own trees built/);
});

test('a changed workload is new, and still paired', (t) => {
  const repo = withHistory(t);
  repo.commit('Another command', { [MANIFEST]: manifest({ command: 'out/app --more' }) });
  assert.equal(decision(check(repo, 0)), 'new by paired');
  costs(repo, 110);
  assert.equal(decision(check(repo, 1)), 'regressed by paired');
});

test('Perf-Accept covers a regression that only the pairs show', (t) => {
  const repo = project(t);
  costs(repo, 110, 'Check types\n\nPerf-Accept: parse now checks types');
  assert.equal(decision(check(repo, 0)), 'accepted by paired');
});

test("paired samples stay out of the recorded run", (t) => {
  const repo = project(t);
  repo.commit('Innocent');
  assert.equal(check(repo, 0, { args: ['--record'] }).evidence, 'paired');
  const executions = (args) => {
    repo.run(['check', '--record', '--testbed', args[0], ...args.slice(1)], { status: 0 });
    return repo.run(['history', 'export', '--testbed', args[0]], { status: 0 }).json.runs[0].benchmarks[0].iterations;
  };
  assert.equal(executions(['confirmed']), executions(['plain', '--no-confirm']));
});
