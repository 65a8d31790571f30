// Times benchgate's commands beside the least that any tool could do (yardstick.c):
//
//   cmake --build build --target benchgate yardstick
//   node benchmarks/tools/speed.mjs [--history FILE] [SECTION...]
//
// The sections are run, file, branch and past. `--history` replaces the generated file.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import process from 'node:process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

import { syntheticHistory, syntheticRun } from './synthetic-history.mjs';

const RUNS = 100;
const build = fileURLToPath(new URL('../../build/', import.meta.url));
const benchgate = `${build}benchgate`;
const yardstick = `${build}yardstick`;
const { values: options, positionals } = parseArgs({ options: { history: { type: 'string' } }, allowPositionals: true });
const givenHistory = options.history && fs.readFileSync(options.history, 'utf8');

/** @param {string[]} argv @param {string} [input] */
const run = ([program, ...args], input) => execFileSync(program, args, { input, stdio: 'pipe', encoding: 'utf8' }).trim();

/** @param {string[]} argv */
function seconds([program, ...args]) {
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  if (status !== 0 && !(status === 1 && program === benchgate)) throw new Error(`${args.join(' ')}: ${stderr}`);
  return (performance.now() - start) / 1000;
}

/** @param {string[]} argv */
function peakMegabytes(argv) {
  spawnSync('/usr/bin/time', ['-qf', '%M', '-o', 'peak', ...argv], { stdio: 'ignore' });
  return (Number(fs.readFileSync('peak', 'utf8')) * 1024) / 1e6;
}

/** @param {number[]} numbers */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * Runs the commands in turn, and prints each one's median time and its ratio to the first's.
 * @param {string} title
 * @param {number} rounds
 * @param {Record<string, string[]>} commands
 */
function race(title, rounds, commands) {
  const laps = Array.from({ length: rounds }, () => Object.values(commands).map(seconds));
  console.log(`\n${title}`);
  Object.entries(commands).forEach(([name, argv], i) => {
    const time = `${(1000 * median(laps.map((lap) => lap[i]))).toFixed(0)} ms`;
    const ratio = `${median(laps.map((lap) => lap[i] / lap[0])).toFixed(2)}x`;
    console.log(name.padEnd(28), time.padStart(10), ratio.padStart(8), `${peakMegabytes(argv).toFixed(0)} MB`.padStart(9));
  });
}

/** Makes the current folder a new repository whose perf branch holds RUNS runs. @param {number} benchmarks */
function enterRecordedRepository(benchmarks) {
  process.chdir(fs.mkdtempSync(path.join(scratch, 'repository-')));
  run(['git', 'init', '--quiet', '--initial-branch=main']);
  run(['git', '-c', 'user.name=Speed', '-c', 'user.email=speed@example.com', 'commit', '--quiet', '--allow-empty', '-m', 'Start']);
  const files = Array.from({ length: RUNS }, (_, i) => `${i}.json`);
  files.forEach((file, i) => fs.writeFileSync(file, JSON.stringify(syntheticRun(benchmarks, i))));
  // In batches, since ten thousand benchmarks in one file would pass the size limit.
  for (let first = 0; first < RUNS; first += RUNS / 4) {
    const batch = files.slice(first, first + RUNS / 4).map((file) => fs.readFileSync(file, 'utf8'));
    fs.writeFileSync('batch.json', `{"version":1,"runs":[${batch.join()}]}`);
    run([benchgate, 'history', 'import', 'batch.json']);
  }
  fs.writeFileSync('next.json', JSON.stringify(syntheticRun(benchmarks, RUNS)));
  return files;
}

/** A bare remote whose perf branch has the current one's files on top of `count` commits. @param {number} count */
function remoteWithPast(count) {
  const commits = Array.from({ length: count }, (_, i) =>
    `commit refs/heads/past\ncommitter Speed <speed@example.com> ${i} +0000\ndata 0\nM 644 inline old.json\ndata <<END\n${i}\nEND\n`);
  const tip = `commit refs/heads/past\ncommitter Speed <speed@example.com> ${count} +0000\ndata 0\nM 040000 ${run(['git', 'rev-parse', 'perf^{tree}'])} ""\n`;
  run(['git', 'fast-import', '--quiet', '--force'], commits.join('') + tip);
  const remote = path.resolve(`remote-${count}.git`);
  run(['git', 'init', '--quiet', '--bare', '--initial-branch=main', remote]);
  run(['git', 'push', '--quiet', remote, 'main', 'past:perf']);
  run(['git', 'branch', '--quiet', '-D', 'past']);
  return remote;
}

/** @type {Record<string, () => void>} */
const sections = {
  run() {
    fs.writeFileSync('true.toml', '[[benchmark]]\nname = "true"\ncommand = "/bin/true"\niterations = 2000\n');
    race('2,000 samples of true', 9, {
      'vfork, exec and wait': [yardstick, 'spawn', '2000', '/bin/true'],
      'benchgate run': [benchgate, 'run', '--manifest', 'true.toml'],
      'hyperfine -N': ['hyperfine', '-N', '--runs', '2000', '/bin/true'],
    });
  },
  file() {
    const text = givenHistory ?? JSON.stringify(syntheticHistory(16, RUNS));
    fs.writeFileSync('history.json', text);
    fs.writeFileSync('next.json', JSON.stringify(JSON.parse(text).runs.at(-1)));
    race('A history file', 21, {
      'parsing it with jansson': [yardstick, 'parse', 'history.json'],
      check: [benchgate, 'check', '--history', 'history.json', 'next.json'],
      site: [benchgate, 'site', '--history', 'history.json', '-o', 'site'],
      replay: [benchgate, 'replay', '--history', 'history.json'],
      'history list': [benchgate, 'history', 'list', '--history', 'history.json'],
      'history export': [benchgate, 'history', 'export', '--history', 'history.json'],
    });
  },
  branch() {
    for (const benchmarks of [1000, 10000]) {
      const files = enterRecordedRepository(benchmarks);
      race(`${benchmarks} benchmarks x ${RUNS} runs on the perf branch`, benchmarks > 1000 ? 1 : 3, {
        'parsing them with jansson': [yardstick, 'parse', ...files],
        check: [benchgate, 'check', 'next.json'],
        ...(benchmarks > 1000 ? {} : { site: [benchgate, 'site', '-o', 'site'] }),
      });
    }
  },
  past() {
    enterRecordedRepository(16);
    const job = (/** @type {number} */ count) => ['sh', '-c',
      'rm -rf job && git clone -q --depth=1 "file://$1" job && cd job && "$0" check ../next.json; [ $? -le 1 ]', benchgate, remoteWithPast(count)];
    race('A depth-1 clone and check', 11, { 'no earlier commits': job(0), '10,000 earlier commits': job(10000) });
  },
};

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'benchgate-speed-'));
try {
  for (const name of positionals.length ? positionals : Object.keys(sections)) {
    process.chdir(scratch);
    sections[name]();
  }
} finally {
  fs.rmSync(scratch, { recursive: true });
}
