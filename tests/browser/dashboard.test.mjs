// The dashboard in headless Chromium. Every test also fails on a console error or an outside request.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchBrowser } from '../support/browser.mjs';
import {
  HOSTILE, REPOSITORY, buildSite, commitOf, eventfulHistory, historyOf, hostileHistory, shortOf, timed,
} from '../support/site.mjs';

const browser = await launchBrowser();
after(() => browser.close());

/** Opens `path` under the address `base`. */
async function openAt(t, base, path, options) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
  const faults = [];
  page.setDefaultTimeout(120_000);
  page.on('console', (message) => faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('request', (request) => request.url().startsWith(base) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(base + path);
  return page;
}

function open(t, history, fragment = '', options = {}) {
  return openAt(t, `${pathToFileURL(buildSite(t, history).dir)}/`, `index.html${fragment}`, options);
}

const namesInTable = (page) => page.locator('.metric tbody th:visible').allTextContents();
const fragmentOf = (page) => page.evaluate(() => location.hash);
const chartsOf = (page) => page.$$eval('canvas', (canvases) => canvases.map((canvas) => {
  const { labels, datasets } = window.Chart.getChart(canvas).data;
  const title = canvas.closest('figure').querySelector('figcaption').firstChild.data;
  return { title, labels, lines: datasets.map(({ label }) => label) };
}));

/** Where a column of the first chart is in the window. */
function pointOf(page, column) {
  return page.$eval('canvas', (canvas, index) => {
    const { left, top, height } = canvas.getBoundingClientRect();
    return [left + window.Chart.getChart(canvas).scales.x.getPixelForValue(index), top + height / 2];
  }, column);
}

test('the first screen says what is slower, and since which commit', async (t) => {
  const page = await open(t, eventfulHistory());
  assert.equal(await page.textContent('.headline'), '1 benchmark regressed');
  assert.match(await page.textContent('#regressions li'), /^parse@O3 time \+(29|30)\.\d%.*Change number 50/);
  assert.equal(await page.getAttribute('#regressions .commit', 'href'), `${REPOSITORY}/compare/${commitOf(49)}...${commitOf(50)}`);
  assert.match(await page.textContent('#drift li'), /^index time \+\d+\.\d% over/);
  assert.match(await page.textContent('#verdict'), /Change number 59/);
  assert.deepEqual((await namesInTable(page)).slice(0, 2), ['parse@O3', 'index']);
  assert.match(await page.locator('tbody tr', { hasText: 'parse@O0' }).first().innerText(), /ms\s+[-+]?0\.\d%\s+\d+\.\d%\s+unchanged/);
  assert.equal(await page.locator('.warning-row .change').textContent(), await page.textContent('#drift strong'));
  assert.ok((await page.locator('.metric tbody tr:visible').last().boundingBox()).y < 900);
});

test('filter, sort and metric are kept in the URL', async (t) => {
  const page = await open(t, eventfulHistory());
  await page.getByRole('button', { name: 'Latest', exact: true }).click();
  assert.deepEqual((await namesInTable(page)).slice(0, 3), ['index', 'parse@O3', 'parse@O0']);
  await page.getByRole('button', { name: 'Latest', exact: true }).click();
  await page.fill('#filter', 'LIN');
  assert.deepEqual(await namesInTable(page), ['lint', 'link']);
  await page.fill('#filter', 'par o');
  await page.selectOption('#metric', 'memory');
  assert.equal(await fragmentOf(page), '#metric=memory&filter=par+o&sort=latest');

  await page.reload();
  assert.deepEqual(await page.locator('td.latest:visible').allTextContents(), ['100 MiB', '200 MiB']);
  assert.equal(await page.inputValue('#filter'), 'par o');
});

test('a deep link opens every metric of a benchmark over a range', async (t) => {
  const page = await open(t, eventfulHistory(), `#benchmark=parse@O3&metric=memory&from=${shortOf(48)}&to=${commitOf(51)}`);
  const charts = await chartsOf(page);
  assert.deepEqual(charts.map(({ title }) => title), ['memory', 'Time per pass', 'time']);
  assert.deepEqual(charts[0].labels, [48, 49, 50, 51].map(shortOf));
  assert.equal(await page.getAttribute('.hint a', 'href'), `${REPOSITORY}/compare/${commitOf(48)}...${commitOf(51)}`);
});

test('a link to what is no longer there says so, and shows the suite', async (t) => {
  const page = await open(t, eventfulHistory(), '#benchmark=gone&metric=none&from=ffff&sort=%22');
  assert.match(await page.textContent('#panel .warning'), /no benchmark named “gone”/);
  assert.deepEqual((await chartsOf(page)).map(({ title, labels }) => [title, labels.length]), [['Total time', 60], ['Time per pass', 60]]);
});

test('hovering tells of a run, and clicking links to its commits', async (t) => {
  const page = await open(t, eventfulHistory(), '#benchmark=link');
  await page.mouse.move(...await pointOf(page, 20));
  const tooltip = await page.waitForFunction(() => {
    const { title, body, footer } = window.Chart.getChart(document.querySelector('canvas')).tooltip;
    return title && [...title, ...body[0].lines, ...footer].join('\n');
  });
  assert.match(await tooltip.jsonValue(), /2026-01-21.*\nChange number 20\n(49|50)[.\d]* ms.*\nAccepted: checks every symbol now/);

  await page.mouse.click(...await pointOf(page, 20));
  assert.deepEqual(await page.$$eval('.readout a', (links) => links.map(({ href }) => href)),
    [`${REPOSITORY}/commit/${commitOf(20)}`, `${REPOSITORY}/compare/${commitOf(19)}...${commitOf(20)}`]);
});

test('each kind of event is marked', async (t) => {
  const page = await open(t, eventfulHistory());
  const legendOf = async (name) => {
    await page.locator('.metric').getByRole('link', { name, exact: true }).click();
    return page.locator('.legend').first().locator('li').evaluateAll((items) => items.map((item) => item.lastChild.data));
  };
  assert.deepEqual(await legendOf('parse@O3'), ['Baseline band', 'Failed', 'Change point', 'CPU changed']);
  assert.deepEqual(await legendOf('startup'), ['Baseline band', 'Could not measure', 'CPU changed']);
  assert.deepEqual(await legendOf('link'), ['Baseline band', 'Accepted', 'Change point', 'CPU changed']);
  assert.match(await page.textContent('.events'), /Accepted: checks every symbol now \(Test Author\)/);
});

test('dragging zooms, benchmarks overlay, and Back undoes each', async (t) => {
  const page = await open(t, eventfulHistory(), '#benchmark=parse@O0');
  await page.mouse.move(...await pointOf(page, 30));
  await page.mouse.down();
  await page.mouse.move(...await pointOf(page, 10));
  await page.mouse.up();
  await page.getByRole('button', { name: 'Overlay O3' }).click();
  await page.getByRole('checkbox', { name: 'Overlay link' }).check();
  assert.equal(await fragmentOf(page), `#benchmark=parse@O0&benchmark=parse@O3&benchmark=link&from=${shortOf(10)}&to=${shortOf(30)}`);
  const [overlay] = await chartsOf(page);
  assert.deepEqual([overlay.lines, overlay.labels.length], [['parse@O0', 'parse@O3', 'link'], 21]);

  await page.evaluate(() => new Promise((resolve) => {
    addEventListener('hashchange', () => resolve());
    history.go(-3);
  }));
  const [single] = await chartsOf(page);
  assert.deepEqual([single.lines, single.labels.length], [['parse@O0'], 60]);
});

test('a range can end on one of several runs of a commit', async (t) => {
  const reruns = historyOf(9, (run) => ({ commit: commitOf(Math.floor(run / 3)), benchmarks: [timed('a', 1)] }));
  const page = await open(t, reruns, `#from=${shortOf(1)}&to=${shortOf(1)}`);
  assert.equal((await chartsOf(page))[0].labels.length, 3);
  await page.selectOption('#to', `${shortOf(2)}.2`);
  await page.reload();
  assert.equal((await chartsOf(page))[0].labels.length, 5);
});

test('the keyboard alone reaches a benchmark and its runs', async (t) => {
  const page = await open(t, eventfulHistory());
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (selector) => {
    for (let tabs = 0; tabs < 40 && await page.locator(`${selector}:focus`).count() === 0; tabs++) await press('Tab');
  };
  await tabTo('.benchmark');
  await press('Enter');
  await tabTo('#skip');
  await press('Enter');
  await tabTo('canvas');
  await press('End', 'ArrowLeft');
  assert.match(await page.textContent('.readout'), /Change number 58.* (259|260)[.\d]* ms \(baseline (199|200)/);
});

test('it works from a server under any prefix, and choices follow to another testbed', async (t) => {
  const site = buildSite(t, historyOf(4, (run) => ({ testbed: run % 2 ? 'mac' : 'linux', benchmarks: [timed('a', run + 1)] })));
  const prefix = '/some/project/performance/';
  const server = http.createServer(({ url }, response) => {
    response.end(fs.readFileSync(site.path(url.slice(prefix.length) || 'index.html')));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  t.after(() => server.close().closeAllConnections());

  const page = await openAt(t, `http://127.0.0.1:${server.address().port}${prefix}`, '#benchmark=a');
  await page.getByRole('link', { name: 'mac' }).click();
  await page.waitForURL('**/testbeds/mac/index.html#benchmark=a');
  assert.deepEqual(await chartsOf(page), [{ title: 'time', labels: [shortOf(1), shortOf(3)], lines: ['a'] }]);
});

test('without JavaScript the tables and static charts are there', async (t) => {
  const page = await open(t, eventfulHistory(), '', { javaScriptEnabled: false });
  assert.equal((await namesInTable(page)).length, 8);
  assert.deepEqual(await page.$$eval('img', (images) => images.map((image) => image.naturalWidth)), [560, 560]);
  assert.equal(await page.locator('input:visible, select:visible, button:visible').count(), 0);
  assert.match(await page.textContent('#runs'), /Accepted: link: checks every symbol now/);
});

test('it fits a phone, and follows the colour scheme', async (t) => {
  const history = eventfulHistory();
  history.runs[59].benchmarks.push(timed('long'.repeat(50), 1));
  const page = await open(t, history, '#benchmark=parse@O3', { viewport: { width: 340, height: 640 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.waitForFunction(() => window.Chart.getChart(document.querySelector('canvas')).data.datasets[0].borderColor === '#3d97d8');
});

test('hostile names and subjects stay text', async (t) => {
  const page = await open(t, hostileHistory());
  await page.locator('.metric .benchmark').first().click();
  await page.locator('canvas').first().press('End');
  assert.equal(await page.textContent('#panel h2'), HOSTILE);
  assert.ok((await page.textContent('.readout')).includes(HOSTILE));
  await page.selectOption('#metric', { index: 1 });
  assert.equal((await chartsOf(page))[0].title, HOSTILE);
  assert.equal(await page.locator('td.latest:visible').textContent(), `11 ${HOSTILE}`);
  assert.deepEqual(await page.evaluate(() => [window.attacked, document.images.length]), [undefined, 0]);
});

test('no runs, one run, and runs without times all draw', async (t) => {
  assert.equal(await (await open(t, historyOf(0))).textContent('.headline'), 'No runs yet');
  assert.equal((await chartsOf(await open(t, historyOf(1, () => [timed('a', 1)]), '#benchmark=a')))[0].labels.length, 1);
  assert.deepEqual(await chartsOf(await open(t, historyOf(1, () => []))), []);
  const rates = historyOf(2, () => [{ name: 'a', metrics: { rate: { unit: 'ops/s', better: 'higher', mean: 5 } } }]);
  assert.equal(await (await open(t, rates, '#benchmark=a')).textContent('figcaption'), 'rate higher is better');
});

test('a large suite shows its first rows, and filters them all', async (t) => {
  const page = await open(t, historyOf(2, () => Array.from({ length: 250 }, (_, n) => timed(`case ${n}`, 1))));
  assert.equal((await namesInTable(page)).length, 200);
  await page.click('#show-all');
  assert.equal((await namesInTable(page)).length, 250);
  await page.fill('#filter', '249');
  assert.deepEqual(await namesInTable(page), ['case 249']);
});

/** Runs in the browser: an XML error, or the texts that leave the image or touch another. */
function faultsOfSvg() {
  const broken = document.querySelector('parsererror');
  if (broken) return [broken.textContent];
  const frame = document.documentElement.getBoundingClientRect();
  const texts = [...document.querySelectorAll('text:not(.mark)')].map((text) => [text.textContent, text.getBoundingClientRect()]);
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const outside = (box) => box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom;
  return texts.filter(([, box]) => outside(box) || texts.some(([, other]) => overlap(box, other))).map(([text]) => text);
}

test('each SVG is well-formed XML, with no text outside it or on other text', async (t) => {
  const passes = Object.fromEntries([...'abcdefghijkl'].map((letter, n) => [letter.repeat(1 + 5 * n), { mean_ms: 1 + n }]));
  const histories = [eventfulHistory(), hostileHistory(), historyOf(0), historyOf(100, () => [timed('a', 80, { passes })])];
  const page = await openAt(t, '', 'about:blank');
  for (const site of histories.map((history) => buildSite(t, history))) {
    for (const name of ['timeline.svg', 'breakdown.svg', 'badge.svg']) {
      await page.goto(pathToFileURL(site.path(name)).href);
      assert.deepEqual(await page.evaluate(faultsOfSvg), [], name);
    }
  }
});

test('a total that borrows a value is not drawn as a measured point', async (t) => {
  const page = await open(t, historyOf(3, (run) => [timed('a', 10), ...(run === 1 ? [] : [timed('b', 20)])]));
  const radii = await page.$eval('canvas', (canvas) => window.Chart.getChart(canvas).getDatasetMeta(0).data.map(({ options }) => options.radius));
  assert.deepEqual(radii, [3, 0, 3]);
});
