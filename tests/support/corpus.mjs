// Helpers for tests of `run` and the manifest.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

export const MANIFEST = 'benchmarks/manifest.toml';

/** TOML for `[config]` and `[[benchmark]]`s; an object within one becomes an inline table. */
export function toml(config, ...benchmarks) {
  const isTable = (value) => typeof value === 'object' && !Array.isArray(value);
  const pairs = (table) => Object.entries(table).map(([key, value]) =>
    `${key} = ${isTable(value) ? `{ ${pairs(value).join(', ')} }` : JSON.stringify(value)}`);
  return ['[config]', ...pairs(config), ...benchmarks.flatMap((entry) => ['[[benchmark]]', ...pairs(entry)]), ''].join('\n');
}

/** Writes the manifest, runs it, and returns the run's JSON. */
export function measure(folder, manifest, { args = [], status = 0, ...options } = {}) {
  folder.write(MANIFEST, manifest);
  return folder.run(['run', '--format', 'json', ...args], { status, ...options }).json;
}

export const names = (run) => run.benchmarks.map((benchmark) => benchmark.name);

/** Waits until `condition()` holds; only a real fault takes as long as the limit. */
export async function eventually(condition, what) {
  for (const limit = Date.now() + 60_000; !condition(); await sleep(20)) assert.ok(Date.now() < limit, what);
}
