// What needs no token: the step summary, outputs and annotations, and the fence around the log.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { workflowCommands } from '../support/github-job.mjs';
import { FAILING, MANIFEST, PASSING, reporting, result, verdict } from '../support/github-verdicts.mjs';

test('a regression gives a summary, outputs and an annotation on its manifest line', async (t) => {
  const { report, pullRequest } = await reporting(t);
  const job = pullRequest();
  const { stdout } = await report(job, FAILING, 1);

  assert.match(job.summary(), /`parse` is 25\.0% slower/);
  assert.deepEqual(job.outputs(), {
    verdict: 'fail',
    conclusion: 'failure',
    regressions: '1',
    improvements: '0',
    headline: 'parse is 25.0% slower',
  });
  assert.deepEqual(workflowCommands(stdout), [
    {
      name: 'error',
      properties: { file: MANIFEST, line: '12', title: 'Regressed: parse' },
      message: 'parse is 25.0% slower (+24.0% to +26.0%)',
    },
  ]);
});

test('a step gets the ten annotations that the runner shows', async (t) => {
  const { report, pullRequest } = await reporting(t);
  const results = Array.from({ length: 30 }, (_, i) => result(`b${i}`, 'regressed', { line: 0 }));
  const commands = workflowCommands((await report(pullRequest(), verdict(results), 1)).stdout);
  assert.equal(commands.length, 10);
  assert.deepEqual(commands[0].properties, { title: 'Regressed: b0' });
});

for (const format of ['text', 'markdown', 'json']) {
  test(`names and output are not workflow commands or step outputs, in ${format}`, async (t) => {
    const { report, pullRequest } = await reporting(t);
    const name = '::warning::a,line=1 %0A ##[add-mask]b\r\nverdict=pass';
    const saved = verdict([result(name, 'regressed')], {
      failures: [{ name: 'crash', cause: 'exited', output: 'x\n::add-mask::y\n::stop-commands::z\n', line: 3 }],
    });
    const job = pullRequest();
    const { stdout, stderr } = await report(job, saved, 2, { args: ['--format', format] });

    const commands = [...workflowCommands(stdout), ...workflowCommands(stderr)];
    assert.deepEqual(commands.map((each) => [each.name, each.properties.line]), [['error', '3'], ['error', '12']]);
    assert.match(commands[1].properties.title, /^Regressed: ::warning::a,line=1 %0A ##/);
    assert.equal(job.outputs().verdict, 'fail');
    if (format === 'json') assert.equal(JSON.parse(stdout).results[0].name, name);
  });
}

test('a summary that is nearly full is not pushed over the limit', async (t) => {
  const { report, pullRequest } = await reporting(t);
  const job = pullRequest();
  const earlier = 'x'.repeat(1024 * 1024 - 50);
  fs.writeFileSync(job.env.GITHUB_STEP_SUMMARY, earlier);
  await report(job, FAILING, 1);
  assert.equal(job.summary(), earlier);
});

test('a summary that cannot be written is a warning', async (t) => {
  const { folder, report, pullRequest } = await reporting(t);
  const { stderr } = await report(pullRequest(), PASSING, 0, { env: { GITHUB_STEP_SUMMARY: folder.dir } });
  assert.match(stderr, /warning: could not write to/);
});

test('the worst of several verdicts decides, and an unreadable one holds back no other', async (t) => {
  const { github, folder, report, pullRequest } = await reporting(t);
  const job = pullRequest();
  const args = [folder.write('mac.json', { ...PASSING, testbed: 'mac' }), folder.write('bad.json', '{')];
  const { stderr } = await report(job, FAILING, 2, { args });

  assert.match(stderr, /bad\.json:1/);
  assert.equal(github.checkRuns.length, 2);
  assert.equal(job.outputs().verdict, 'fail');
});

test('outside Actions, report only shows the verdict', async (t) => {
  const { github, report, pullRequest } = await reporting(t);
  const job = pullRequest();
  const { stdout, stderr } = await report(job, FAILING, 1, { env: { GITHUB_ACTIONS: '' } });

  assert.match(stdout, /parse is 25\.0% slower/);
  assert.doesNotMatch(stdout + stderr, /::/);
  assert.match(stderr, /nothing was posted/);
  assert.deepEqual([github.requests, job.summary()], [[], '']);
});
