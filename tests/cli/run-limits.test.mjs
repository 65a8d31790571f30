// Benchmarks that misbehave must neither hang benchgate nor outlive it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';

import { MANIFEST, eventually, measure, names, toml } from '../support/corpus.mjs';
import { sandbox } from '../support/sandbox.mjs';

const ONCE = { iterations: 1, warmup: 0 };
const ON_LINUX = { skip: process.platform !== 'linux' };

/** Leaves a stubborn child and a daemon in a session of its own; the file `pids` lists them. */
const SPAWNER = `
trap '' TERM INT HUP
touch "$TMPDIR/litter"
sleep 600 & echo $! $$ >> pids
(setsid sh -c 'echo $$ >> pids; touch daemon; exec sleep 600' &)
until [ -e daemon ]; do sleep 0.01; done
touch ready
[ "$1" = leave ] || sleep 600
`;

function survivors(folder) {
  const pids = folder.read('pids').trim().split(/\s+/);
  return pids.filter((pid) => fs.existsSync(`/proc/${pid}`));
}

function withSpawner(t, manifest) {
  const folder = sandbox(t);
  folder.write('spawner.sh', SPAWNER);
  folder.write(MANIFEST, manifest);
  return folder;
}

test('a timeout ends a benchmark that ignores SIGTERM, and the others still run', ON_LINUX, (t) => {
  const manifest = toml(ONCE, { name: 'stuck', command: 'sh spawner.sh', timeout: '2s' }, { name: 'fine', command: 'true' });
  const folder = withSpawner(t, manifest);
  const run = measure(folder, manifest, { status: 2 });
  assert.deepEqual([names(run), run.failures[0].cause], [['fine'], 'timed out after 2.00 s']);
  assert.deepEqual(survivors(folder), []);
  assert.deepEqual(fs.readdirSync(folder.env.TMPDIR), []);
});

test('a stopped benchmark times out too', (t) => {
  const run = measure(sandbox(t), toml(ONCE, { name: 'a', command: 'kill -STOP $$', timeout: 0.1 }), { status: 2 });
  assert.match(run.failures[0].cause, /timed out/);
});

for (const key of ['command', 'build', 'prepare']) {
  test(`daemons of a ${key} are gone before the next benchmark starts`, ON_LINUX, (t) => {
    const spawn = { [key]: 'sh spawner.sh leave' };
    const manifest = toml({ ...ONCE, ...(key === 'build' && spawn) },
      { name: 'forks', command: 'true', ...(key !== 'build' && spawn) },
      { name: 'looks', command: 'for pid in $(cat pids); do test ! -e /proc/$pid || exit 1; done' });
    const folder = withSpawner(t, manifest);
    assert.deepEqual(names(measure(folder, manifest)), ['forks', 'looks']);
    assert.deepEqual(survivors(folder), []);
  });
}

test('a server from setup lives, and may print, until the run ends', ON_LINUX, (t) => {
  const folder = sandbox(t);
  measure(folder, toml({ iterations: 2 }, {
    name: 'client',
    setup: '(until [ -e asked ]; do sleep 0.01; done; seq 300000; touch served; exec sleep 600) & echo $! > pids',
    command: 'touch asked; until [ -e served ]; do sleep 0.01; done; kill -0 $(cat pids)',
    timeout: '60s',
  }));
  assert.deepEqual(survivors(folder), []);
});

for (const [signal, key] of [['SIGINT', 'command'], ['SIGTERM', 'build'], ['SIGHUP', 'setup']]) {
  test(`${signal} during a ${key} leaves no process, scratch file or result`, ON_LINUX, async (t) => {
    const folder = withSpawner(t, toml({ command: 'true', [key]: 'sh spawner.sh' }, { name: 'a' }));
    const running = folder.start(['run', '--benchmark-json', 'run.json']);
    await eventually(() => folder.exists('ready'), 'the benchmark starts');
    running.child.kill(signal);
    assert.equal((await running).signal, signal);
    assert.deepEqual(survivors(folder), []);
    assert.deepEqual(fs.readdirSync(folder.env.TMPDIR), []);
    assert.ok(!folder.exists('run.json'));
  });
}

test('nothing outlives kill -9 of benchgate\'s process group, and the next run tidies up', ON_LINUX, async (t) => {
  const folder = withSpawner(t, toml({}, { name: 'a', setup: 'sleep 600 & echo $! >> pids', command: 'sh spawner.sh' }));
  const running = folder.start(['run'], { detached: true });
  await eventually(() => folder.exists('ready'), 'the benchmark starts');
  process.kill(-running.child.pid, 'SIGKILL');
  await running;
  await eventually(() => survivors(folder).length === 0, 'the launchers end their children');
  measure(folder, toml(ONCE, { name: 'a', command: 'true' }));
  assert.deepEqual(fs.readdirSync(folder.env.TMPDIR), []);
});

test('a build that is interrupted gets the chance to clean up', async (t) => {
  const folder = sandbox(t);
  folder.write('make.sh', 'trap "rm half; exit" TERM; touch half; while :; do sleep 0.01; done');
  folder.write(MANIFEST, toml({ build: 'sh make.sh && true' }, { name: 'a', command: 'true' }));
  const running = folder.start(['run']);
  await eventually(() => folder.exists('half'), 'the build starts');
  running.child.kill('SIGINT');
  await running;
  assert.ok(!folder.exists('half'));
});

test('a benchmark that reads stdin finds it empty', (t) => {
  const folder = sandbox(t);
  measure(folder, toml(ONCE, { name: 'reads', command: 'cat > got' }), { input: 'meant for benchgate' });
  assert.equal(folder.read('got'), '');
});

test('a gigabyte of output is not kept', ON_LINUX, (t) => {
  const folder = sandbox(t);
  const command = 'head -c 1100M /dev/zero; cat /proc/$(cut -d" " -f4 /proc/$PPID/stat)/status > status';
  measure(folder, toml(ONCE, { name: 'flood', command, passes: 'auto' }));
  const [, name, peakKiB] = /Name:\s*(\S+)[^]*VmHWM:\s*(\d+)/.exec(folder.read('status'));
  assert.equal(name, 'benchgate');
  assert.ok(peakKiB < 500_000, peakKiB);
});

test('endless output ends at the timeout, with a short tail', (t) => {
  const run = measure(sandbox(t), toml(ONCE, { name: 'yes', command: 'yes', timeout: '300ms' }), { status: 2 });
  assert.match(run.failures[0].cause, /timed out/);
  assert.ok((run.failures[0].output ?? '').length < 100);
});

test('a benchmark that kills its parent fails alone', (t) => {
  const run = measure(sandbox(t), toml(ONCE, { name: 'rude', command: 'kill -9 $PPID' }, { name: 'fine', command: 'true' }), { status: 2 });
  assert.deepEqual(names(run), ['fine']);
  assert.match(run.failures[0].cause, /the launcher has died/);
});
