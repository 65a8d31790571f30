import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';

import { MANIFEST, measure, names, toml } from '../support/corpus.mjs';
import { repository, sandbox } from '../support/sandbox.mjs';

const ONCE = { iterations: 1, warmup: 0 };
const lines = (text) => text.trimEnd().split('\n');

test('a run is a version 1 document with raw samples, its host and its commit', (t) => {
  const repo = repository(t, { [MANIFEST]: toml({}, { name: 'nap', command: 'sleep 0.02', threshold: '7%', gate: false }) });
  const { stdout } = repo.at('benchmarks').run(['run', '--benchmark-json', 'run.json', '--testbed', 'desk'], { status: 0 });
  assert.match(stdout, /^Benchmark +Samples +Time.*\n(.*\n)?nap +5 /);

  const run = JSON.parse(repo.read('benchmarks/run.json'));
  assert.deepEqual([run.version, run.commit, run.testbed], [1, repo.git('rev-parse', 'HEAD'), 'desk']);
  assert.equal(run.host.os, process.platform);
  assert.ok(run.host.arch && run.host.cpu);
  const [nap] = run.benchmarks;
  assert.deepEqual([nap.iterations, nap.threshold, nap.gate, nap.line], [5, 0.07, false, 2]);
  assert.deepEqual(Object.keys(nap.metrics).sort(), ['cpu', 'memory', 'time']);
  const { samples } = nap.metrics.time;
  assert.ok(samples.length === 5 && samples.every((ms) => ms >= 20));
  assert.ok(Math.abs(nap.total_ms.mean - samples.reduce((a, b) => a + b) / 5) < 1e-3);
});

test('the build comes first, then setup and warm-up, then samples in turn', (t) => {
  const folder = sandbox(t);
  const entry = (name) => ({ name, setup: `echo setup-${name} >> log`, prepare: 'echo - >> log', command: `echo ${name} >> log` });
  measure(folder, toml({ build: 'echo build >> log', iterations: 2 }, entry('a'), entry('b')));
  assert.equal(lines(folder.read('log')).join(' '), 'build setup-a setup-b - a - b - a - b - a - b');
});

test('quick commands still take turns, and get exactly the samples asked for', (t) => {
  const folder = sandbox(t);
  const manifest = toml({ warmup: 3 }, { name: 'a', command: 'echo a >> log' }, { name: 'b', command: 'echo b >> log' });
  const run = measure(folder, manifest, { args: ['--iterations', '103'] });
  assert.deepEqual(run.benchmarks.map((benchmark) => benchmark.metrics.time.samples.length), [103, 103]);
  const log = lines(folder.read('log')).join('');
  assert.equal(log.length, 2 * 106);
  assert.doesNotMatch(log, /a{11}|b{11}/);
});

test('peak memory is the benchmark\'s own', { skip: process.platform !== 'linux' }, (t) => {
  const run = measure(sandbox(t), toml(ONCE,
    { name: 'small', command: 'true' },
    { name: 'large', command: 'dd if=/dev/zero of=/dev/null bs=64M count=1; true' }));
  const [small, large] = run.benchmarks.map((benchmark) => benchmark.metrics.memory.samples[0]);
  assert.ok(small < 2e6, `${small}`);
  assert.ok(large > 64 << 20 && large < 80 << 20, `${large}`);
});

test('a placeholder stays one argument, with or without a shell or quotes', (t) => {
  const folder = sandbox(t).at('it\'s a $(dir) [1]');
  const awkward = folder.write('benchmarks/a "b" \'c\' $HOME `x` {output} * é\\.txt', '');
  folder.write('log.sh', 'printf "%s\\n" "$#:$1" >> log');
  const commands = ['sh log.sh {input}', 'sh log.sh "{input}"', 'sh log.sh \'{input}\'', 'true && sh log.sh {input}',
    'sh log.sh "{input}" | cat', 'sh log.sh \'{input}\';', 'sh log.sh "$(printf %s {input})"', '# it\'s\nsh log.sh {input}'];
  const path = awkward.slice(folder.path('benchmarks/').length + 1);
  measure(folder, toml(ONCE, ...commands.map((command, i) => ({ name: `b${i}`, path, command }))));
  assert.deepEqual(lines(folder.read('log')), commands.map(() => `1:${awkward}`));
});

test('a command without shell syntax gets no shell', (t) => {
  const run = measure(sandbox(t), toml(ONCE, { name: 'direct', command: 'nowhere "a|b"' }, { name: 'shell', command: 'A=1 nowhere' }), { status: 2 });
  assert.deepEqual(run.failures.map((failure) => failure.cause), ['cannot start \'nowhere\': No such file or directory', 'exited with status 127']);
});

test('{tmp} is empty for each sample, {scratch} lasts, and env is merged and filled in', (t) => {
  const folder = sandbox(t);
  measure(folder, toml({ iterations: 2, env: { A: 'config', B: 'config' } }, {
    name: 'cache',
    env: { B: 'entry', CACHE: '{tmp}/c' },
    setup: 'echo kept > {scratch}/data',
    command: 'mkdir "$CACHE" && echo $A $B $(ls {tmp}) $(cat {scratch}/data) >> log',
  }));
  assert.deepEqual(lines(folder.read('log')), Array(3).fill('config entry c kept'));
  assert.deepEqual(fs.readdirSync(folder.env.TMPDIR), []);
});

test('levels, output size and run time come from a real compiler', (t) => {
  const folder = sandbox(t);
  folder.write('benchmarks/three.c', 'int main(void) { return 3; }');
  const config = { ...ONCE, command: 'cc -O{opt_number} {input} -o {output}', opt_levels: ['O0', 'O2'], run: true, run_exit_codes: [3] };
  const run = measure(folder, toml(config, { name: 'three', path: 'three.c' }, { name: 'startup', command: 'cc --version' }));
  assert.deepEqual(names(run), ['three@O0', 'three@O2', 'startup']);
  folder.exec('cc', ['-O2', folder.path('benchmarks/three.c'), '-o', 'three'], { status: 0 });
  assert.deepEqual(run.benchmarks[1].metrics.size.samples, [fs.statSync(folder.path('three')).size]);
  assert.ok(run.benchmarks[1].metrics.runtime.samples[0] > 0);
  assert.deepEqual(Object.keys(run.benchmarks[2].metrics).sort(), ['cpu', 'memory', 'time']);
});

test('an aggregate is one sample over every match', (t) => {
  const folder = sandbox(t);
  for (const [name, text] of Object.entries({ b: '22', a: '1', 'sub/c': '333', '.hidden': 'x' })) folder.write(`benchmarks/spec/${name}`, text);
  const run = measure(folder, toml({ ...ONCE, command: 'tee {output} < {input} >> log; sleep 0.01' }, { name: 'spec', type: 'spec_aggregate' }));
  assert.equal(folder.read('log'), '122333');
  assert.deepEqual(run.benchmarks[0].metrics.size.samples, [6]);
  assert.ok(run.benchmarks[0].total_ms.mean >= 30);
});

test('a failure is shown with its command, status and last output, and the rest still run', (t) => {
  const folder = sandbox(t);
  folder.write(MANIFEST, toml({}, { name: 'bad', command: 'seq 1000; echo oops >&2; exit 3' }, { name: 'good', command: 'true' }));
  const { stdout, stderr } = folder.run(['run'], { status: 2 });
  assert.match(stdout, /^good +5 /m);
  assert.match(stdout, /bad: exited with status 3\n.*\$ seq 1000; echo oops >&2; exit 3\n/);
  assert.match(stdout, /\| oops/);
  assert.match(stdout, /\| 1000/);
  assert.doesNotMatch(stdout, /\| 900/);
  assert.match(stderr, /could not measure 1 benchmark: bad/);
});

test('each way to fail names its cause', (t) => {
  const folder = sandbox(t);
  folder.write('crash.sh', 'ulimit -c 0; kill -SEGV $$');
  const cases = [
    [{ command: 'true', exit_codes: [1] }, /^exited with status 0$/],
    [{ command: 'sh crash.sh', exit_codes: 'any' }, /^was killed by signal 11/],
    [{ command: 'sh crash.sh || exit', exit_codes: 'any' }, /^was killed by signal 11/],
    [{ command: 'nowhere > /dev/null', exit_codes: 'any' }, /^exited with status 127: the shell could not start/],
    [{ command: 'false\ntrue' }, /^exited with status 1$/],
    [{ command: 'test ! -e once && touch once' }, /^exited with status 1$/],
    [{ command: 'true', setup: 'exit 4' }, /^setup: exited with status 4$/],
    [{ command: 'true', prepare: 'exit 5' }, /^prepare: exited with status 5$/],
    [{ command: 'true', run: 'exit 6' }, /^run: exited with status 6$/],
    [{ command: 'true', path: 'gone.c' }, /^path: there is no .*gone\.c/],
    [{ command: 'true', inputs: ['gone/*'] }, /^inputs: nothing in .* matches 'gone\/\*'$/],
    [{ command: 'true', type: 'spec_aggregate' }, /^path: no file in .* matches 'spec\/\*'$/],
    [{ command: 'true', passes: 'gcc' }, /printed no pass timings/],
  ];
  const entries = cases.map(([entry], i) => ({ name: `b${i}`, ...entry }));
  const run = measure(folder, toml({}, ...entries, { name: 'fine', command: 'exit 42', exit_codes: 'any' }), { status: 2 });
  assert.deepEqual(names(run), ['fine']);
  cases.forEach(([, cause], i) => assert.match(run.failures[i].cause, cause));
});

test('a failed build stops everything, and shows its output', (t) => {
  const folder = sandbox(t);
  folder.write(MANIFEST, toml({ build: 'echo no $((1 + 1))nd rule; exit 2' }, { name: 'a', command: 'touch ran' }));
  assert.match(folder.run(['run'], { status: 2 }).stderr, /the build failed: exited with status 2\n.*\nno 2nd rule/);
  assert.ok(!folder.exists('ran'));
  folder.run(['run', '--no-build'], { status: 0 });
});

test('neither builds nor benchmarks get the token or git\'s variables, and env is never stored', (t) => {
  const folder = sandbox(t);
  const env = { GITHUB_TOKEN: 'ghs_secret1', GH_TOKEN: 'ghs_secret2', COPY: 'Bearer ghs_secret1', GIT_INDEX_FILE: 'secret3',
    RENAMED: 'ghs_secret4', URL: 'https://x:ghs_secret4@localhost', KEPT: 'yes' };
  const run = measure(folder, toml({ ...ONCE, build: 'env > build.env' },
    { name: 'a', command: 'env > bench.env; echo "key $KEY"; false', env: { KEY: 'hunter2hunter2' } }), { env, status: 2 });
  for (const file of ['build.env', 'bench.env']) {
    assert.doesNotMatch(folder.read(file), /secret/);
    assert.match(folder.read(file), /^KEPT=yes$/m);
  }
  assert.equal(run.failures[0].output, 'key $KEY');
  assert.doesNotMatch(JSON.stringify(run), /hunter2/);
});

test('the fingerprint follows the command and the inputs, and not the checkout or its products', (t) => {
  const entry = { name: 'a', path: 'in.txt', inputs: ['data'], command: 'cat {input} tool' };
  const files = { 'benchmarks/in.txt': '1', 'benchmarks/data/x': '1', tool: '1', '.gitignore': '*.pyc' };
  const fingerprint = (changes, keys) =>
    measure(repository(t, { ...files, ...changes }), toml(ONCE, { ...entry, ...keys })).benchmarks[0].fingerprint;
  const original = fingerprint();
  assert.equal(fingerprint({ tool: '2', 'benchmarks/data/x.pyc': '2' }, { threshold: '9%', iterations: 2 }), original);
  const changed = [fingerprint({ 'benchmarks/in.txt': '2' }), fingerprint({ 'benchmarks/data/y': '' }), fingerprint({}, { command: 'cat {input}' })];
  assert.equal(new Set([original, ...changed]).size, 4);
});

test('** in a pattern stands for any depth of folders', (t) => {
  const files = Object.fromEntries(['a.c', 'x/b.c', 'x/y/c.c', 'x/d.h', '.hidden/e.c'].map((name) => [`benchmarks/spec/${name}`, `${name}\n`]));
  const folder = repository(t, files);
  measure(folder, toml(ONCE, { name: 'a', type: 'spec_aggregate', path: 'spec/**/*.c', inputs: ['**/d.h'], command: 'cat {input} >> log' }));
  assert.deepEqual(lines(folder.read('log')), ['a.c', 'x/b.c', 'x/y/c.c']);
});

test('git is asked about the inputs once, however many entries there are', (t) => {
  const folder = repository(t, { 'benchmarks/in.txt': '1' });
  const entries = ['a', 'b', 'c'].map((name) => ({ name, path: 'in.txt' }));
  measure(folder, toml({ ...ONCE, command: 'true {input}' }, ...entries), { env: { GIT_TRACE: folder.write('trace', '') } });
  assert.equal(folder.read('trace').match(/--ignored/g).length, 1);
});

test('filters select by name with or without the level, and shards split the rest', (t) => {
  const folder = sandbox(t);
  const manifest = toml({ ...ONCE, command: 'echo {opt}', opt_levels: ['O0', 'O3'] }, { name: 'lex' }, { name: 'parse' });
  const select = (...args) => names(measure(folder, manifest, { args }));
  assert.deepEqual(select('--filter', 'lex', '--filter', 'p*@O3'), ['lex@O0', 'lex@O3', 'parse@O3']);
  assert.deepEqual([1, 2, 3].map((i) => select('--shard', `${i}/3`)), [['lex@O0', 'parse@O3'], ['lex@O3'], ['parse@O0']]);

  const refusal = (...args) => folder.run(['run', ...args], { status: 2 }).stderr;
  assert.match(refusal('--filter', 'prase'), /no benchmark matches 'prase'; did you mean 'parse'\?/);
  assert.match(refusal('--shard', '5/5'), /shard 5\/5 is empty/);
  for (const shard of ['0/2', '3/2', '2', '1/2/3', '-1/2']) assert.match(refusal(`--shard=${shard}`), /a shard is I\/N/);
});

test('progress is plain lines without a terminal, and results alone go to stdout', (t) => {
  const folder = sandbox(t);
  folder.write(MANIFEST, toml(ONCE, { name: 'a|b', command: 'echo noise' }));
  const { stdout, stderr } = folder.run(['run', '--format', 'markdown'], { status: 0 });
  assert.match(stdout, /^\| Benchmark.*\n.*\n\| `a\\\|b` \| 1 \|.*\n$/);
  assert.match(stderr, /^benchgate: Warming up\nbenchgate: Measuring\n/);
  assert.deepEqual(names(folder.run(['run', '--benchmark-json', '-'], { status: 0 }).json), ['a|b']);
});

test('progress is a bar with the time left on a terminal', { skip: process.platform !== 'linux' }, (t) => {
  const folder = sandbox(t);
  folder.write(MANIFEST, toml({ iterations: 2, warmup: 0 }, { name: 'nap', command: 'sleep 0.1' }));
  const { stdout } = folder.exec('script', ['-qec', 'benchgate run', '/dev/null'], { status: 0 });
  assert.match(stdout, /Measuring █{10}░{10} 50%, \d+ s left {2}nap\r/);
});
