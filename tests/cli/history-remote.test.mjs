import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { AUTHORIZATION, TOKEN, gitServer } from '../support/git-server.mjs';
import { importRuns, labelled, labels, record, remoteFiles, subjects } from '../support/history.mjs';
import { repository } from '../support/sandbox.mjs';

async function served(t, initOptions) {
  const repo = repository(t, { 'a.txt': 'a' }, initOptions);
  return { repo, server: await gitServer(t, repo) };
}

function assertNoToken({ stdout, stderr }) {
  for (const secret of [TOKEN, AUTHORIZATION.split(' ')[1]]) assert.ok(!(stdout + stderr).includes(secret));
}

test('a refused push keeps every run for the next one, past retention', async (t) => {
  const { repo, server } = await served(t);
  record(repo, labelled('start'), ['--push']);
  const clone = server.checkout('ci');
  server.fail('read-only');
  const { stderr } = importRuns(clone, labels(105).map((label) => labelled(label)), ['--push'], { status: 2 });
  assert.match(stderr, /waits in this clone.*403/);
  record(repo, labelled('meanwhile'), ['--push']);
  server.fail();
  record(clone, labelled('last'), ['--push']);
  assert.deepEqual(subjects(repo, '--all'), ['start', ...labels(105), 'meanwhile', 'last']);
  assert.equal(remoteFiles(repo).length, 100);
});

test('a failed fetch is an error, or with a copy here a warning, and never an empty history', async (t) => {
  const { repo, server } = await served(t);
  record(repo, labelled('first'), ['--push']);
  const [fresh, used] = [server.checkout('fresh'), server.checkout('used')];
  assert.deepEqual(subjects(used), ['first']);
  server.fail('down');
  const failed = fresh.run(['history', 'export'], { status: 2 });
  assert.match(failed.stderr, /cannot fetch the 'perf' branch from origin: .*503/);
  assert.equal(failed.stdout, '');
  fresh.run(['check', '-'], { input: JSON.stringify(labelled('unjudged')), status: 2 });

  assert.match(record(used, labelled('offline'), ['--push'], { status: undefined }).stderr, /may not be all/);
  assert.deepEqual(subjects(used), ['first', 'offline']);
  server.fail();
  used.run(['history', 'push'], { status: 0 });
  assert.deepEqual(subjects(fresh), ['first', 'offline']);
});

test('a push that lands though its answer is lost is not repeated', async (t) => {
  const { repo, server } = await served(t);
  const clone = server.checkout('ci');
  server.fail('lost-answer');
  for (const label of labels(2)) importRuns(clone, [labelled(label, { commit: label.repeat(7) })], ['--push']);
  assert.deepEqual(subjects(repo, '--all'), labels(2));
});

test("without stored credentials git gets the token, for GitHub's origin alone", async (t) => {
  const { repo, server } = await served(t);
  const clone = server.checkout('ci', { persist: false });
  const env = { GITHUB_TOKEN: TOKEN, GITHUB_SERVER_URL: server.origin };
  const before = server.requests().length;
  assert.match(clone.run(['history', 'list'], { status: 2 }).stderr, /prompts disabled/);
  clone.run(['history', 'list'], { env: { ...env, GITHUB_SERVER_URL: 'http://127.0.0.1:1' }, status: 2 });
  assert.deepEqual(server.requests().slice(before).filter((request) => request.authorization), []);

  const trace = clone.path('../trace');
  assertNoToken(record(clone, labelled('first'), ['--push'], { env: { ...env, GIT_TRACE: trace } }));
  assert.deepEqual(subjects(repo), ['first']);
  assertNoToken({ stdout: clone.read(trace), stderr: clone.read('.git/config') });

  const elsewhere = await gitServer(t, repo);
  server.fail('redirect', elsewhere.origin);
  clone.run(['history', 'list'], { env });
  assert.deepEqual(elsewhere.requests().filter((request) => request.authorization), []);
});

test('stored credentials are used as they are', async (t) => {
  const { server } = await served(t);
  const env = { GITHUB_TOKEN: 'another', GITHUB_SERVER_URL: server.origin };
  record(server.checkout('ci'), labelled('first'), ['--push'], { env });
  assert.deepEqual(server.requests().filter((request) => request.authorization !== AUTHORIZATION), []);
});

test("credentials in the remote's URL stay out of messages", async (t) => {
  const { repo, server } = await served(t);
  repo.git('remote', 'set-url', 'origin', server.url.replace('://', `://${TOKEN}@`));
  const result = repo.run(['history', 'list'], { status: 2 });
  assert.match(result.stderr, /cannot fetch/);
  assertNoToken(result);
});

for (const filter of ['blob:none', 'tree:0']) {
  test(`a partial clone (${filter}) reads the runs in a few requests`, async (t) => {
    const { repo, server } = await served(t);
    importRuns(repo, labels(100).map((label) => labelled(label, {}, { parse: 100 + label / 100 })), ['--push']);
    const clone = server.checkout('ci', { persist: false, options: [`--filter=${filter}`] });
    clone.env = { ...clone.env, GITHUB_TOKEN: TOKEN, GITHUB_SERVER_URL: server.origin };
    const before = server.requests().length;
    assert.deepEqual(subjects(clone), labels(100));
    assert.ok(server.requests().length - before < 12);
    record(clone, labelled(100), ['--push']);
    assert.deepEqual(subjects(clone, '--all'), labels(101));
    assert.equal(clone.git('rev-parse', '--is-shallow-repository'), 'false');
  });
}

test('a linked work tree of a SHA-256 clone records on a machine with no git identity', async (t) => {
  const { repo, server } = await served(t, ['--object-format=sha256']);
  record(repo, labelled('first'), ['--push']);
  const clone = server.checkout('ci');
  clone.git('worktree', 'add', '--quiet', '--detach', '../linked');
  clone.git('config', 'user.useConfigOnly', 'true');
  clone.git('config', 'commit.gpgSign', 'true');
  const linked = clone.at('../linked');
  linked.env = Object.fromEntries(Object.entries(linked.env).filter(([name]) => !/^GIT_(AUTHOR|COMMITTER)/.test(name)));
  record(linked, labelled('second'), ['--push']);
  assert.deepEqual(subjects(repo), ['first', 'second']);
  assert.deepEqual(subjects(clone), ['first', 'second']);
});

test('locks that a killed git left behind stop nothing', async (t) => {
  const { repo, server } = await served(t);
  record(repo, labelled('first'), ['--push']);
  const clone = server.checkout('ci');
  for (const lock of ['refs/heads/perf.lock', 'shallow.lock']) clone.write(`.git/${lock}`, '');
  fs.writeFileSync(clone.path('.git/benchgate-lock'), 'x');
  record(clone, labelled('second'), ['--push']);
  assert.deepEqual(subjects(repo), ['first', 'second']);
});

for (const kept of ['in a header', 'in the URL']) {
  test(`a submodule is cloned with the credentials ${kept}, and the cache keeps none`, async (t) => {
    const { repo, server } = await served(t);
    const manifest = '[config]\nbuild = "cat lib/a.txt"\n[[benchmark]]\nname = "a"\ncommand = "cat r.json"\nresults = "-"\n';
    repo.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', '../origin.git', 'lib');
    repo.commit('Add a submodule', { 'benchmarks/manifest.toml': manifest, 'r.json': [{ name: 'a', unit: 'ms', value: 1 }] });
    repo.git('push', '--quiet');
    const clone = server.checkout('ci', { persist: kept === 'in a header' });
    if (kept === 'in the URL') clone.git('remote', 'set-url', 'origin', server.url.replace('://', `://x-access-token:${TOKEN}@`));
    clone.run(['compare', 'HEAD', 'HEAD', '--cache-dir', '../cache'], { status: 0 });
    clone.exec('grep', ['-rlF', '-e', TOKEN, '-e', AUTHORIZATION, '../cache'], { status: 1 });
  });
}
