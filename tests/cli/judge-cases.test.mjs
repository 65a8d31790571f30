// One run against a history file: each kind of benchmark, runner and odd input.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { commitId, judgeLast, namesWith, runner, scaled, suite, times } from '../support/runs.mjs';
import { resultOf, runDocument } from '../support/sandbox.mjs';

const HOST = { os: 'linux', arch: 'x86_64' };
const MIB = 1024 * 1024;

/** A run of one benchmark, b0, in benchgate's own layout. */
const runOf = (metrics, fields = {}, host = HOST) => ({ version: 1, host, benchmarks: [{ name: 'b0', metrics, ...fields }] });
const time = (...samples) => ({ time: { unit: 'ms', samples } });
const repeated = (count, run) => times(count, () => run);

/** The result for `metric` when it has had each of `values` in turn. */
function lastOf(t, metric, values, fields = {}) {
  return resultOf(judgeLast(t, values.map((mean) => runOf({ [metric]: { mean, ...fields } }))), 'b0', metric);
}

test('a slowdown is reported with its size, interval, p-value and pass', (t) => {
  const withPasses = (parse, sema) => runOf(time(parse + sema), { passes: { parse: { mean_ms: parse }, sema: { mean_ms: sema } } });
  const row = resultOf(judgeLast(t, [...[60, 61, 59, 60, 60.5, 59.5].map((sema) => withPasses(40, sema)), withPasses(41, 89)]), 'b0');
  assert.deepEqual([row.status, row.baseline, row.candidate], ['regressed', 100, 130]);
  assert.ok(Math.abs(row.change - 0.3) < 1e-9);
  assert.ok(row.interval[0] > 0.25 && row.interval[0] < 0.3 && row.interval[1] > 0.3 && row.interval[1] < 0.35);
  assert.ok(row.p_value < 1e-3 && row.detectable >= 0.02 && row.detectable < 0.1);
  assert.deepEqual(row.passes.map((pass) => [pass.name, pass.change_ms]), [['sema', 29]]);
});

test('without any variance, the threshold decides', (t) => {
  for (const count of [1, 2, 3, 4, 16]) {
    const means = suite(count);
    const after = (factorOf) => judgeLast(t, [...repeated(5, means), scaled(means, factorOf)]);
    assert.equal(namesWith(after(() => 1.015), 'unchanged').length, count);
    assert.deepEqual(namesWith(after((name) => (name === 'b0' ? 1.05 : 1)), 'regressed'), ['b0']);
    assert.equal(namesWith(after(() => 1.05), 'regressed').length, count);
    assert.equal(namesWith(after(() => 0.9), 'improved').length, count);
  }
});

test('a slow runner is no regression, but one, half or all of the benchmarks are', (t) => {
  const means = suite(16);
  const measure = runner({ shared: 0.04 });
  const past = times(60, () => measure(means));
  const regressedAfter = (factorOf) => namesWith(judgeLast(t, [...past, runner({ shared: 0 })(scaled(means, factorOf))]), 'regressed');
  assert.deepEqual(regressedAfter(() => 1.07), []);
  assert.deepEqual(regressedAfter((name) => (name === 'b3' ? 1.05 : 1)), ['b3']);
  assert.deepEqual(regressedAfter((_, index) => (index % 2 ? 1.1 : 1)), Object.keys(means).filter((_, index) => index % 2).sort());
  assert.equal(regressedAfter(() => 1.3).length, 16);
});

test('benchmarks that stayed as they were are not blamed when the rest get faster', (t) => {
  const means = suite(16);
  const measure = runner({ shared: 0.02 });
  const past = times(60, () => measure(means));
  for (const faster of [8, 12, 15]) {
    const verdict = judgeLast(t, [...past, scaled(means, (_, index) => (index < faster ? 0.75 : 1.025))]);
    assert.deepEqual([verdict.verdict, namesWith(verdict, 'improved').length], ['pass', faster]);
  }
});

test('each shard has its own runner', (t) => {
  const [first, second] = [runner({ seed: 1, shared: 0.05 }), runner({ seed: 2, shared: 0.05 })];
  const sharded = (one, two) => {
    const run = runDocument({ ...one, ...Object.fromEntries(Object.entries(two).map(([name, mean]) => [`other-${name}`, mean])) });
    run.benchmarks.forEach((benchmark) => (benchmark.shard = benchmark.name.startsWith('other') ? 2 : 1));
    return run;
  };
  const means = suite(8);
  const past = times(50, () => sharded(first(means), second(means)));
  const candidate = sharded(scaled(means, (name) => (name === 'b2' ? 1.16 : 1.08)), scaled(means, () => 0.92));
  assert.deepEqual(namesWith(judgeLast(t, [...past, candidate]), 'regressed'), ['b2']);
});

test('one stalled iteration is no regression, as samples or as a summary', (t) => {
  const past = times(10, (index) => runOf(time(100, 100.2, 99.8, 100 + index / 10, 100.1)));
  assert.equal(judgeLast(t, [...past, runOf(time(100, 100.2, 600, 99.9, 100.1))]).verdict, 'pass');
  const summary = (mean, std) => runOf({ time: { unit: 'ms', mean, std, count: 5 } });
  const row = resultOf(judgeLast(t, [...repeated(10, summary(100, 0.1)), summary(200, 500 / Math.sqrt(5))]), 'b0');
  assert.deepEqual([row.status, Math.round(row.candidate)], ['unchanged', 100]);
});

test('against runs that kept only their mean, samples are read by their mean too', (t) => {
  const past = repeated(10, runOf({ time: { unit: 'ms', mean: 110 } }));
  const row = resultOf(judgeLast(t, [...past, runOf(time(100, 100, 100, 120, 130))]), 'b0');
  assert.deepEqual([row.status, row.candidate], ['unchanged', 110]);
});

test('one wild run in the history neither hides a regression nor causes one', (t) => {
  for (const wild of [30, 300]) {
    const past = [100, 101, 99, 100, wild, 100, 101, 99, 100, 100];
    assert.equal(lastOf(t, 'time', [...past, 120]).status, 'regressed');
    assert.equal(lastOf(t, 'time', [...past, 100]).status, 'unchanged');
  }
});

test('too little history is new or inconclusive, in plain words', (t) => {
  const first = lastOf(t, 'time', [100]);
  assert.deepEqual([first.status, first.baseline, first.candidate], ['new', null, 100]);
  const second = lastOf(t, 'time', [100, 200]);
  assert.deepEqual([second.status, second.change, second.p_value], ['inconclusive', 1, null]);
  assert.match(second.note, /only 1 earlier run/);
  assert.equal(lastOf(t, 'time', [100, 101, 99, 200]).status, 'regressed');
});

test('benchmarks that come, go or change', (t) => {
  const verdict = judgeLast(t, [...repeated(5, { kept: 100, gone: 50 }), { kept: 100, added: 70 }]);
  assert.deepEqual([verdict.verdict, namesWith(verdict, 'new'), namesWith(verdict, 'missing')], ['pass', ['added'], ['gone']]);

  const statusAfter = (before, now) => resultOf(judgeLast(t, [...repeated(5, runOf(time(100), before)), runOf(time(200), now)]), 'b0').status;
  assert.equal(statusAfter({ fingerprint: 'a' }, { fingerprint: 'b' }), 'new');
  assert.equal(statusAfter({}, { fingerprint: 'b' }), 'regressed');
  assert.equal(statusAfter({ harness: 'hyperfine' }, { harness: 'benchgate' }), 'new');
});

test('a benchmark has its own threshold, and may be tracked only', (t) => {
  const verdictWith = (fields) => judgeLast(t, [...repeated(5, runOf(time(100))), runOf(time(108), fields)]);
  assert.equal(verdictWith({}).verdict, 'fail');
  assert.equal(resultOf(verdictWith({ threshold: 0.1 }), 'b0').status, 'unchanged');
  assert.equal(verdictWith({ gate: false }).verdict, 'pass');
});

test('where higher is better, a fall is the regression', (t) => {
  const after = (value) => lastOf(t, 'throughput', [1000, 1004, 996, 1000, 1002, value], { unit: 'ops/s', better: 'higher' });
  const fall = after(800);
  assert.deepEqual([fall.status, fall.change.toFixed(3)], ['regressed', '-0.200']);
  assert.ok(fall.interval[0] < -0.2 && fall.interval[1] > -0.2);
  assert.equal(after(1250).status, 'improved');
});

test('zero and negative values have outcomes', (t) => {
  const outcome = (...values) => {
    const row = lastOf(t, 'allocs', values, { unit: 'allocs/op' });
    return [row.status, row.baseline, row.candidate, row.change];
  };
  assert.deepEqual(outcome(0, 0, 0, 0, 0), ['unchanged', 0, 0, 0]);
  assert.deepEqual(outcome(0, 0, 0, 0, 3), ['regressed', 0, 3, null]);
  assert.deepEqual(outcome(4, 4, 4, 4, 0), ['improved', 4, 0, -1]);
  assert.deepEqual(outcome(-4, -4, -4, -4, -2), ['regressed', -4, -2, 0.5]);
});

test('size and instructions need only the threshold while they do not vary', (t) => {
  assert.equal(lastOf(t, 'size', [10000, 10200]).status, 'regressed');
  assert.equal(lastOf(t, 'size', [10000, 10199]).status, 'unchanged');
  assert.equal(lastOf(t, 'size', [10000, 9000, 10000]).status, 'regressed');
  assert.equal(lastOf(t, 'instructions', [1e9, 1e9 + 70, 1.005e9]).status, 'regressed');
  assert.equal(lastOf(t, 'instructions', [1e9, 1.02e9, 0.98e9, 1.01e9, 0.99e9, 1.005e9]).status, 'unchanged');
});

test('memory must grow by a mebibyte', (t) => {
  const statusAfter = (before, now) => lastOf(t, 'memory', [...repeated(5, before * MIB), now * MIB], { unit: 'bytes' }).status;
  assert.equal(statusAfter(1.5, 2.2), 'unchanged');
  assert.equal(statusAfter(10, 12), 'regressed');
});

test('a change of CPU model alone fails nothing, and an unknown model decides only bytes', (t) => {
  const on = (cpu, ms, size = 1000) => runOf({ ...time(ms), size: { unit: 'bytes', mean: size } }, {}, { ...HOST, cpu });
  const past = times(24, (index) => (index % 4 ? on('Fast', 100 + (index % 3) / 4) : on('Slow', 150 + (index % 3) / 4)));
  const statusOf = (run, before = past) => resultOf(judgeLast(t, [...before, run]), 'b0').status;
  assert.equal(statusOf(on('Slow', 150)), 'unchanged');
  assert.equal(statusOf(on('Fast', 130)), 'regressed');
  assert.equal(statusOf(on('Slow', 180)), 'regressed');
  // A slowdown that only the other model has seen so far is not this commit's doing.
  assert.equal(statusOf(on('Slow', 180), [...past, ...repeated(5, on('Fast', 120))]), 'unchanged');

  const unknown = judgeLast(t, [...past, on('Novel', 300, 1100)]);
  assert.equal(resultOf(unknown, 'b0').status, 'inconclusive');
  assert.match(resultOf(unknown, 'b0').note, /Novel/);
  assert.equal(resultOf(unknown, 'b0', 'size').status, 'regressed');
});

test("a laptop's runs are no baseline for CI", (t) => {
  const on = (testbed, mean) => runDocument({ b0: mean }, { testbed });
  const past = [...repeated(5, on('linux-x86_64', 100)), ...repeated(20, on('linux-x86_64-laptop', 50))];
  const row = resultOf(judgeLast(t, [...past, on('linux-x86_64', 100)]), 'b0');
  assert.deepEqual([row.status, Math.round(row.baseline)], ['unchanged', 100]);
});

test('a step or a drift in a history without verdicts is listed, and blamed on no later commit', (t) => {
  const measure = runner();
  const after = (factors) => judgeLast(t, [...repeated(30, 1), ...factors].map((factor) => measure({ b0: 100 * factor, b1: 50 })));
  for (const runs of [2, 3, 12]) {
    const step = after(repeated(runs, 1.2));
    assert.equal(step.verdict, 'pass');
    assert.deepEqual(step.open.map(({ name, kind, from, to }) => [name, kind, from, to]), [['b0', 'step', commitId(29), commitId(30)]]);
  }
  const drift = after(times(20, (index) => 1.01 ** (index + 1)));
  assert.deepEqual([drift.verdict, ...drift.open.map(({ name, kind }) => [name, kind])], ['pass', ['b0', 'drift']]);
  assert.deepEqual(after([...repeated(8, 1.2), 1]).open, []);
});
