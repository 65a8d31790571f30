// What commands report about themselves: passes, a harness's results, instruction counts.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import test from 'node:test';

import { MANIFEST, measure, names, toml } from '../support/corpus.mjs';
import { projectRoot, sandbox } from '../support/sandbox.mjs';

const ONCE = { iterations: 1, warmup: 0 };
const needs = (program, banner) => ({ skip: !banner.test(spawnSync(program, ['--version'], { encoding: 'utf8' }).stdout ?? '') });
const hyperfine = (command, times) => ({ results: [{ command, mean: times[0], times, exit_codes: times.map(() => 0) }] });

test('Gruel\'s manifest needs only new [config] lines', (t) => {
  const folder = sandbox(t);
  folder.write('benchmarks/stress/a.gruel', '');
  folder.write('gruel', `#!/bin/sh
    printf '#!/bin/sh\\nexit 42' > "$4"; chmod +x "$4"
    echo >> count; n=$(wc -l < count)
    echo "warning: {unused}"
    echo '{"passes": [{"name": "sema", "duration_ms": '$n'}, {"name": "compile", "duration_ms": 1'\${2#*=}'}], "total_ms": 99999}'`, { mode: 0o755 });
  const [benchmark] = measure(folder, toml({
    opt_levels: ['O3'], iterations: 3, run: true, run_exit_codes: 'any',
    command: './gruel --benchmark-json --opt-level={opt_number} {input} {output}',
  }, { name: 'a', path: 'stress/a.gruel', description: 'One' })).benchmarks;
  assert.equal(benchmark.name, 'a@O3');
  assert.deepEqual(benchmark.passes, { sema: { mean_ms: 3, std_ms: 1, parent: 'compile' }, compile: { mean_ms: 13, std_ms: 0 } });
});

test('GCC\'s passes are found on standard output too', (t) => {
  const folder = sandbox(t);
  folder.write('report', 'Time variable\n phase parsing : 0.25 ( 4%) 1723k ( 4%)\n');
  const run = measure(folder, toml({}, { name: 'a', command: 'cat report # -ftime-report 2>&1' }));
  assert.equal(run.benchmarks[0].passes['phase parsing'].mean_ms, 250);
});

test('passes in the ADR\'s layout come from a file that the command wrote just now', (t) => {
  const folder = sandbox(t);
  folder.write('adr.json', { version: 1, benchmarks: [{ name: 'x', passes: { lexer: { mean_ms: 0.5, std_ms: 0.1 } } }] });
  const run = measure(folder, toml(ONCE,
    { name: 'fresh', command: 'cp adr.json passes.json', passes: 'passes.json' },
    { name: 'stale', command: 'true', passes: 'passes.json' }), { status: 2 });
  assert.equal(run.benchmarks[0].passes.lexer.mean_ms, 0.5);
  assert.match(run.failures[0].cause, /did not write .*passes\.json/);
});

for (const [compiler, banner, flag, child, parent] of [
  ['gcc', /Free Software/, '-ftime-report', 'parser function body', 'phase parsing'],
  ['clang', /clang/, '-ftime-trace', 'CodeGenPasses', 'Backend'],
]) {
  test(`${compiler} ${flag} gives nested passes`, needs(compiler, banner), (t) => {
    const path = `${projectRoot}/benchmarks/stress/deep_nesting.c`;
    const run = measure(sandbox(t), toml(ONCE,
      { name: 'linked', path, command: `${compiler} ${flag} {input} -o {output}` },
      { name: 'object', path, command: `${compiler} ${flag} -c {input} -o {output}.o` }));
    for (const { passes, total_ms: total, metrics } of run.benchmarks) {
      assert.equal(passes[child].parent, parent);
      assert.ok(passes[parent].mean_ms > 0 && passes[parent].mean_ms < total.mean + 10);
      assert.ok(metrics.size.samples[0] > 0);
    }
  });
}

test('every program of the corpus compiles and runs', (t) => {
  const corpus = ['many_functions', 'deep_nesting', 'large_structs', 'arithmetic_heavy', 'control_flow', 'spec_tests'].map((name) => `${name}@O0`);
  const args = ['run', '--no-build', '--iterations', '1', '--format', 'json', ...corpus.map((name) => `--filter=${name}`)];
  const run = sandbox(t).at(projectRoot).run(args, { status: 0 }).json;
  assert.deepEqual(names(run), corpus);
  for (const { passes, metrics } of run.benchmarks) assert.ok(Object.keys(passes).length > 0 && metrics.runtime);
});

test('a harness\'s results keep their names and pool their samples', (t) => {
  const folder = sandbox(t);
  folder.write('saved.json', hyperfine('sort', [0.001, 0.003]));
  const run = measure(folder, toml({},
    { name: 'file', command: 'cp saved.json out.json', results: 'out.json', iterations: 2, threshold: '9%' },
    { name: 'stdout', command: 'cat saved.json', results: '-', prefix: 'again/' }));
  assert.deepEqual(names(run), ['sort', 'again/sort']);
  assert.deepEqual(run.benchmarks.map((benchmark) => benchmark.metrics.time.samples), [[1, 3, 1, 3], [1, 3]]);
  assert.deepEqual([run.benchmarks[0].harness, run.benchmarks[0].threshold, run.benchmarks[0].line], ['hyperfine', 0.09, 2]);
});

test('the table names a harness\'s other metrics once each', (t) => {
  const folder = sandbox(t);
  folder.write('benchmarks/manifest.toml', toml({}, { name: 'go', command: 'echo BenchmarkA 1 5 ns/op 16 B/op 3 allocs/op', results: '-' }));
  assert.match(folder.run(['run']).stdout, / B\/op 16 B, 3 allocs\/op$/m);
});

test('a harness whose output shrinks keeps nothing of the round before', (t) => {
  const folder = sandbox(t);
  folder.write('next.txt', 'BenchmarkA 1 1000000 ns/op\nBenchmarkA 1 2000000 ns/op\n');
  const command = 'cat next.txt; echo "BenchmarkA 1 3000000 ns/op" > next.txt';
  const run = measure(folder, toml({ iterations: 2 }, { name: 'go', command, results: '-' }));
  assert.deepEqual(run.benchmarks[0].metrics.time.samples, [1, 2, 3]);
});

test('a stale results file is neither read nor lost', (t) => {
  const folder = sandbox(t);
  const old = JSON.stringify(hyperfine('old', [1]));
  folder.write('out.json', old);
  const run = measure(folder, toml({}, { name: 'idle', command: 'true', results: 'out.json' }), { status: 2 });
  assert.deepEqual(names(run), []);
  assert.match(run.failures[0].cause, /did not write .*out\.json/);
  assert.equal(folder.read('out.json'), old);
});

test('a harness that fails, reports nothing or reuses a name never passes', (t) => {
  const folder = sandbox(t);
  folder.write('good.json', hyperfine('sort', [1]));
  folder.write('failed.txt', 'test a ... bench: 5 ns/iter (+/- 1)\ntest b ... FAILED\n');
  const run = measure(folder, toml({ results: '-' },
    { name: 'first', command: 'cat good.json' },
    { name: 'second', command: 'cat good.json' },
    { name: 'failed', command: 'cat failed.txt' },
    { name: 'silent', command: 'true' }), { status: 2 });
  assert.deepEqual(run.failures.map((failure) => failure.name), ['second', 'failed', 'silent']);
  assert.match(run.failures[0].cause, /'sort' also comes from 'first'; give one of the two a 'prefix'/);
  assert.match(run.failures[1].cause, /'b' failed/);
});

test('`better` gives the direction that a results file cannot', (t) => {
  const folder = sandbox(t);
  folder.write('score.json', [{ name: 'quality', unit: 'points', value: 7 }]);
  const entry = { name: 'a', command: 'cat score.json', results: '-' };
  assert.match(measure(folder, toml({}, entry), { status: 2 }).failures[0].cause, /better/);
  const [metric] = Object.values(measure(folder, toml({}, { ...entry, better: 'higher' })).benchmarks[0].metrics);
  assert.equal(metric.better, 'higher');
});

test('one count of instructions, children included, sees 0.5%', needs('valgrind', /valgrind/), (t) => {
  const folder = sandbox(t);
  folder.write('spin.c', '#include <stdlib.h>\nint main(int c, char **v) { for (volatile long n = atol(v[c - 1]); n > 0; n--); }');
  folder.exec('cc', ['spin.c', '-o', 'spin'], { status: 0 });
  const entry = (name, rounds) => ({ name, command: `./spin ${rounds}; true` });
  const run = measure(folder, toml({ ...ONCE, instructions: true }, entry('a', 10_000_000), entry('b', 10_050_000)));
  const [[baseline], [candidate]] = run.benchmarks.map((benchmark) => benchmark.metrics.instructions.samples);
  assert.ok(Math.abs(candidate / baseline - 1.005) < 0.0002, `${baseline} ${candidate}`);
});

test('a missing Valgrind is a clear error', (t) => {
  const folder = sandbox(t);
  folder.write(MANIFEST, toml({}, { name: 'a', command: '/bin/sh -c :' }));
  const { stderr } = folder.run(['run', '--instructions'], { status: 2, env: { PATH: folder.dir } });
  assert.match(stderr, /needs Valgrind, which is not in PATH/);
});
