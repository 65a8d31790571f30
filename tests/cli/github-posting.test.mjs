// What lands on GitHub: the check, the comment, and the note on a merged pull request.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { BASE, FAILING, HEAD, LATER, MANIFEST, MERGE, PASSING } from '../support/github-verdicts.mjs';
import { reporting, result, verdict } from '../support/github-verdicts.mjs';

test('the check goes on the commit that each event is about', async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  await report(github.push({ before: HEAD, after: BASE }), PASSING, 0);
  await report(pullRequest(), PASSING, 0);
  await report(github.mergeGroup({ base: BASE, head: LATER }), PASSING, 0);
  const tag = github.job('push', { after: LATER }, { sha: MERGE, ref: 'refs/tags/v1' });
  await report(tag, PASSING, 0);

  assert.deepEqual(github.checkRuns.map((run) => run.head_sha), [BASE, HEAD, LATER, MERGE]);
  assert.deepEqual(github.statuses, []);
});

test('a regression is a failed check that names the benchmark and its manifest line', async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  const { stderr } = await report(pullRequest(), FAILING, 1);

  const [{ name, conclusion, output }] = github.checkRuns;
  assert.deepEqual([name, conclusion], ['benchgate (linux)', 'failure']);
  assert.equal(output.title, 'parse is 25.0% slower');
  assert.ok(output.summary.includes(`${github.webUrl}/actions/runs/42`));
  assert.deepEqual(
    output.annotations.map((note) => [note.path, note.start_line, note.annotation_level]),
    [[MANIFEST, 12, 'failure']],
  );
  assert.doesNotMatch(stderr, /warning/);
});

const outcomes = [
  ['a pass', PASSING, 0, 'success', 'success'],
  ['doubt', verdict([result('parse', 'inconclusive')]), 0, 'neutral', 'success'],
  ['a regression', FAILING, 1, 'failure', 'failure'],
  ['a crash', { ...PASSING, failures: [{ name: 'lex', cause: 'killed' }] }, 2, 'failure', 'error'],
  ['a gate that could not run', { ...PASSING, error: 'the build failed' }, 2, 'failure', 'error'],
  ['no results', verdict([]), 2, 'failure', 'error'],
];
for (const [what, saved, status, conclusion, state] of outcomes) {
  test(`${what} is a check with conclusion ${conclusion}, or a status with state ${state}`, async (t) => {
    const { github, report, pullRequest } = await reporting(t);
    await report(pullRequest(), saved, status);
    github.permissions.checks = 'none';
    const { stderr } = await report(pullRequest(), saved, status);

    assert.deepEqual(github.checkRuns.map((run) => run.conclusion), [conclusion]);
    assert.deepEqual(github.statuses.map((s) => [s.sha, s.context, s.state]), [[HEAD, 'benchgate (linux)', state]]);
    assert.doesNotMatch(stderr, /warning/);
  });
}

test('a personal token posts a status that fits, and finds its own comment again', async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  github.personalLogin = 'maintainer';
  await report(pullRequest(), verdict([result(`🚀${'é'.repeat(300)}`, 'regressed')]), 1);
  await report(pullRequest(), PASSING, 0);

  assert.deepEqual(github.statuses.map((status) => status.state), ['failure', 'success']);
  assert.equal(github.comments.length, 1);
  assert.match(github.comments[0].body, /Pass/);
});

test('one comment appears when something changes, and is updated once it is fixed', async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  await report(pullRequest(), PASSING, 0);
  assert.deepEqual(github.comments, []);

  await report(pullRequest(), FAILING, 1);
  const [{ id, body }] = github.commentsOn(7);
  assert.match(body, /^<!-- benchgate:\w+ -->\n.*`parse` is 25\.0% slower[^]*█[^]*Perf-Accept: parse/);

  await report(pullRequest({ head: LATER }), PASSING, 0);
  assert.deepEqual(github.comments.map((comment) => comment.id), [id]);
  assert.doesNotMatch(github.comments[0].body, /slower/);
});

test('an improvement earns a comment; the setting can ask for all or none', async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  const when = (setting) => ({ env: { BENCHGATE_COMMENT: setting } });
  await report(pullRequest({ number: 1 }), verdict([result('parse', 'improved')]), 0);
  await report(pullRequest({ number: 2 }), PASSING, 0, when('always'));
  await report(pullRequest({ number: 3 }), FAILING, 1, when('never'));
  assert.deepEqual(github.comments.map((comment) => comment.number), [1, 2]);

  const { stderr } = await report(pullRequest(), PASSING, 2, when('often'));
  assert.match(stderr, /BENCHGATE_COMMENT is 'often'; it must be changed, always or never/);
});

test('testbeds keep their own check and comment', async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  for (const testbed of ['linux', 'linux --> arm', 'linux']) await report(pullRequest(), { ...FAILING, testbed }, 1);

  assert.equal(new Set(github.checkRuns.map((run) => run.name)).size, 2);
  assert.equal(github.comments.length, 2);
});

test('our comment is found on a late page, among strangers who pasted its marker', async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  await report(pullRequest(), FAILING, 1);
  const { body } = github.comments.pop();
  for (let i = 0; i < 250; i++) github.addComment(7, body, i % 2 ? 'stranger' : null);
  github.addComment(7, undefined, github.login);
  github.addComment(7, `Quoting:\n${body}`, github.login);
  const others = structuredClone(github.comments);
  const ours = github.addComment(7, body, github.login);
  github.addComment(7, body, github.login);

  await report(pullRequest(), PASSING, 0);
  assert.deepEqual(github.comments.slice(others.length), [ours]);
  assert.deepEqual(github.comments.slice(0, others.length), others);
  assert.match(ours.body, /Pass/);
});

test('two jobs that race to comment leave one comment', async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  await report(pullRequest(), FAILING, 1);
  const rival = github.comments.pop();
  github.fail(/POST \/issues/, { before: () => github.comments.push(rival) });

  await report(pullRequest(), verdict([result('lex', 'regressed')]), 1);
  assert.deepEqual(github.comments, [rival]);
  assert.match(rival.body, /`lex` is/);
});

test("another app's token ends up with one comment too", async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  github.appLogin = 'perf-app[bot]';
  await report(pullRequest(), FAILING, 1);
  await report(pullRequest(), FAILING, 1);
  await report(pullRequest(), PASSING, 0, { env: { BENCHGATE_GITHUB_LOGIN: 'perf-app[bot]' } });

  assert.equal(github.comments.length, 1);
  assert.match(github.comments[0].body, /Pass/);
});

test('a comment that is deleted just before the edit is made anew', async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  await report(pullRequest(), FAILING, 1);
  github.fail(/PATCH/, { before: () => github.comments.pop() });
  await report(pullRequest(), verdict([result('lex', 'regressed')]), 1);

  assert.equal(github.comments.length, 1);
  assert.match(github.comments[0].body, /`lex` is/);
});

test('a job for an outdated commit posts its check but leaves the comment alone', async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  const outdated = pullRequest();
  await report(pullRequest({ head: LATER }), FAILING, 1);
  await report(outdated, PASSING, 0);

  assert.equal(github.checkRuns[1].head_sha, HEAD);
  assert.match(github.comments[0].body, /slower/);
});

test('a regression on trunk is told to the pull request that merged it, once', async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  await report(pullRequest(), verdict([result('lex', 'improved')]), 0);
  github.addPull({ number: 7, base: BASE, head: HEAD, mergedAs: LATER });
  github.addPull({ number: 8, base: BASE, head: LATER });
  const job = github.push({ before: BASE, after: LATER });
  await report(job, FAILING, 1);
  await report(job, FAILING, 1);

  assert.deepEqual(github.comments.map((comment) => comment.number), [7, 7]);
  assert.match(github.comments[1].body, /Trunk regressed[^]*`parse` is 25\.0% slower/);

  await report(job, { ...FAILING, base: MERGE }, 1);
  assert.match(github.comments[1].body, /in a range of commits/);

  await report(job, PASSING, 0, { env: { GITHUB_RUN_ATTEMPT: '2' } });
  assert.doesNotMatch(github.comments[1].body, /regressed|slower/);
});

test('a pull request that merged the commit need not say when', async (t) => {
  const { github, report } = await reporting(t);
  github.addPull({ number: 7, base: BASE, head: HEAD, mergedAs: LATER });
  github.fail(/commits.*pulls/, { status: 200, body: [{ number: 8, state: 'open' }, { number: 7 }] });
  await report(github.push({ before: BASE, after: LATER }), FAILING, 1);
  assert.deepEqual(github.comments.map((comment) => comment.number), [7]);
});

test("deleting a branch posts nothing on trunk's commit", async (t) => {
  const { github, report } = await reporting(t);
  const deletion = { deleted: true, before: HEAD, after: '0'.repeat(40) };
  await report(github.job('push', deletion, { sha: BASE, ref: 'refs/heads/main' }), FAILING, 1);
  assert.deepEqual(github.requests, []);
});

test('a branch other than trunk, and the merge queue, get a check and no comment', async (t) => {
  const { github, report } = await reporting(t);
  github.addPull({ base: BASE, head: HEAD, mergedAs: LATER });
  await report(github.push({ after: LATER, ref: 'refs/heads/release' }), FAILING, 1);
  await report(github.mergeGroup({ base: BASE, head: LATER }), FAILING, 1);

  assert.equal(github.checkRuns.length, 2);
  assert.deepEqual(github.comments, []);
});

test('5,000 regressions fit every limit, worst first', async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  const name = (i) => `試験${i}_${'長'.repeat(90)}`;
  const results = Array.from({ length: 5000 }, (_, i) => result(name(i), 'regressed', { change: 0.1 + i / 1000 }));
  const job = pullRequest();
  const { stderr } = await report(job, verdict(results), 1);

  assert.doesNotMatch(stderr, /warning/);
  const { output } = github.checkRuns[0];
  assert.equal(output.annotations.length, 50);
  assert.ok(output.annotations[0].message.startsWith(name(4999)));
  for (const text of [output.summary, github.comments[0].body, job.summary()]) {
    assert.ok(text.includes(name(4998)) && !text.includes(name(0)));
    assert.match(text, /\d+ more did not fit/);
  }
});
