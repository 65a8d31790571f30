import assert from 'node:assert/strict';
import test from 'node:test';

import { MANIFEST, measure, names } from '../support/corpus.mjs';
import { sandbox } from '../support/sandbox.mjs';

const ENTRY = '[[benchmark]]\nname = "a"\ncommand = "true"\n';

const mistakes = [
  [`[config]\nwarmups = 2\n${ENTRY}`, ':2: unknown key \'warmups\'; did you mean \'warmup\'?'],
  [`${ENTRY}zzz = 1\naaa = 1`, ':4: unknown key \'zzz\'; the keys here are name, '],
  ['[[benchmarks]]', ':1: unknown key \'benchmarks\'; did you mean \'benchmark\'?'],
  ['\n[benchmark]', ':2: start each benchmark with [[benchmark]]'],
  ['[[config]]', ':1: write [config], in single brackets'],
  [`iterations = 3\n${ENTRY}`, ':1: \'iterations\' belongs under [config] or [[benchmark]]'],
  [`${ENTRY}build = "make"`, ':4: \'build\' belongs under [config]'],
  [`${ENTRY}path = "open`, ':4: error while parsing string'],
  [`${ENTRY}${ENTRY}`, ':4: duplicate name \'a\'; line 1 has it already'],
  ['[[benchmark]]\ncommand = "true"', ':1: this benchmark has no \'name\''],
  ['[[benchmark]]\nname = " "', ':2: name: cannot be empty'],
  ['[[benchmark]]\nname = "a\\nb"', ':2: name: cannot hold a line break'],
  ['[[benchmark]]\nname = "a"\npath = "a.c"', ':1: benchmark \'a\' has no \'command\''],
  ['[[benchmark]]\nname = "a"\ncommand = "cc {input}"', ':1: benchmark \'a\' uses {input} but has no \'path\''],
  ['[[benchmark]]\nname = "a"\ncommand = "cc -{opt}"', ':1: benchmark \'a\' uses {opt} or {opt_number} but has no \'opt_levels\''],
  ['[config]\ncommand = "cc -o {ouput}"', ':2: command: unknown placeholder {ouput}; did you mean {output}?'],
  [`${ENTRY}threshold = 0.05`, ':4: threshold: \'0.05\' is not a percentage'],
  [`${ENTRY}threshold = "2,5%"`, ':4: threshold: \'2,5%\' is not a percentage'],
  [`${ENTRY}timeout = "soon"`, ':4: timeout: \'soon\' is not a duration'],
  [`${ENTRY}iterations = 0`, ':4: iterations: expected a whole number from 1 to'],
  [`${ENTRY}iterations = 99999999999`, ':4: iterations: expected a whole number from 1 to'],
  [`${ENTRY}gate = "false"`, ':4: gate: expected true or false'],
  [`${ENTRY}exit_codes = [0, 256]`, ':4: exit_codes: expected "any", or a list'],
  [`${ENTRY}opt_levels = ["O0", "O0"]`, ':4: opt_levels: lists "O0" twice'],
  [`${ENTRY}env = ["A=1"]`, ':4: env: expected a table'],
  [`${ENTRY}type = "spec"`, ':4: type: the only type is "spec_aggregate"'],
  [`${ENTRY}passes = "gcx"`, ':4: passes: expected "gcc", "clang"'],
  [`${ENTRY}better = "less"`, ':4: better: expected "lower" or "higher"'],
  ['[config]', ': no benchmarks'],
  [`a = ${'['.repeat(100_000)}`, ':1: error while parsing value: exceeded maximum nested value depth'],
  [`${'a.'.repeat(100_000)}a = 1`, ':1: more than the limit of 2048 dots in a line'],
  [`x = { y = """\n""", ${'a.'.repeat(100_000)}a = 1 }`, ':2: more than the limit of 2048 dots in a line'],
  [`# ${'x'.repeat(17 << 20)}`, ': the file is larger than the limit of 16 MiB'],
];

test('each mistake is named with its file and line', (t) => {
  const folder = sandbox(t);
  for (const [text, message] of mistakes) {
    folder.write(MANIFEST, text);
    const { stderr } = folder.run(['run'], { status: 2 });
    assert.ok(stderr.startsWith(`benchgate: ${MANIFEST}${message}`), `expected ${message}\ngot ${stderr}`);
  }
});

test('a missing manifest points to init', (t) => {
  assert.match(sandbox(t).run(['run'], { status: 2 }).stderr, /no manifest at benchmarks\/manifest.toml; 'benchgate init'/);
});

test('a byte order mark, CRLF and a decimal-comma locale change nothing', (t) => {
  const folder = sandbox(t);
  const text = `# ${'.'.repeat(300)}\n[[benchmark]]\nname = "größe"\nthreshold = "2.5%"\ntimeout = 60.5\ncommand = """\ntrue\ntrue\n"""\nsetup = '''\ntrue\ntrue'''\n`;
  const essence = (run) => run.benchmarks.map(({ name, threshold, line, fingerprint }) => ({ name, threshold, line, fingerprint }));
  const clean = essence(measure(folder, text));
  assert.deepEqual([clean[0].name, clean[0].threshold, clean[0].line], ['größe', 0.025, 2]);
  assert.deepEqual(essence(measure(folder, `\uFEFF${text.replaceAll('\n', '\r\n')}`, { env: { LC_ALL: 'de_DE.UTF-8' } })), clean);
});

test('braces that belong to the shell, awk or git are left alone', (t) => {
  const folder = sandbox(t);
  measure(folder, `[[benchmark]]\nname = "a"\nenv = { input = 7 }\ncommand = """echo \${input} HEAD@{u} {} | awk '{print}' > log"""`);
  assert.equal(folder.read('log'), '7 HEAD@{u} {}\n');
});

test('--manifest finds inputs beside the manifest, while commands start in the root', (t) => {
  const folder = sandbox(t);
  folder.write('elsewhere/in.txt', 'found');
  folder.write('elsewhere/m.toml', '[[benchmark]]\nname = "a"\npath = "in.txt"\ncommand = "cp {input} copy"');
  assert.deepEqual(names(folder.run(['run', '--manifest', 'elsewhere/m.toml', '--format=json'], { status: 0 }).json), ['a']);
  assert.equal(folder.read('copy'), 'found');
});
