// The command line itself, and input or output that goes wrong.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { benchgate, repository, runDocument, sandbox } from '../support/sandbox.mjs';

function withFiles(t) {
  const folder = sandbox(t);
  folder.write('history.json', { version: 1, runs: [runDocument({ a: 1 })] });
  folder.write('run.json', runDocument({ a: 1 }));
  return folder;
}

test("every command's help has an example", (t) => {
  const folder = sandbox(t);
  const overview = folder.run(['--help'], { status: 0 }).stdout;
  const commands = [.../Commands:\n(.*?)\n\n/s.exec(overview)[1].matchAll(/^ {2}(\w+)/gm)].map((match) => match[1]);
  assert.ok(commands.length >= 10);
  for (const command of commands) {
    const help = folder.run([command, '--help'], { status: 0 }).stdout;
    assert.match(help, new RegExp(`Examples:\n.*benchgate ${command}`, 's'));
    assert.equal(folder.run(['help', command]).stdout, help);
  }
  assert.match(folder.run(['--version'], { status: 0 }).stdout, /^benchgate \d+\.\d+\.\d+\n$/);
});

test('misuse exits 2 and points the way', (t) => {
  const folder = sandbox(t);
  const cases = [
    [['chek'], /did you mean 'check'/],
    [['check', '--fromat', 'json'], /--fromat.*benchgate check --help/],
    [['check', '--format', 'yaml'], /text, markdown or json/],
    [['check', '--threshold', '5'], /not a percentage/],
    [['run', '--iterations', '0'], /whole number from 1/],
    [['run', 'stray'], /unexpected argument 'stray'/],
  ];
  for (const [args, message] of cases) assert.match(folder.run(args, { status: 2 }).stderr, message);
});

test('-C starts elsewhere, and a closed standard input changes nothing', (t) => {
  const repo = repository(t, { 'run.json': runDocument({ a: 1 }) });
  const { stdout } = repo.at('../elsewhere').exec('sh', ['-c', `'${benchgate}' -C ../work check run.json <&-`], { status: 0 });
  assert.ok(stdout.startsWith(repo.git('rev-parse', '--short=8', 'HEAD')), stdout);
});

test('a bad history is named with its place and cause', (t) => {
  const folder = withFiles(t);
  const cases = [
    ['{"runs": [\n{"benchmarks": []},\n{"benchmarks": [}]}', /bad\.json:3:17: invalid JSON/],
    ['{"runs": [\n{"benchmarks": [{"name": "a"}]}]}', /bad\.json:2: runs\[0\]: benchmarks\[0\]: 'a': it has no measurement/],
    ['{"version": 7, "runs": []}', /bad\.json: format version 7 is newer/],
    [Buffer.from('\ufeff{"runs": []}', 'utf16le'), /bad\.json:1: this is not UTF-8/],
    [`{"runs": [${'['.repeat(100_000)}`, /bad\.json:1:\d+: .*depth/],
  ];
  for (const [content, message] of cases) {
    folder.write('bad.json', content);
    assert.match(folder.run(['check', '--history', 'bad.json', 'run.json'], { status: 2 }).stderr, message);
  }
});

test('a file past the size limit is refused unread', (t) => {
  const folder = withFiles(t);
  fs.truncateSync(folder.write('huge.json', ''), 100 * 2 ** 30);
  const { stderr } = folder.run(['check', '--history', 'history.json', 'huge.json'], { status: 2 });
  assert.match(stderr, /huge\.json: the file is larger than the limit of 256 MiB/);
});

test('a full disk exits 2 and leaves the old file whole', (t) => {
  const folder = withFiles(t);
  const check = `'${benchgate}' check --history history.json run.json`;
  assert.match(folder.exec('sh', ['-c', `${check} >/dev/full`], { status: 2 }).stderr, /No space left/);

  folder.write('out/verdict.json', 'old');
  const { stderr } = folder.exec('sh', ['-c', `ulimit -f 0; ${check} --save out/verdict.json`], { status: 2 });
  assert.match(stderr, /cannot write out\/verdict\.json/);
  assert.deepEqual(fs.readdirSync(folder.path('out')), ['verdict.json']);
  assert.equal(folder.read('out/verdict.json'), 'old');
});

test('a closed pipe is an error, but the verdict is still saved', async (t) => {
  const folder = withFiles(t);
  const running = folder.start(['check', '--history', 'history.json', '--save', 'verdict.json', '-'], {
    input: folder.read('run.json'),
    status: 2,
  });
  running.child.stdout.destroy();
  assert.match((await running).stderr, /cannot write standard output/);
  assert.equal(JSON.parse(folder.read('verdict.json')).verdict, 'pass');
});
