// Makes a small repository in which every benchgate command has real work to do:
//
//   node workload.mjs BENCHGATE FOLDER BENCHMARKS
//
// It has a history of 100 runs, as history.json and on its perf branch; the next run and its
// verdict; and eight commits whose harness prints a slowdown from the sixth on.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import process from 'node:process';

import { syntheticHistory, syntheticRun } from './synthetic-history.mjs';

const RUNS = 100;
const COMMITS = 8;
const FIRST_SLOW_COMMIT = 5;
const benchgate = path.resolve(process.argv[2]);
const benchmarks = Number(process.argv[4]);

/** @param {string} program @param {string[]} args */
function run(program, ...args) {
  const { status } = spawnSync(program, args, { stdio: 'inherit' });
  if (status !== 0 && !(status === 1 && program === benchgate)) process.exit(2);
}

fs.mkdirSync(path.join(process.argv[3], 'benchmarks'), { recursive: true });
process.chdir(process.argv[3]);
run('git', 'init', '--quiet', '--initial-branch=main');
fs.writeFileSync('benchmarks/manifest.toml', '[[benchmark]]\nname = "harness"\ncommand = "cat times.txt"\nresults = "-"\n');
for (let commit = 0; commit < COMMITS; commit++) {
  fs.writeFileSync('times.txt', `BenchmarkParse 1000 ${commit < FIRST_SLOW_COMMIT ? 100 : 150} ns/op\n`);
  run('git', 'add', '--all');
  run('git', '-c', 'user.name=Workload', '-c', 'user.email=workload@example.com', 'commit', '--quiet', '--allow-empty', '-m', `Change ${commit}`);
}

fs.writeFileSync('history.json', JSON.stringify(syntheticHistory(benchmarks, RUNS)));
fs.writeFileSync('first.json', JSON.stringify(syntheticRun(benchmarks, 0)));
fs.writeFileSync('next.json', JSON.stringify(syntheticRun(benchmarks, RUNS)));
fs.writeFileSync('true.toml', '[[benchmark]]\nname = "true"\ncommand = "true"\n');
run(benchgate, 'history', 'import', 'history.json');
run(benchgate, 'check', '--save', 'verdict.json', 'next.json');
