// Pull requests from forks: measured without a token, and reported from a file nobody can trust.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { BASE, FAILING, HEAD, LATER, PASSING, reporting, result, verdict } from '../support/github-verdicts.mjs';

function forkRun(github, fields) {
  return github.workflowRun({ pull: github.addPull({ base: BASE, head: HEAD, fork: true, ...fields }), trunk: BASE });
}

test("a fork's own job sends nothing, and still fails with a summary", async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  const job = pullRequest({ fork: true });
  const { stderr } = await report(job, FAILING, 1);

  assert.deepEqual(github.requests, []);
  assert.match(stderr, /read-only.*workflow_run/);
  assert.match(job.summary(), /slower/);
});

test('under workflow_run the event chooses the commit and the pull request', async (t) => {
  const { github, report } = await reporting(t);
  const job = forkRun(github, { number: 7, branch: 'fix/a&b#c' });
  github.addPull({ number: 8, base: BASE, head: LATER });
  const namesake = github.addPull({ number: 9, base: BASE, head: HEAD, fork: true, branch: 'fix/a&b#c' });
  namesake.head.repo = { id: 1 };
  await report(job, { ...FAILING, commit: LATER, pull: 8, number: 8 }, 1);

  assert.deepEqual(github.checkRuns.map((run) => run.head_sha), [HEAD]);
  assert.deepEqual(github.comments.map((comment) => comment.number), [7]);
  assert.match(github.comments[0].body, /fork's own code[^]*bbbbbbbb/);
});

test('the pull request is found when the event names no branch', async (t) => {
  const { github, report } = await reporting(t);
  github.addPull({ number: 8, base: BASE, head: HEAD });
  const pull = github.addPull({ number: 7, base: BASE, head: HEAD, fork: true });
  await report(github.workflowRun({ pull: { head: { ...pull.head, ref: null } }, trunk: BASE }), FAILING, 1);
  assert.deepEqual(github.comments.map((comment) => comment.number), [7]);
});

test('a fork that has pushed again gets no comment about the old commit', async (t) => {
  const { github, report } = await reporting(t);
  const job = forkRun(github);
  github.addPull({ base: BASE, head: LATER, fork: true });
  await report(job, FAILING, 1);
  assert.deepEqual([github.checkRuns.length, github.comments.length], [1, 0]);
});

test('no field of the file can mention, link, or break out of its place', async (t) => {
  const { github, folder, report } = await reporting(t);
  const evil = '` | x |\n\n# @victim #26 [a](https://example.com) <img src=x> </details> --> ``` www.example.com';
  const fields = { metric: evil, unit: evil, note: evil, passes: [{ name: evil, change_ms: 20 }] };
  const saved = verdict([result(evil, 'regressed', fields), result(`${evil}2`, 'unchanged', fields)], {
    ...Object.fromEntries(['commit', 'base', 'testbed', 'manifest', 'error'].map((key) => [key, evil])),
    open: [{ name: evil, metric: evil, kind: 'drift', change: 0.1, from: evil, to: evil }],
    failures: [{ name: evil, cause: evil, command: evil, output: evil }],
    notes: [evil],
  });
  const job = forkRun(github);
  await report(job, saved, 2);

  for (const markdown of [github.comments[0].body, github.checkRuns[0].output.summary, job.summary()]) {
    const args = ['--unsafe', '--extension', 'table', '--extension', 'autolink'];
    const html = folder.exec('cmark-gfm', args, { input: markdown, status: 0 }).stdout;
    assert.match(html, /@victim/);
    assert.doesNotMatch(html.replace(/<code[^>]*>[^<]*<\/code>/g, ''), /victim|#26|example\.com|<img|<h1/);
    assert.equal(html.match(/<tr>/g).length, 4);
  }
});

test('a file that is no verdict, or too much, is refused and nothing is posted', async (t) => {
  const { github, folder, report } = await reporting(t);
  const job = forkRun(github);
  assert.match((await report(job, { runs: [] }, 2)).stderr, /not a verdict/);
  assert.match((await report(job, '['.repeat(100_000), 2)).stderr, /verdict-2\.json:1/);

  const file = folder.write('big.json', PASSING);
  assert.match((await report(job, PASSING, 2, { args: Array(16).fill(file) })).stderr, /at most 16/);
  fs.truncateSync(file, 65 * 1024 * 1024);
  assert.match((await report(job, PASSING, 2, { args: [file] })).stderr, /big\.json: .*at most 64 MiB/);
  assert.deepEqual(github.requests, []);
});
