// The files that `site` writes. tests/browser/ has what needs a browser.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { repository, runDocument, sandbox } from '../support/sandbox.mjs';
import { buildSite, commitOf, eventfulHistory, historyOf, hostileHistory, shortOf, timed } from '../support/site.mjs';

const SET = ['badge.svg', 'breakdown.svg', 'history.json', 'index.html', 'timeline.svg'];

const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const filesOf = (site) => fs.readdirSync(site.dir, { recursive: true }).filter((name) => fs.statSync(site.path(name)).isFile()).sort();
const totalsOf = (site) => matches(site.read('timeline.svg'), /<circle.*?: (.*?)<\/title>/g);
const badgeOf = (site) => matches(site.read('badge.svg'), /<title>performance: (.*?)</g)[0];
const dataOf = (site, id) => JSON.parse(matches(site.read('index.html'), new RegExp(`id="${id}">(.*?)</script>`, 'g'))[0]);
const onTestbeds = (...names) => historyOf(names.length, (run) => ({ testbed: names[run], benchmarks: [timed('a', run + 1)] }));

test('writes the page, its charts and the last 100 runs', (t) => {
  const site = buildSite(t, historyOf(130, (run) => [timed('a', run + 1)]));
  assert.deepEqual(filesOf(site), [...SET, 'chart.min.js', 'dashboard.js'].sort());
  const { runs } = JSON.parse(site.read('history.json'));
  assert.deepEqual([runs.length, runs[0].commit, runs[99].commit], [100, commitOf(30), commitOf(129)]);
  assert.deepEqual(dataOf(site, 'benchmark-data-0').tracks[0].values, runs.map((run) => run.benchmarks[0].total_ms.mean));
});

test('the same input gives the same bytes, in any locale and time zone', (t) => {
  const site = buildSite(t, eventfulHistory(), []);
  const env = { LC_ALL: 'de_DE.UTF-8', TZ: 'Asia/Tokyo' };
  site.run(['site', '-o', '../again', '--history', '../history.json'], { env, status: 0 });
  for (const name of filesOf(site)) assert.equal(site.read(`../again/${name}`), site.read(name), name);
});

test('the total stays level when benchmarks come, go or skip a run, and says how', (t) => {
  const site = buildSite(t, historyOf(6, (run) => [
    timed('steady', run < 5 ? 100 : 110),
    ...(run < 2 ? [timed('retired', 5000)] : []),
    ...(run > 2 ? [timed('added', 300)] : []),
    ...(run === 1 ? [] : [timed('skips', 20)]),
  ]));
  assert.deepEqual(totalsOf(site), [...Array(5).fill('420 ms'), '430 ms']);
  assert.match(site.read('timeline.svg'), /Sum of 3 benchmarks \(1 retired, left out\); gaps take the nearest run/);
});

test('a filtered newest run does not shrink the total', (t) => {
  const site = buildSite(t, historyOf(3, (run) =>
    (run < 2 ? [timed('a', 10), timed('b', 20)] : { partial: true, benchmarks: [timed('a', 11)] })));
  assert.deepEqual(totalsOf(site), ['30.0 ms', '30.0 ms', '31.0 ms']);
});

test('a newest run that measured nothing does not take the total away', (t) => {
  const site = buildSite(t, historyOf(3, (run) => (run < 2 ? [timed('a', 10)] : [])));
  assert.deepEqual(totalsOf(site), ['10.0 ms', '10.0 ms']);
});

test('a slowdown in the last two runs is open, though no verdict was stored', (t) => {
  const site = buildSite(t, historyOf(15, (run) => [timed('a', (run < 13 ? 100 : 180) + (run % 3)), timed('b', 50), timed('c', 20)]));
  assert.equal(badgeOf(site), '1 regression');
});

test("another harness's numbers are charted, but neither joined nor compared", (t) => {
  const site = buildSite(t, historyOf(21, (run) => [run < 20 ? timed('a', 10) : timed('a', 90, { harness: 'benchgate' })]));
  const [line] = matches(site.read('timeline.svg'), /class="line" d="(.*?)"/g);
  assert.match(line, /^M[^M]+M[^ML]+$/);
  const { tracks: [time], events } = dataOf(site, 'benchmark-data-0');
  assert.deepEqual([time.values[19], time.values[20], time.baseline[20]], [10, 90, null]);
  assert.deepEqual(events, [{ run: 20, kind: 'restart', text: 'measured by another harness' }]);
  assert.equal(badgeOf(site), 'no baseline');
});

test('a pass is never stacked on its own children', (t) => {
  const passes = { whole: { mean_ms: 100 }, parse: { mean_ms: 30, parent: 'whole' }, lex: { mean_ms: 10, parent: 'parse' } };
  const site = buildSite(t, historyOf(1, () => [timed('a', 100, { passes })]));
  assert.deepEqual(dataOf(site, 'board-data').suite.passes, [
    { label: 'whole (self)', values: [70] },
    { label: 'parse (self)', values: [20] },
    { label: 'lex', values: [10] },
  ]);
});

test('passes may come and go, and the smallest share a layer', (t) => {
  const passesOf = (from) => Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`p${from + n}`, { mean_ms: from + n }]));
  const site = buildSite(t, historyOf(2, (run) => [timed('a', 100, { passes: passesOf(6 * run) })]));
  const { passes } = dataOf(site, 'board-data').suite;
  assert.deepEqual([passes.length, passes[0], passes[8]],
    [9, { label: 'p12', values: [0, 12] }, { label: 'other passes', values: [1 + 2 + 3 + 4, 0] }]);
});

test('axes have round ticks in one unit', (t) => {
  const ticksOf = (...times) =>
    matches(buildSite(t, historyOf(times.length, (run) => [timed('a', times[run])])).read('timeline.svg'), /tick end.*?>(.*?)</g);
  assert.deepEqual(ticksOf(870, 1310), ['0.8 s', '0.9 s', '1.0 s', '1.1 s', '1.2 s', '1.3 s', '1.4 s']);
  assert.deepEqual(ticksOf(0.000013, 0.000031), ['10 ns', '15 ns', '20 ns', '25 ns', '30 ns', '35 ns']);
});

test('no history, however odd, draws NaN', (t) => {
  for (const values of [[], [5], [0, 0], [1e-300, 1e-300], [1e308, 1.7e308], [-3, 4], [1e-320]]) {
    const site = buildSite(t, historyOf(values.length, (run) =>
      ['a', 'b'].map((name) => timed(name, values[run], { passes: { p: { mean_ms: Math.abs(values[run]) } } }))));
    for (const name of SET) assert.doesNotMatch(site.read(name), /\b(nan|inf)\b/i, `${name} of ${values}`);
  }
});

test('the badge follows the state of the history', (t) => {
  const badgeFor = (count, describe) => badgeOf(buildSite(t, historyOf(count, describe)));
  const steady = (run) => timed('a', 100 + (run % 3) / 10);
  assert.equal(badgeFor(0), 'no data');
  assert.equal(badgeFor(1, (run) => [steady(run)]), 'no baseline');
  assert.equal(badgeFor(30, (run) => [steady(run)]), 'passing');
  assert.equal(badgeFor(30, (run) => [run < 29 ? steady(run) : timed('a', 150)]), '1 regression');
  assert.equal(badgeFor(30, (run) => ({ benchmarks: [steady(run)], failures: [{ name: 'b', cause: 'crashed' }] })), '1 error');
});

test('the recorded verdict outranks judging again, and an acceptance closes it', (t) => {
  const ending = (status) => historyOf(30, (run) => [run < 29 ? timed('a', 100 + (run % 3) / 10) : timed('a', 150, { status })]);
  assert.equal(badgeOf(buildSite(t, ending('unchanged'))), 'passing');

  const acceptances = [{ benchmark: 'a', commit: commitOf(29), reason: 'safer', timestamp: '2026-02-01T00:00:00Z' }];
  const site = buildSite(t, { ...ending('regressed'), acceptances });
  assert.equal(badgeOf(site), 'passing');
  assert.deepEqual(dataOf(site, 'benchmark-data-0').events.filter(({ kind }) => kind === 'accepted'),
    [{ run: 29, kind: 'accepted', metric: 'time', text: 'safer' }]);
});

test('benchmarks that one commit slowed are listed together, worst first', (t) => {
  const site = buildSite(t, historyOf(30, (run) => ['a', 'b', 'c'].map((name, n) =>
    (run < 29 ? timed(name, 100 + (run % 3) / 10) : timed(name, 150 + 20 * n, { status: 'regressed' })))));
  const items = matches(site.read('index.html'), /<li>(.*?)<\/li>/gs).map((item) => item.replace(/<.*?>|\n/g, ''));
  assert.equal(items.length, 1);
  assert.match(items[0], new RegExp(`^c time .*and 2 moreb time .*a time .*in ${shortOf(28)}..${shortOf(29)}`));
});

test('a benchmark that the newest run could not measure heads the table', (t) => {
  const site = buildSite(t, historyOf(2, (run) => (run === 0
    ? [timed('retired', 1), timed('fine', 1), timed('broken', 1)]
    : { benchmarks: [timed('fine', 1)], failures: [{ name: 'broken', cause: 'timed out' }] })));
  assert.deepEqual(matches(site.read('index.html'), /class="benchmark".*?>(.*?)</g), ['broken', 'fine', 'retired']);
  assert.match(site.read('index.html'), /title="timed out"><span class="status bad">error</);
});

test('each testbed gets its own set, and the first by name is at the root too', (t) => {
  const site = buildSite(t, onTestbeds('mac', 'linux', 'mac'));
  const commitsIn = (folder) => JSON.parse(site.read(`${folder}/history.json`)).runs.map((run) => run.commit);
  for (const name of ['linux', 'mac']) assert.deepEqual(filesOf(site.at(`testbeds/${name}`)), SET);
  assert.deepEqual(commitsIn('testbeds/mac'), [commitOf(0), commitOf(2)]);
  assert.deepEqual(commitsIn('.'), [commitOf(1)]);
  assert.deepEqual(totalsOf(buildSite(t, onTestbeds('mac', 'linux', 'mac'), ['--testbed', 'mac'])), ['1.00 ms', '3.00 ms']);
});

test('a testbed that is no longer used gives up the root', (t) => {
  const site = buildSite(t, onTestbeds('abandoned', ...Array(12).fill('current')));
  assert.equal(JSON.parse(site.read('history.json')).runs[0].testbed, 'current');
});

test("a testbed's name can neither leave the folder nor share another's", (t) => {
  const names = ['..', '../../escape', 'a/b', 'a-b', 'A-B', 'é'.repeat(300)];
  const site = buildSite(t, onTestbeds(...names));
  const folders = fs.readdirSync(site.path('testbeds'));
  assert.equal(new Set(folders.map((name) => name.toLowerCase())).size, names.length);
  for (const folder of folders) assert.match(folder, /^[a-z0-9][a-z0-9._-]*$/);
  assert.deepEqual(fs.readdirSync(site.path('..')).sort(), ['history.json', 'out']);
});

test('hostile text never becomes markup', (t) => {
  const site = buildSite(t, hostileHistory());
  for (const name of filesOf(site).filter((file) => /\.(html|svg)$/.test(file))) {
    assert.doesNotMatch(site.read(name), /<img src=x|<!--/, name);
  }
});

test('commit links take no credentials, and only a web address', (t) => {
  const history = historyOf(2, () => [timed('a', 1)]);
  const site = buildSite(t, history, ['--repo-url', 'https://user:secret@example.com/o/r.git/']);
  assert.ok(site.read('index.html').includes(`href="https://example.com/o/r/compare/${commitOf(0)}...${commitOf(1)}"`));
  assert.doesNotMatch(site.read('index.html'), /secret/);
  const refused = site.run(['site', '-o', '.', '--history', 'history.json', '--repo-url', 'javascript:alert(1)'], { status: 2 });
  assert.match(refused.stderr, /--repo-url: it must be a web address/);
  assert.ok(buildSite(t, history, []).read('index.html').includes(`<span class="commit">${shortOf(1)}</span>`));
});

test('bad input changes nothing, and other files are left alone', (t) => {
  const site = buildSite(t, historyOf(2, () => [timed('a', 1)]));
  const page = site.read('index.html');
  site.write('CNAME', 'kept');
  assert.match(site.run(['site', '-o', '.', '--history', site.write('../bad.json', '{"runs": [')], { status: 2 }).stderr, /bad\.json:1/);
  assert.equal(site.read('index.html'), page);
  site.run(['site', '-o', '.', '--history', 'history.json'], { status: 0 });
  assert.equal(site.read('CNAME'), 'kept');
});

test('a missing or unwritable folder is an error', (t) => {
  const work = sandbox(t);
  const history = work.write('history.json', historyOf(0));
  assert.match(work.run(['site', '--history', history], { status: 2 }).stderr, /-o DIR/);
  assert.match(work.run(['site', '-o', 'history.json', '--history', history], { status: 2 }).stderr, /cannot write/);
  work.at('out/history.json');
  assert.match(work.run(['site', '-o', 'out', '--history', history], { status: 2 }).stderr, /cannot write out\/history\.json/);
});

test('builds from the perf branch, before and after it exists', (t) => {
  const repo = repository(t);
  repo.run(['site', '-o', '../out'], { status: 0 });
  assert.equal(badgeOf(repo.at('../out')), 'no data');

  const runs = [runDocument({ parse: 12 }, { commit: repo.git('rev-parse', 'HEAD'), timestamp: '2026-01-01T00:00:00Z' })];
  repo.run(['history', 'import', repo.write('../old.json', { version: 1, runs })], { status: 0 });
  repo.run(['site', '-o', '../out'], { status: 0 });
  assert.deepEqual(totalsOf(repo.at('../out')), ['12.0 ms']);
});

test("links lead to the remote's website", (t) => {
  const repo = repository(t);
  const address = 'git@example.com:acme/widget.git';
  repo.git('config', `url.${repo.git('remote', 'get-url', 'origin')}.insteadOf`, address);
  repo.git('remote', 'set-url', 'origin', address);
  repo.run(['site', '-o', '../out'], { status: 0 });
  assert.ok(repo.read('../out/index.html').includes('<a href="https://example.com/acme/widget">widget</a>'));

  const history = repo.write('../history.json', historyOf(2, () => [timed('a', 1)]));
  const link = `href="https://example.com/acme/widget/commit/${commitOf(1)}"`;
  repo.run(['site', '-o', '../file', '--history', history], { status: 0 });
  assert.ok(repo.read('../file/index.html').includes(link));

  const env = { GITHUB_SERVER_URL: 'https://example.com', GITHUB_REPOSITORY: 'acme/widget' };
  repo.at('../job').run(['site', '-o', '.', '--history', history], { env, status: 0 });
  assert.ok(repo.read('../job/index.html').includes(link));
});
