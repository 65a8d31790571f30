// Prints a made-up history.json, the same every time, for timing benchgate itself:
//
//   node synthetic-history.mjs BENCHMARKS RUNS [FIRST_RUN] > history.json
//
// Each run has a runner speed, each sample some noise, and every 50th benchmark a step halfway.
import { createHash } from 'node:crypto';
import process from 'node:process';
import { fileURLToPath } from 'node:url';

const SAMPLES = 5;
const STEP_AT_RUN = 50;
const PASS_SHARES = { parse: 0.2, sema: 0.15, optimise: 0.35, codegen: 0.2, link: 0.1 };

/**
 * Roughly normal noise with deviation 1, from the Park-Miller generator.
 * @param {number} seed
 * @returns {() => number}
 */
function noiseSource(seed) {
  let state = ((seed + 1) * 2654435761) % 2147483647;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  return () => 2 * (uniform() + uniform() + uniform() - 1.5);
}

/** @param {number} value */
const rounded = (value) => Math.round(value * 1000) / 1000;

/**
 * @param {number} index
 * @param {number} level the benchmark's true time in this run, in ms
 * @param {() => number} noise
 */
function benchmark(index, level, noise) {
  const times = Array.from({ length: SAMPLES }, () => rounded(level * (1 + 0.005 * noise())));
  const mean = times.reduce((sum, time) => sum + time) / SAMPLES;
  const passes = Object.entries(PASS_SHARES).map(([name, share]) => [name, { mean_ms: rounded(mean * share) }]);
  return {
    name: `case_${index >> 1}@O${index % 2 ? 3 : 0}`,
    iterations: SAMPLES,
    total_ms: { mean: rounded(mean), std: rounded(level * 0.005) },
    passes: Object.fromEntries(passes),
    harness: 'benchgate',
    metrics: {
      time: { unit: 'ms', samples: times },
      cpu: { unit: 'ms', samples: times.map((time) => rounded(time * 0.98)) },
      memory: { unit: 'bytes', samples: times.map(() => 4096 * Math.round(8000 + index + 10 * noise())) },
      size: { unit: 'bytes', samples: times.map(() => 16000 + 8 * index) },
    },
  };
}

/**
 * @param {number} benchmarks
 * @param {number} number the run's place in the history, from 0
 */
export function syntheticRun(benchmarks, number) {
  const noise = noiseSource(number);
  const speed = 1 + 0.03 * noise();
  return {
    version: 1,
    timestamp: new Date(Date.UTC(2026, 0, 1, number)).toISOString().replace('.000', ''),
    commit: createHash('sha1').update(String(number)).digest('hex'),
    subject: `Change ${number}`,
    host: { os: 'linux', arch: 'x86_64', cpu: 'Synthetic CPU' },
    benchmarks: Array.from({ length: benchmarks }, (_, index) => {
      const step = index % 50 === 7 && number >= STEP_AT_RUN ? 1.15 : 1;
      return benchmark(index, (50 + ((index * 37) % 400)) * speed * step * (1 + 0.01 * noise()), noise);
    }),
  };
}

/**
 * @param {number} benchmarks
 * @param {number} runs
 */
export function syntheticHistory(benchmarks, runs) {
  return { version: 1, runs: Array.from({ length: runs }, (_, number) => syntheticRun(benchmarks, number)) };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [benchmarks = 16, runs = 100, first = 0] = process.argv.slice(2).map(Number);
  process.stdout.write('{"version":1,"runs":[\n');
  for (let i = 0; i < runs; i++) {
    process.stdout.write(`${JSON.stringify(syntheticRun(benchmarks, first + i))}${i + 1 < runs ? ',' : ''}\n`);
  }
  process.stdout.write(']}\n');
}
