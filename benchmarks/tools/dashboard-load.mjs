// Times the dashboard of a large history in headless Chromium, from file://:
//
//   node benchmarks/tools/dashboard-load.mjs [BENCHMARKS [RUNS]]
//
// Each step ends when its result has been painted. Exits 1 if the page is not usable in time.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { launchBrowser } from '../../tests/support/browser.mjs';
import { benchgate } from '../../tests/support/sandbox.mjs';

const TARGET_MS = 2000;
const TRIALS = 5;

/**
 * @param {string} folder
 * @param {string[]} size the numbers of benchmarks and of runs
 */
function buildSite(folder, size) {
  const history = path.join(folder, 'synthetic.json');
  const generator = fileURLToPath(new URL('synthetic-history.mjs', import.meta.url));
  execFileSync(process.execPath, [generator, ...size], { stdio: ['ignore', fs.openSync(history, 'w'), 'inherit'] });
  execFileSync(benchgate, ['site', '-o', folder, '--history', history], { stdio: 'pipe' });
  return path.join(folder, 'index.html');
}

/**
 * @param {import('playwright-core').Browser} browser
 * @param {string} file
 * @returns {Promise<Record<string, number>>} milliseconds for each step
 */
async function trial(browser, file) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  const timed = async (/** @type {() => Promise<unknown>} */ step) => {
    const start = performance.now();
    await step();
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    return performance.now() - start;
  };
  const times = {
    load: await timed(() => page.goto(pathToFileURL(file).href)),
    filter: await timed(() => page.fill('#filter', '7@O3')),
    chart: await timed(() => page.click('.shown .benchmark')),
  };
  await page.waitForSelector('figure.minor canvas');
  await page.close();
  return { ...times, all: times.load + times.filter + times.chart };
}

const [benchmarks = '1000', runs = '100'] = process.argv.slice(2);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'benchgate-dashboard-'));
const browser = await launchBrowser();
try {
  const file = buildSite(folder, [benchmarks, runs]);
  const trials = [];
  while (trials.length < TRIALS) trials.push(await trial(browser, file));

  const median = (/** @type {string} */ step) => trials.map((times) => times[step]).sort((a, b) => a - b)[TRIALS >> 1];
  console.log(`${benchmarks} benchmarks x ${runs} runs, a page of ${(fs.statSync(file).size / 1e6).toFixed(1)} MB; median of ${TRIALS}:`);
  for (const step of Object.keys(trials[0])) console.log(`  ${step.padEnd(7)}${median(step).toFixed(0).padStart(5)} ms`);
  process.exitCode = median('load') <= TARGET_MS ? 0 : 1;
} finally {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
}
