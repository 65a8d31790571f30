import assert from 'node:assert/strict';
import test from 'node:test';

import { app, buildCount, checkoutState, project } from '../support/paired.mjs';

const BROKEN = 'if';
const CRASHES = 'exit 3';

/** One commit per step: the times that it reports, or the text of a bad program. */
function commitAll(repo, steps) {
  return steps.map((step, i) => repo.commit(`Step ${i}`, { 'app.sh': typeof step === 'string' ? step : app(step) }));
}

const parse = (ms) => ({ parse: ms });
const bisect = (repo, status) => repo.run(['bisect', '--format', 'json', 'origin/main', 'HEAD'], { status }).json;

test('names the guilty commit, past those that do not build or run', (t) => {
  const repo = project(t);
  const ids = commitAll(repo, [parse(100), parse(101), BROKEN, CRASHES, parse(100), parse(120), parse(120), parse(121)]);
  repo.write('app.sh', 'work in progress');
  const before = checkoutState(repo);
  const { stdout, stderr } = repo.run(['bisect', 'origin/main', 'HEAD'], { status: 1 });
  assert.match(stdout, new RegExp(`parse \\(time\\) changed by \\+20.0% at:\n  ${ids[5]} Step 5\n`));
  assert.match(stderr, /skipped/);
  assert.deepEqual(checkoutState(repo), before);
});

test('builds only a few of many commits, and finds the first and the last', (t) => {
  for (const guilty of [0, 15]) {
    const repo = project(t);
    const ids = commitAll(repo, Array.from({ length: 16 }, (_, i) => parse(i < guilty ? 100 : 110)));
    assert.equal(bisect(repo, 1).open[0].to, ids[guilty]);
    assert.equal(buildCount(repo), 6);
  }
});

test('blames a range where the commits before the slow one cannot be built', (t) => {
  const repo = project(t);
  const ids = commitAll(repo, [parse(100), BROKEN, parse(120), parse(120)]);
  const [finding] = bisect(repo, 1).open;
  assert.deepEqual([finding.from, finding.to], [ids[0], ids[2]]);
});

test('follows each benchmark to its own commit', (t) => {
  const repo = project(t, { parse: 100, emit: 100 });
  const ids = commitAll(repo, [{ parse: 100, emit: 150 }, { parse: 100, emit: 150 }, { parse: 110, emit: 150 }]);
  assert.deepEqual(bisect(repo, 1).open.map(({ name, to }) => [name, to]), [['emit', ids[0]], ['parse', ids[2]]]);
});

/** Commits `steps` on a branch, moves trunk on, and merges; the merge reports `merged` if given. */
function mergeBranch(repo, steps, merged) {
  repo.git('switch', '--quiet', '--create', 'topic');
  const ids = commitAll(repo, steps);
  repo.git('switch', '--quiet', 'main');
  repo.commit('Meanwhile', { notes: 'unrelated' });
  repo.git('merge', '--quiet', '--no-commit', 'topic');
  const merge = repo.commit('Merge topic', merged ? { 'app.sh': app(merged) } : {});
  repo.commit('Later');
  return { ids, merge };
}

test('goes on into the branch of a guilty merge', (t) => {
  const repo = project(t);
  const { ids, merge } = mergeBranch(repo, [100, 101, 120, 120, 121].map(parse));
  const verdict = bisect(repo, 1);
  assert.equal(verdict.open[0].to, ids[2]);
  assert.match(verdict.notes[0], new RegExp(`${ids[2]} Step 2\nIt came in with this merge:\n  ${merge} Merge topic`));
});

test('blames the merge where its branch is fast, or does not build', (t) => {
  for (const tip of [parse(101), BROKEN]) {
    const repo = project(t);
    const { merge } = mergeBranch(repo, [parse(100), tip], parse(120));
    assert.deepEqual(bisect(repo, 1).open.map(({ to }) => to), [merge]);
  }
});

test('calls creep a drift', (t) => {
  const repo = project(t);
  commitAll(repo, [101, 102, 103, 104, 105, 106].map(parse));
  assert.equal(bisect(repo, 1).open[0].kind, 'drift');
});

test('blames nobody when nothing is slower, and refuses revisions in the wrong order', (t) => {
  const repo = project(t);
  commitAll(repo, [parse(120), parse(100)]);
  assert.deepEqual(bisect(repo, 0).open, []);
  assert.match(repo.run(['bisect', 'HEAD', 'HEAD~2'], { status: 2 }).stderr, /ancestor/);
  assert.match(repo.run(['bisect', 'HEAD', 'HEAD'], { status: 2 }).stderr, /same commit/);
});
