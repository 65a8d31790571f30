// The text and Markdown views of a verdict, fed through `report`.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertExpected, benchgate, sandbox } from '../support/sandbox.mjs';

const row = (name, status, change, more) => ({
  name, metric: 'time', unit: 'ms', status, baseline: 280, candidate: 280 * (1 + change), change,
  interval: [change - 0.02, change + 0.02], detectable: 0.035, ...more,
});

const VERDICT = {
  verdict: 'fail',
  commit: '1a2b3c4d'.repeat(5),
  base: '5e6f7a8b'.repeat(5),
  testbed: 'linux-x86_64',
  manifest: 'benchmarks/manifest.toml',
  results: [
    row('control_flow@O0', 'unchanged', 0.004),
    row('many_functions@O3', 'regressed', 0.121, {
      evidence: 'paired',
      passes: [{ name: 'sema', change_ms: 31 }, { name: 'parse', change_ms: 2.1 }],
      trend: [281, 279, 283, 278, 280, 314],
    }),
    row('large_structs@O0', 'improved', -0.08),
    row('deep_nesting@O0', 'inherited', 0.1, { metric: 'memory', unit: 'bytes', baseline: 5e7, candidate: 5.5e7 }),
    { name: 'startup', metric: 'time', unit: 'ms', status: 'new', candidate: 1.25, note: 'no earlier run' },
  ],
  open: [{ name: 'deep_nesting@O0', metric: 'memory', kind: 'regression', change: 0.1, from: 'c'.repeat(40), to: 'd'.repeat(40) }],
  notes: ['Measuring the base on this machine decided 1 result.'],
};

function view(t, verdict, format) {
  const folder = sandbox(t);
  folder.write('verdict.json', verdict);
  return { folder, text: folder.run(['report', '--format', format, 'verdict.json']).stdout };
}

test('the text view', (t) => assertExpected('verdict.txt', view(t, VERDICT, 'text').text));

test('the Markdown view', (t) => assertExpected('verdict.md', view(t, VERDICT, 'markdown').text));

test("users' text stays text in every field", (t) => {
  const hostile = '@someone #26 <img src=x> | ``` **b** [l](http://e.example)\n# h\u001b[31m';
  const verdict = {
    verdict: 'fail', commit: hostile, base: hostile, testbed: hostile, manifest: hostile, error: hostile,
    results: ['regressed', 'unchanged'].map((status) =>
      row(hostile, status, 0.5, { metric: hostile, unit: hostile, note: hostile, passes: [{ name: hostile, change_ms: 1 }] })),
    open: [{ name: hostile, metric: hostile, change: 0.5, from: hostile, to: hostile }],
    failures: [{ name: hostile, cause: hostile, command: hostile, output: hostile }],
    notes: [hostile],
  };
  assert.ok(!view(t, verdict, 'text').text.includes('\u001b'));

  const { folder, text } = view(t, verdict, 'markdown');
  const html = folder.exec('cmark-gfm', ['--unsafe', '-e', 'table', '-e', 'autolink'], { input: text, status: 0 }).stdout;
  assert.match(html, /@someone/);
  const outsideCode = html.replace(/<code[^>]*>[^<]*<\/code>/g, '');
  assert.doesNotMatch(outsideCode, /@|#26|<img|<a |<h1|example/);
  assert.equal(html.match(/<table>/g).length, 2);
});

test('colour is for terminals, and NO_COLOR turns it off', (t) => {
  const { folder, text } = view(t, VERDICT, 'text');
  const onTerminal = (env) =>
    folder.exec('script', ['-qc', `'${benchgate}' report verdict.json`, '/dev/null'], { env: { TERM: 'xterm', ...env } }).stdout;
  assert.ok(!text.includes('\u001b['));
  assert.ok(onTerminal({}).includes('\u001b[31mFAIL'));
  assert.match(onTerminal({ NO_COLOR: '1' }), /^FAIL/m);
});
