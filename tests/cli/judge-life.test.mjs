// What happens over many commits, with each verdict stored and fed back.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { namesWith, Project, runner, scaled, suite, times } from '../support/runs.mjs';
import { resultOf } from '../support/sandbox.mjs';

const MEANS = suite(8);
const withFirst = (factor) => ({ ...MEANS, b0: MEANS.b0 * factor });
const withAll = (factor) => scaled(MEANS, () => factor);

function steadyProject(t, options) {
  const measure = runner(options);
  return { measure, project: new Project(t, times(25, () => measure(MEANS))) };
}

for (const [what, slowed] of [['one benchmark', withFirst], ['the whole suite', withAll]]) {
  test(`only the guilty commits fail, until a fix closes it: ${what}`, (t) => {
    const { project, measure } = steadyProject(t);
    const before = project.repo.git('rev-parse', 'HEAD');
    const guilty = project.land(measure(slowed(1.3)));
    assert.equal(guilty.verdict, 'fail');

    const next = project.land(measure(slowed(1.3)));
    assert.equal(next.verdict, 'pass');
    assert.equal(resultOf(next, 'b0').status, 'inherited');
    assert.ok(Math.abs(resultOf(next, 'b0').change - 0.3) < 0.05);
    const open = next.open.find((finding) => finding.name === 'b0');
    assert.deepEqual([open.kind, open.from, open.to], ['regression', before, guilty.commit]);

    assert.equal(project.statusAfter(measure(slowed(1.6))), 'regressed');
    assert.equal(project.statusAfter(measure(slowed(1.6))), 'inherited');
    assert.equal(project.statusAfter(measure(slowed(1.15))), 'inherited');
    const fixed = project.land(measure(MEANS));
    assert.equal(resultOf(fixed, 'b0').status, 'unchanged');
    assert.deepEqual(fixed.open, []);
    assert.equal(project.statusAfter(measure(slowed(1.3))), 'regressed');
  });
}

test('inherited runs never become the baseline', (t) => {
  const { project, measure } = steadyProject(t);
  const verdicts = times(20, () => project.land(measure(withFirst(1.3))));
  assert.deepEqual(verdicts.map((verdict) => verdict.verdict), ['fail', ...times(19, () => 'pass')]);
  assert.ok(Math.abs(resultOf(verdicts.at(-1), 'b0').baseline - 100) < 4);
  assert.equal(verdicts.at(-1).open.length, 1);
});

test('a fast runner does not close a regression', (t) => {
  const { project, measure } = steadyProject(t, { shared: 0.04 });
  const slow = withFirst(1.15);
  assert.equal(project.statusAfter(measure(slow)), 'regressed');
  assert.equal(project.statusAfter(measure(scaled(slow, () => 0.8))), 'inherited');
  assert.equal(project.statusAfter(measure(slow)), 'inherited');
});

test('accept moves the baseline, and more on top still fails', (t) => {
  const { project, measure } = steadyProject(t);
  project.land(measure(withFirst(1.3)));
  project.repo.run(['accept', '--reason', 'checks bounds now'], { status: 0 });
  const next = project.land(measure(withFirst(1.3)));
  assert.equal(resultOf(next, 'b0').status, 'unchanged');
  assert.deepEqual(next.open, []);
  assert.equal(project.statusAfter(measure(withFirst(1.5))), 'regressed');
});

test('Perf-Accept covers its own range and benchmark only, and holds afterwards', (t) => {
  const { project, measure } = steadyProject(t);
  const squashed = 'Add checks (#7)\n\n* Check bounds\n\nPerf-Accept: b0 checks bounds now\n\n* Fix a typo';
  const both = { ...withFirst(1.3), b1: MEANS.b1 * 1.3 };
  const accepted = project.land(measure(both), squashed);
  assert.match(resultOf(accepted, 'b0').note, /checks bounds now/);
  assert.deepEqual(namesWith(accepted, 'regressed'), ['b1']);
  assert.equal(project.statusAfter(measure(both)), 'unchanged');
  assert.equal(project.statusAfter(measure({ ...both, b0: 170 })), 'regressed');
});

for (const [what, changed] of [['one benchmark', withFirst], ['the whole suite', withAll]]) {
  test(`an improvement that three runs showed fails when it is lost: ${what}`, (t) => {
    const { project, measure } = steadyProject(t);
    assert.deepEqual(times(3, () => project.statusAfter(measure(changed(0.8)))), times(3, () => 'improved'));
    assert.equal(project.statusAfter(measure(MEANS)), 'regressed');
  });

  test(`one or two fast runs move nothing: ${what}`, (t) => {
    const { project, measure } = steadyProject(t);
    for (const factor of [0.7, 1, 0.7, 0.7, 1, 1]) assert.equal(project.land(measure(changed(factor))).verdict, 'pass');
    assert.equal(project.statusAfter(measure(changed(1.3))), 'regressed');
  });

  test(`1% a commit fails nobody, and is reported as drift with its range: ${what}`, (t) => {
    const { project, measure } = steadyProject(t, { shared: 0.002, own: 0.002 });
    const start = project.repo.git('rev-parse', 'HEAD');
    const verdicts = times(20, (index) => project.land(measure(changed(1.01 ** (index + 1)))));
    assert.deepEqual(verdicts.filter((verdict) => verdict.verdict !== 'pass'), []);
    const drift = verdicts.at(-1).open.find((finding) => finding.name === 'b0');
    assert.equal(drift.kind, 'drift');
    assert.ok(Math.abs(drift.change - 0.22) < 0.04, `${drift.change}`);
    const commitsIn = (range) => Number(project.repo.git('rev-list', '--count', range));
    assert.ok(commitsIn(`${start}...${drift.from}`) <= 2 && commitsIn(`${drift.to}..HEAD`) <= 2);
  });
}

test('a drift of one benchmark is told from a step on runners that differ by more', (t) => {
  const { project, measure } = steadyProject(t, { shared: 0.06, own: 0.002 });
  const last = times(20, (index) => project.land(measure(withFirst(1.01 ** (index + 1))))).at(-1);
  const drift = last.open.find((finding) => finding.name === 'b0');
  assert.equal(drift.kind, 'drift');
  assert.ok(Number(project.repo.git('rev-list', '--count', `${drift.from}..${drift.to}`)) >= 15);
  project.repo.run(['site', '-o', '../site'], { status: 0 });
  assert.match(project.repo.read('../site/index.html'), /1 benchmark drifted/);
});

test('a step that passed on a fast runner is reported by the next runs, with its commit', (t) => {
  const { project, measure } = steadyProject(t, { shared: 0.05 });
  const before = project.repo.git('rev-parse', 'HEAD');
  const missed = project.land(scaled(withFirst(1.08), () => 0.91));
  assert.equal(missed.verdict, 'pass');
  const later = times(2, () => project.land(measure(withFirst(1.08)))).at(-1);
  assert.equal(resultOf(later, 'b0').status, 'inherited');
  assert.deepEqual(later.open.map(({ kind, from, to }) => [kind, from, to]), [['step', before, missed.commit]]);
});

test('a false alarm shelters no later regression', (t) => {
  const { project, measure } = steadyProject(t);
  assert.equal(project.statusAfter(measure(withFirst(1.2))), 'regressed');
  assert.equal(project.statusAfter(measure(MEANS)), 'unchanged');
  assert.equal(project.statusAfter(measure(withFirst(1.2))), 'regressed');
});

test('nor does a false alarm on a slow runner, even in the very next commit', (t) => {
  const { project, measure } = steadyProject(t, { shared: 0.02 });
  assert.equal(project.statusAfter(measure(withAll(1.2))), 'regressed');
  const next = project.land(measure(withFirst(1.2)));
  assert.deepEqual(namesWith(next, 'regressed'), ['b0']);
  assert.deepEqual(namesWith(next, 'inherited'), []);
});

test('a benchmark that is slow now and then stops failing', (t) => {
  const { project, measure } = steadyProject(t);
  const spikes = times(5, () => {
    const status = project.statusAfter(measure(withFirst(1.5)));
    times(2, () => project.land(measure(MEANS)));
    return status === 'regressed';
  });
  assert.deepEqual(spikes, [true, true, true, false, false]);
});

test('a re-run of the guilty commit fails again, and one of a false alarm passes', (t) => {
  const { project, measure } = steadyProject(t);
  project.land(measure(withFirst(1.3)));
  for (let rerun = 0; rerun < 6; rerun++) assert.equal(project.check(measure(withFirst(1.3))).verdict, 'fail');
  project.land(measure(MEANS));

  assert.equal(project.statusAfter(measure(withFirst(1.3))), 'regressed');
  assert.equal(project.check(measure(MEANS)).verdict, 'pass');
  assert.deepEqual(project.land(measure(MEANS)).open, []);
});

test('re-runs add evidence, and one slow re-run does not undo a pass', (t) => {
  const { project, measure } = steadyProject(t, { own: 0.01 });
  const once = resultOf(project.land(measure(MEANS)), 'b0');
  project.check(measure(MEANS));
  const thrice = resultOf(project.check(measure(MEANS)), 'b0');
  assert.ok(thrice.detectable < 0.8 * once.detectable, `${once.detectable} to ${thrice.detectable}`);
  assert.equal(resultOf(project.check(measure(withFirst(1.3))), 'b0').status, 'inconclusive');
});

test('a branch behind trunk is not blamed for missing a later speed-up', (t) => {
  const { project, measure } = steadyProject(t);
  const fork = project.repo.git('rev-parse', 'HEAD');
  times(5, () => project.land(measure(withFirst(0.7))));
  assert.equal(project.check(measure(MEANS), ['--no-record']).verdict, 'pass');
  project.repo.commit('Lose the speed-up');
  assert.equal(project.check(measure(MEANS), ['--no-record']).verdict, 'fail');
  project.repo.git('switch', '--quiet', '--create', 'feature', fork);
  project.repo.commit('Unrelated');
  assert.equal(resultOf(project.check(measure(MEANS), ['--no-record']), 'b0').status, 'unchanged');
});
