// False alarms and catches on a history that re-measured unchanged commits, such as those on the
// perf branch of github.com/ysimonson/gruel. It reproduces the tables in docs/statistics.md:
//
//   node scorecard.mjs BENCHGATE HISTORY.json [--benchmarks N] [--runs N] [--every N]
//
// A trial is a run of the same commit as the run before it, judged under a new commit id against
// the runs before it, and then again with a slowdown multiplied in. Only times are judged.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';

const FIRST_TRIAL = 31;
const CASES = [['none', 0], ['one', 5], ['one', 10], ['one', 20], ['one', 50], ['half', 10], ['all', 10], ['all', 20]];

/** @typedef {{name: string, iterations: number, total_ms: {mean: number, std: number}}} Timing */

/**
 * @param {Record<string, any>} entry in Gruel's layout
 * @returns {Timing}
 */
function timingOf(entry) {
  const [mean, std, iterations] =
    'hot_ms' in entry ? [entry.hot_ms, entry.hot_std_ms, entry.hot_iterations] : [entry.mean_ms, entry.std_ms, entry.iterations];
  return { name: entry.name, iterations, total_ms: { mean, std } };
}

/**
 * @param {Timing} timing
 * @param {number} percent
 * @returns {Timing}
 */
function slowed(timing, percent) {
  const factor = 1 + percent / 100;
  return { ...timing, total_ms: { mean: timing.total_ms.mean * factor, std: timing.total_ms.std * factor } };
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { benchmarks: { type: 'string' }, runs: { type: 'string' }, every: { type: 'string' } },
});
const [benchgate, historyPath] = positionals.map((name) => path.resolve(name));
const { runs } = JSON.parse(fs.readFileSync(historyPath, 'utf8'));
const total = runs[0].benchmarks.length;
const count = Number(values.benchmarks ?? total);
const trials = [...runs.keys()]
  .filter((index) => index >= FIRST_TRIAL && runs[index].commit === runs[index - 1].commit)
  .filter((_, position) => position % Number(values.every ?? 1) === 0);

/**
 * A smaller suite is another choice of benchmarks in each trial.
 * @param {number} index
 * @param {number} trial
 * @returns {Timing[]}
 */
function timingsOf(index, trial) {
  const columns = Array.from({ length: count }, (_, column) => (count < total ? (column * 5 + trial * 3) % total : column));
  return columns.map((column) => timingOf(runs[index].benchmarks[column]));
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'scorecard-'));
const alarms = CASES.map(() => 0);
for (const trial of trials) {
  const past = [...runs.keys()].slice(Math.max(0, trial - Number(values.runs ?? 100)), trial);
  const documents = past.map((index) => ({ version: 1, commit: String(index), benchmarks: timingsOf(index, trial) }));
  fs.writeFileSync(path.join(folder, 'history.json'), JSON.stringify({ version: 1, runs: documents }));
  const timings = timingsOf(trial, trial);
  CASES.forEach(([where, percent], row) => {
    const period = where === 'one' ? count : where === 'half' ? 2 : 1;
    const benchmarks = timings.map((timing, column) => slowed(timing, column % period === trial % period ? Number(percent) : 0));
    const input = JSON.stringify({ version: 1, benchmarks });
    const done = spawnSync(benchgate, ['check', '--history', 'history.json', '--format', 'json', '-'], { cwd: folder, input, encoding: 'utf8' });
    if (done.status !== 0 && done.status !== 1) throw new Error(done.stderr);
    /** @type {{name: string, status: string}[]} */
    const results = JSON.parse(done.stdout).results;
    const blamed = results.filter((result) => result.status === 'regressed').map((result) => result.name);
    // To catch one benchmark is to name it, and at most one other.
    const caught = where === 'one' ? blamed.includes(timings[trial % count].name) && blamed.length <= 2 : blamed.length > 0;
    alarms[row] += Number(caught);
  });
}
fs.rmSync(folder, { recursive: true });
CASES.forEach(([where, percent], row) =>
  console.log(`${where} +${percent}%: ${((100 * alarms[row]) / trials.length).toFixed(1)}% of ${trials.length}`),
);
