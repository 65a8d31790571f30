import assert from 'node:assert/strict';
import { test } from 'node:test';

import { gitServer } from '../support/git-server.mjs';
import { labelled, labels, record, subjects, userState } from '../support/history.mjs';
import { repository } from '../support/sandbox.mjs';

function startWriter(clone, label, options) {
  return clone.start(['check', '-', '--record', '--push'], { input: JSON.stringify(labelled(label)), ...options });
}

function sorted(list) {
  return [...list].sort((one, other) => one - other);
}

test('32 shallow clones race to create the branch, and each run arrives once', async (t) => {
  const repo = repository(t, { 'a.txt': 'a' });
  const server = await gitServer(t, repo);
  const clones = labels(32).map((label) => server.checkout(`ci-${label}`));
  const results = await Promise.all(clones.map((clone, label) => startWriter(clone, label, { status: 0 })));
  for (const { stderr } of results) assert.doesNotMatch(stderr, /warning/);
  assert.deepEqual(sorted(subjects(repo, '--all')), labels(32));
  repo.at('../origin.git').git('fsck', '--strict');
});

test('writers that share one clone take turns', async (t) => {
  const repo = repository(t);
  const clone = repo.clone('ci', '--depth=1');
  await Promise.all(labels(8).map((label) => startWriter(clone, label, { status: 0 })));
  assert.deepEqual(sorted(subjects(repo)), labels(8));
});

test('kill -9 at each git command of a record corrupts nothing', async (t) => {
  const repo = repository(t, { 'a.txt': 'a' });
  const server = await gitServer(t, repo);
  const clone = server.checkout('ci');
  const before = userState(clone);

  // A git that counts its calls, and at the chosen one kills benchgate and all its children.
  const git = repo.exec('sh', ['-c', 'command -v git']).stdout.trim();
  const script = `#!/bin/sh\necho >> "$CALLS"\n[ $(wc -l < "$CALLS") -ne "$FATAL" ] || { (sleep 0.004; kill -9 0) & }\nexec '${git}' "$@"\n`;
  repo.write('../bin/git', script, { mode: 0o755 });

  let survived = false;
  for (let call = 1; !survived; call++) {
    const env = { PATH: `${repo.path('../bin')}:${repo.env.PATH}`, CALLS: repo.write('../calls', ''), FATAL: call };
    survived = (await startWriter(clone, call, { env, detached: true })).status === 0;
  }
  record(clone, labelled('last'), ['--push']);

  const stored = subjects(repo, '--all');
  assert.ok(stored.length > 2 && stored.at(-1) === 'last');
  assert.equal(new Set(stored).size, stored.length);
  assert.deepEqual(subjects(clone), stored);
  assert.deepEqual(userState(clone), before);
  for (const folder of [clone, repo.at('../origin.git')]) folder.git('fsck', '--strict');
});
