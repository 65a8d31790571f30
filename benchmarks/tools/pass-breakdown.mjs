// Prints where each benchmark of a run spends its time, as the table in benchmarks/README.md.
// Usage: benchgate run --format json | node benchmarks/tools/pass-breakdown.mjs
import fs from 'node:fs';

const SHOWN_PASSES = 4;

/**
 * @param {[string, {mean_ms: number}][]} passes
 * @param {number} count
 * @returns {string} the longest `count` of them, with their times
 */
function longest(passes, count) {
  return passes
    .sort(([, a], [, b]) => b.mean_ms - a.mean_ms)
    .slice(0, count)
    .map(([name, pass]) => `${name.replace('phase ', '')} ${Math.round(pass.mean_ms)}`)
    .join(', ');
}

console.log('| Benchmark | Total | Phases | Longest passes |\n|---|--:|---|---|');
for (const { name, total_ms: total, passes } of JSON.parse(fs.readFileSync(0, 'utf8')).benchmarks) {
  const phases = Object.entries(passes).filter(([, pass]) => !pass.parent);
  const inner = Object.entries(passes).filter(([, pass]) => pass.parent);
  if (phases.length === 0) continue;
  console.log(`| \`${name}\` | ${Math.round(total.mean)} | ${longest(phases, 2)} | ${longest(inner, SHOWN_PASSES)} |`);
}
