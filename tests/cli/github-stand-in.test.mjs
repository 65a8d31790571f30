// The other GitHub tests are only as strict as the stand-in, so it must refuse what GitHub does.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { BASE, HEAD } from '../support/github-verdicts.mjs';
import { startGitHub } from '../support/github.mjs';

const check = (fields) => ['/check-runs', { name: 'n', head_sha: HEAD, ...fields }];
const output = (fields) => check({ output: { title: 't', summary: 's', ...fields } });
const status = (description) => [`/statuses/${HEAD}`, { state: 'success', description }];
const comment = (body) => ['/issues/7/comments', { body }];
const note = { path: 'p', start_line: 1, end_line: 1, annotation_level: 'failure', message: 'm' };

test('the stand-in takes what is at a limit, and refuses what is past it or malformed', async (t) => {
  const github = await startGitHub(t);
  github.addPull({ base: BASE, head: HEAD });
  const headers = {
    accept: 'application/vnd.github+json',
    authorization: `Bearer ${github.token}`,
    'content-type': 'application/json',
    'x-github-api-version': '2022-11-28',
  };
  const post = async ([path, body]) =>
    (await fetch(github.urlById + path, { method: 'POST', headers, body: JSON.stringify(body) })).status;

  const pairs = {
    'comment length': [comment('é'.repeat(65536)), comment('x'.repeat(65537))],
    'summary bytes': [output({ summary: 'x'.repeat(65535) }), output({ summary: 'é'.repeat(40000) })],
    'annotation count': [50, 51].map((count) => output({ annotations: Array(count).fill(note) })),
    'annotation title': [255, 256].map((length) => output({ annotations: [{ ...note, title: 'x'.repeat(length) }] })),
    'description length': [status('x'.repeat(140)), status('x'.repeat(141))],
    'description characters': [status('✅'), status('🚀')],
    'missing conclusion': [check({ status: 'queued' }), check({ status: 'completed' })],
    'reserved conclusion': [check({ conclusion: 'neutral' }), check({ conclusion: 'stale' })],
    'unknown conclusion': [check({ conclusion: 'success' }), check({ conclusion: 'passed' })],
    'bad date': [check({ started_at: '2027-01-02T03:04:05Z' }), check({ started_at: 'today' })],
    'misspelt key': [output({ text: 't' }), output({ txet: 't' })],
  };
  for (const [rule, [good, bad]] of Object.entries(pairs))
    assert.deepEqual([await post(good), await post(bad)], [201, 422], rule);
  assert.equal(github.mistakes.splice(0).length, Object.keys(pairs).length);
});
