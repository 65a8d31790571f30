// Other tools' results and histories, through the commands that take them.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { repository, resultOf, sandbox } from '../support/sandbox.mjs';

const JSON_VIEW = ['--format', 'json'];
const IMPORTED_RUNS = 30;

// For each of github-action-benchmark's tools: what the tool prints for an operation that takes
// `ms`, what the action stores for that, and the benchmark and metric that both must come to.
const tools = {
  go: {
    name: 'BenchmarkAdd/n-10',
    output: (ms) => `goos: linux\ngoarch: amd64\npkg: shop\nBenchmarkAdd/n-10-8 \t100\t${ms * 1e6} ns/op\t16 B/op\nPASS\n`,
    stored: (ms) =>
      [
        { name: 'BenchmarkAdd/n-10', value: ms * 1e6, unit: 'ns/op\t16 B/op' },
        { name: 'BenchmarkAdd/n-10 - ns/op', value: ms * 1e6, unit: 'ns/op' },
        { name: 'BenchmarkAdd/n-10 - B/op', value: 16, unit: 'B/op' },
      ].map((bench) => ({ ...bench, extra: '100 times\n4 procs' })),
  },
  cargo: {
    name: 'cart::add',
    output: (ms) => `test cart::add ... bench: ${(ms * 1e6).toLocaleString('en-US')} ns/iter (+/- 900)\n`,
    stored: (ms) => [{ name: 'cart::add', value: ms * 1e6, unit: 'ns/iter', range: '± 900' }],
  },
  googlecpp: {
    name: 'BM_Add/8',
    output: (ms) => ({
      context: {},
      benchmarks: [{ name: 'BM_Add/8', run_name: 'BM_Add/8', real_time: ms, cpu_time: ms, time_unit: 'ms' }],
    }),
    stored: (ms) =>
      Object.entries({ mean: ms * 1e3, median: ms * 1e3, stddev: 1, cv: 0.001 }).map(([aggregate, value]) => ({
        name: `BM_Add/8_${aggregate}`,
        value,
        unit: 'us/iter',
        extra: `iterations: 3\ncpu: ${value} us\nthreads: 1`,
      })),
  },
  pytest: {
    name: 'test_cart.py::test_add',
    output: (ms) => ({
      machine_info: { system: 'Linux', machine: 'x86_64' },
      benchmarks: [{ fullname: 'test_cart.py::test_add', stats: { mean: ms / 1e3, stddev: 1e-6, rounds: 50 } }],
    }),
    stored: (ms) => [
      {
        name: 'test_cart.py::test_add',
        value: 1e3 / ms,
        unit: 'iter/sec',
        range: 'stddev: 0.000001',
        extra: `mean: ${ms} msec\nrounds: 50`,
      },
    ],
  },
  jmh: {
    name: 'shop.Cart.add/a=1,b=2',
    metric: 'throughput',
    output: (ms) => [
      {
        benchmark: 'shop.Cart.add',
        mode: 'thrpt',
        params: { a: '1', b: '2' },
        primaryMetric: { score: 1 / ms, scoreUnit: 'ops/ms', rawData: [[1 / ms]] },
      },
    ],
    stored: (ms) => [{ name: 'shop.Cart.add ( {"b":"2","a":"1"} )', value: 1 / ms, unit: 'ops/ms' }],
  },
  customSmallerIsBetter: {
    name: 'größe',
    output: (ms) => [{ name: 'größe', value: ms, unit: 'ms' }],
    stored: (ms) => [{ name: 'größe', value: ms / 1e3, unit: 's' }],
  },
  customBiggerIsBetter: {
    name: 'serve',
    metric: 'points',
    options: ['--better', 'higher'],
    output: (ms) => [{ name: 'serve', value: 1 / ms, unit: 'points' }],
    stored: (ms) => [{ name: 'serve', value: 1 / ms, unit: 'points' }],
  },
};

/** A data.js in which the operation takes 10 ms, give or take 0.2%. */
function dataJs(tool) {
  const entries = Array.from({ length: IMPORTED_RUNS }, (_, index) => ({
    commit: { id: String(index + 1).padStart(7, 'a').padEnd(40, 'f'), message: `Change ${index}` },
    date: Date.UTC(2024, 0, 1 + index),
    tool,
    benches: tools[tool].stored(10 + (((index * 7) % 5) - 2) / 100),
  }));
  return `window.BENCHMARK_DATA = ${JSON.stringify({ lastUpdate: 0, entries: { Benchmark: entries } }, null, 2)}`;
}

for (const [tool, { name, metric, output, options = [] }] of Object.entries(tools)) {
  test(`an imported ${tool} history is the baseline of the next check`, (t) => {
    const repo = repository(t);
    repo.run(['history', 'import', '-'], { input: dataJs(tool), status: 0 });
    for (const [ms, status, expected] of [[10, 0, 'unchanged'], [13, 1, 'regressed']]) {
      const file = repo.write('../results', output(ms));
      const verdict = repo.run(['check', file, ...options, ...JSON_VIEW], { status }).json;
      assert.equal(resultOf(verdict, name, metric).status, expected);
      assert.deepEqual(verdict.results.filter((row) => ['new', 'missing'].includes(row.status)), []);
    }
  });
}

test('importing a data.js twice adds nothing', (t) => {
  const repo = repository(t, { 'data.js': dataJs('go') });
  for (let time = 0; time < 2; time++) repo.run(['history', 'import', 'data.js'], { status: 0 });
  assert.equal(repo.run(['history', 'export'], { status: 0 }).json.runs.length, IMPORTED_RUNS);
});

test('results on standard input may have a byte order mark, CRLF and colours', (t) => {
  const folder = sandbox(t);
  const input = `\uFEFF\x1b[32m${tools.cargo.output(13).replace('\n', '\x1b[0m\r\n')}`;
  const history = folder.write('data.js', `\uFEFF${dataJs('cargo').replaceAll('\n', '\r\n')};\r\n`);
  const verdict = folder.run(['check', '-', '--history', history, ...JSON_VIEW], { input, status: 1 }).json;
  assert.ok(Math.abs(resultOf(verdict, 'cart::add').change - 0.3) < 0.01);
});

test('a harness that reported a failure, or nothing, never passes', (t) => {
  const folder = sandbox(t);
  const check = (input) => folder.run(['check', '-', '--history', history], { input, status: 2 });
  const history = folder.write('data.js', dataJs('go'));
  assert.match(check(`${tools.go.output(10)}FAIL\tshop/tax [build failed]\nFAIL\n`).stdout, /shop\/tax/);
  assert.match(check('PASS\nok  \tshop\t0.1s\n').stderr, /standard input: it holds no benchmark results/);
});

test('a direction that the file cannot say is asked for', (t) => {
  const folder = sandbox(t);
  const file = folder.write('results.json', tools.customBiggerIsBetter.output(10));
  assert.match(folder.run(['compare', file, file], { status: 2 }).stderr, /'points'.*--better/);
});

test('two Go outputs are compared by their samples, whatever the number of CPUs', (t) => {
  const folder = sandbox(t);
  const output = (cpus, ns) => [0, 1, 2, 3, 4, 5].map((noise) => `BenchmarkAdd-${cpus} 100 ${ns + noise} ns/op\n`).join('');
  const files = [folder.write('old.txt', output(4, 1000)), folder.write('new.txt', output(8, 1200))];
  const result = resultOf(folder.run(['compare', ...files, ...JSON_VIEW], { status: 1 }).json, 'BenchmarkAdd');
  assert.ok(Math.abs(result.change - 0.2) < 0.005);
});

test('a change in an extra metric of unknown direction is asked about, not guessed at', (t) => {
  const folder = sandbox(t);
  const files = [100, 200].map((hits) =>
    folder.write(`${hits}.txt`, [1, 2, 3, 4, 5].map((i) => `BenchmarkA 1 ${1000 + i} ns/op ${hits + i} hits/op\n`).join('')));
  const statusOfHits = (args, status) =>
    resultOf(folder.run(['compare', ...files, ...JSON_VIEW, ...args], { status }).json, 'BenchmarkA', 'hits/op').status;
  assert.equal(statusOfHits([], 0), 'inconclusive');
  assert.match(folder.run(['compare', ...files]).stdout, /'hits\/op' changed.*--better/);
  assert.equal(statusOfHits(['--better', 'higher'], 0), 'improved');
  assert.equal(statusOfHits(['--better', 'lower'], 1), 'regressed');
});
