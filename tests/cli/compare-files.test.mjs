import assert from 'node:assert/strict';
import test from 'node:test';

import { resultOf, runDocument, sandbox } from '../support/sandbox.mjs';

function compare(t, baseline, candidate, status, args = []) {
  const folder = sandbox(t);
  const files = [folder.write('old', baseline), folder.write('new', candidate)];
  return folder.run(['compare', '--format', 'json', ...args, ...files], { status });
}

const goBench = (times) => times.map((ns) => `BenchmarkSort-2 \t 1000\t ${ns} ns/op\n`).join('') + 'PASS\n';
const custom = (value) => [{ name: 'score', unit: 'points', value, range: '± 1' }];

test('each benchmark gets its own status', (t) => {
  const baseline = runDocument({ slower: 100, faster: 100, same: 100, close: 100, gone: 1 });
  const candidate = runDocument({ slower: 110, faster: 90, same: 100.1, close: 101.8, added: 1 });
  const { json } = compare(t, baseline, candidate, 1);
  assert.deepEqual(Object.fromEntries(json.results.map((row) => [row.name, row.status])), {
    slower: 'regressed',
    faster: 'improved',
    same: 'unchanged',
    close: 'inconclusive',
    gone: 'missing',
    added: 'new',
  });
  compare(t, baseline, candidate, 0, ['--threshold', '20%']);
  assert.equal(compare(t, baseline, candidate, 0, ['--filter', 'sa*']).json.results.length, 1);
});

test('the p-value is that of scipy.stats.ttest_ind(equal_var=False)', (t) => {
  const { json } = compare(t, goBench([100, 102, 98, 101, 99]), goBench([110, 114, 108, 112]), 1);
  assert.ok(Math.abs(json.results[0].p_value - 0.0008459401) < 1e-8);
});

test('single values never fail a commit', (t) => {
  assert.equal(compare(t, goBench([100]), goBench([150]), 0).json.results[0].status, 'inconclusive');
});

test('a direction that the file cannot say comes from --better', (t) => {
  assert.match(compare(t, custom(100), custom(50), 2).stderr, /--better/);
  assert.equal(compare(t, custom(100), custom(50), undefined, ['--better', 'higher']).json.results[0].change, -0.5);
});

test('different harnesses, or nothing in common, cannot be compared', (t) => {
  assert.match(compare(t, runDocument({ Sort: 1 }), goBench([1, 2]), 2).stderr, /cannot be compared/);
  assert.match(compare(t, runDocument({ one: 1 }), runDocument({ other: 1 }), 2).stderr, /same name/);
});

test('zero on both sides is unchanged', (t) => {
  const result = resultOf(compare(t, runDocument({ none: 0 }), runDocument({ none: 0 }), 0).json, 'none');
  assert.deepEqual([result.status, result.change], ['unchanged', 0]);
});
