// These use the real stopwatch, so each rests on a difference that no load could hide or make.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import test from 'node:test';

import { MANIFEST } from '../support/paired.mjs';
import { repository, resultOf, sandbox } from '../support/sandbox.mjs';

const SPIN = "awk 'BEGIN { for (i = 0; i < 500000; i++) sum += i }'";
const hasValgrind = spawnSync('valgrind', ['--version']).status === 0;

const compare = (folder, args, status) => folder.run(['compare', '--format', 'json', ...args], { status });

test('each later command is judged against the first, on every metric', (t) => {
  const { json } = compare(sandbox(t), ['--threshold', '100%', '--commands', 'true', 'sleep 0.2', 'true'], 1);
  assert.equal(resultOf(json, 'sleep 0.2').status, 'regressed');
  assert.equal(resultOf(json, 'true').status, 'unchanged');
  assert.ok(resultOf(json, 'true', 'memory').baseline > 0);
  assert.ok(resultOf(json, 'true', 'cpu').baseline > 0);
});

test('an added sleep is caught, though the CPU time is the same', (t) => {
  const { json } = compare(sandbox(t), ['--commands', `${SPIN}; sleep 0`, `${SPIN}; sleep 0.3`], 1);
  assert.match(resultOf(json, `${SPIN}; sleep 0.3`).note, /solo rounds/);
});

test('when the budget ends the answer is inconclusive, with its interval', (t) => {
  const { json } = compare(sandbox(t), ['--budget', '1ms', '--commands', 'true', 'sleep 0.01'], 0);
  const result = resultOf(json, 'sleep 0.01');
  assert.equal(result.status, 'inconclusive');
  assert.ok(result.interval[0] < result.change);
});

test('commands that write a file take turns, each going first equally often', (t) => {
  const folder = sandbox(t);
  const logged = (side) => `printf ${side} >> log; ${SPIN}; printf ${side} >> log`;
  compare(folder, ['--threshold', '500%', '--commands', logged('a'), logged('b')], 0);
  const turns = folder.read('log');
  assert.match(turns, /^(aaaabbbb|bbbbaaaa)(aabb|bbaa){5,}$/);
  const firsts = turns[0] + turns.slice(8).replace(/(.).../g, '$1');
  assert.equal([...firsts.slice(0, 6)].sort().join(''), 'aaabbb');
});

test('sides that fail when run together still get an answer, and exclusive ones never meet', (t) => {
  const command = `mkdir $HOME/lock || { touch $HOME/met; exit 1; }; ${SPIN}; rmdir $HOME/lock`;
  const entry = `[[benchmark]]\nname = "locked"\nthreshold = "500%"\ncommand = """${command}"""\n`;
  const repo = repository(t, { [MANIFEST]: `${entry}exclusive = true\n` });
  assert.equal(resultOf(compare(repo, [], 0).json, 'locked').status, 'unchanged');
  assert.ok(!repo.exists('../home/met'));
  repo.write(MANIFEST, entry);
  assert.equal(resultOf(compare(repo, [], 0).json, 'locked').status, 'unchanged');
});

test('size, runtime and the passes behind a change are reported', (t) => {
  const compiler = (sema, pause) =>
    `sleep ${pause}; echo 'sleep ${pause}' > $1\n` +
    `echo '{"passes":[{"name":"parse","duration_ms":5},{"name":"sema","duration_ms":${sema}}],"total_ms":${sema + 5}}'\n`;
  const entry = '[[benchmark]]\nname = "unit"\ncommand = "sh cc.sh {output}"\nrun = "sh {output}"\npasses = "gruel"\n';
  const repo = repository(t, { [MANIFEST]: entry, 'cc.sh': compiler(5, 0) });
  repo.write('cc.sh', compiler(205, 0.2));
  const { json } = compare(repo, [], 1);
  for (const metric of ['time', 'size', 'runtime']) assert.equal(resultOf(json, 'unit', metric).status, 'regressed');
  assert.deepEqual(resultOf(json, 'unit').passes, [{ name: 'sema', change_ms: 200 }]);
});

test('instructions show one percent', { skip: !hasValgrind }, (t) => {
  const [baseline, candidate] = [100000, 101000].map((count) => `awk 'BEGIN { for (i = 0; i < ${count}; i++) sum += i }'`);
  const { json } = compare(sandbox(t), ['--instructions', '--budget', '1ms', '--commands', baseline, candidate], 1);
  assert.equal(resultOf(json, candidate, 'instructions').status, 'regressed');
});

test('a command that fails, on either side, is an error that names it', (t) => {
  const folder = sandbox(t);
  assert.equal(compare(folder, ['--commands', 'false', 'true'], 2).json.failures[0].name, 'false');
  assert.equal(compare(folder, ['--commands', 'true', 'false'], 2).json.failures[0].name, 'false');
  assert.match(compare(folder, ['--commands', 'true'], 2).stderr, /at least one more/);
});
