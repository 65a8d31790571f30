// `check` and `report` in the jobs of a real repository, with a bare remote and shallow checkouts.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import YAML from 'yaml';

import { startGitHub } from '../support/github.mjs';
import { Folder, projectRoot, repository, resultOf, runDocument } from '../support/sandbox.mjs';

const ACCEPT = 'Check the input\n\nPerf-Accept: parse safety costs time';

async function project(t, files) {
  const github = await startGitHub(t);
  const repo = repository(t, files);
  repo.at('../origin.git').git('config', 'uploadpack.allowAnySHA1InWant', 'true');
  let jobs = 0;

  /** What actions/checkout leaves: one commit, detached, and no other branch. */
  const checkout = (commit) => {
    const folder = repo.at(`../job-${++jobs}`);
    folder.git('init', '--quiet');
    folder.git('remote', 'add', 'origin', repo.git('remote', 'get-url', 'origin'));
    folder.git('fetch', '--quiet', '--depth=1', 'origin', commit);
    folder.git('checkout', '--quiet', '--detach', commit);
    return folder;
  };
  const inJob = (job, args, status) => checkout(job.env.GITHUB_SHA).start(args, { env: job.env, status });
  const results = (parse) => repo.write(`../results-${++jobs}.json`, runDocument({ parse, lex: 50, emit: 20 }));
  const publish = (ref) => {
    repo.git('push', '--quiet', 'origin', `HEAD:${ref}`);
    return repo.git('rev-parse', 'HEAD');
  };
  const pushTrunk = (message, changes) => {
    const before = repo.git('rev-parse', 'HEAD');
    repo.commit(message, changes);
    return github.push({ before, after: publish('refs/heads/main') });
  };
  /** A pull request of one commit per message, off trunk's tip. */
  const propose = (messages, fields) => {
    const base = repo.git('rev-parse', 'HEAD');
    repo.git('checkout', '--quiet', '--detach');
    for (const message of messages) repo.commit(message);
    const head = publish('refs/pull/7/head');
    repo.git('checkout', '--quiet', 'main');
    return { base, head, messages, ...fields };
  };
  const steadyHistory = () => {
    for (let i = 1; i <= 12; i++) {
      pushTrunk('Steady');
      repo.run(['check', results(100 + (i % 3) / 10), i < 12 ? '--record' : '--push'], { status: 0 });
    }
  };
  const recorded = () => checkout(repo.git('rev-parse', 'main')).run(['history', 'export'], { status: 0 }).json.runs;
  const hasPerf = () => repo.git('ls-remote', 'origin', 'refs/heads/perf') !== '';
  return { github, repo, inJob, results, publish, pushTrunk, propose, steadyHistory, recorded, hasPerf };
}

test('check --save writes nowhere; report posts, and on trunk records once', async (t) => {
  const { github, repo, inJob, results, pushTrunk, recorded, hasPerf } = await project(t);
  const job = pushTrunk('Change');
  const saved = repo.path('../verdict.json');
  await inJob(job, ['check', results(100), '--save', saved], 0);
  assert.deepEqual([github.requestsTo(/^(?!GET)/), hasPerf()], [[], false]);
  assert.equal(job.outputs().verdict, 'pass');

  await inJob(job, ['report', saved], 0);
  await inJob(job, ['report', saved], 0);
  assert.equal(github.checkRuns[0].head_sha, job.payload.after);
  assert.deepEqual(recorded().map((run) => run.commit), [job.payload.after]);
});

test('report records nothing but the trunk commit that its job is about', async (t) => {
  const { github, repo, inJob, results, pushTrunk, propose, hasPerf } = await project(t);
  const saved = repo.path('../verdict.json');
  const trunk = pushTrunk('Change');
  const { after } = trunk.payload;
  await inJob(trunk, ['check', results(100), '--save', saved], 0);

  const pull = propose(['Propose']);
  for (const job of [
    github.pullRequest(pull),
    github.mergeGroup(pull),
    github.push({ after, ref: 'refs/heads/topic' }),
    github.workflowRun({ pull: github.addPull({ ...pull, head: after, fork: true }), trunk: after }),
  ])
    await inJob(job, ['report', saved], 0);
  const { stderr } = await inJob(pushTrunk('Later'), ['report', saved], 0);
  assert.match(stderr, /not recording .*another commit/);
  assert.ok(!hasPerf());
});

test('a run whose push was refused is recorded when report runs again', async (t) => {
  const { github, repo, inJob, results, pushTrunk, recorded } = await project(t);
  const job = pushTrunk('Change');
  const saved = repo.path('../verdict.json');
  await inJob(job, ['check', results(100), '--save', saved], 0);
  repo.write('../origin.git/hooks/pre-receive', '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  assert.match((await inJob(job, ['report', saved], 0)).stderr, /::warning.*push/);
  assert.equal(github.checkRuns.length, 1);

  repo.write('../origin.git/hooks/pre-receive', '#!/bin/sh\n');
  await inJob(job, ['report', saved], 0);
  assert.equal(recorded().length, 1);
});

test('Perf-Accept survives a merge queue and a squash that dropped the line', async (t) => {
  const { github, repo, inJob, results, publish, propose, steadyHistory } = await project(t);
  steadyHistory();
  const statusIn = async (job) => {
    const { json } = await inJob(job, ['check', results(150), '--no-record', '--format', 'json']);
    return resultOf(json, 'parse').status;
  };
  const pull = propose(['Prepare', ACCEPT, 'Tidy']);
  repo.commit('Squashed (#7)');
  const squash = publish('refs/heads/main');
  const queued = github.mergeGroup({ base: pull.base, head: squash });
  const merged = github.push({ before: pull.base, after: squash });

  github.addPull({ ...pull, messages: ['Nothing to accept'] });
  assert.equal(await statusIn(queued), 'regressed');
  github.addPull(pull);
  assert.equal(await statusIn(queued), 'accepted');

  github.addPull({ ...pull, head: squash });
  assert.equal(await statusIn(merged), 'regressed', 'an open pull request has no say on trunk');
  github.addPull({ ...pull, mergedAs: squash });
  assert.equal(await statusIn(merged), 'accepted');

  github.addPull({ ...pull, mergedAs: squash, messages: [...Array(250).fill('Filler'), ACCEPT] });
  assert.equal(await statusIn(merged), 'accepted', "git has what is past the end of the API's list");
  github.fail(/pulls\/7\/commits/, { status: 404, message: 'Not Found' });
  assert.equal(await statusIn(merged), 'accepted');
});

test('each event confirms against the commit that its change was made to', async (t) => {
  const manifest = '[config]\nbuild = "true"\n[[benchmark]]\nname = "idle"\ncommand = "true"\nthreshold = "500%"\n';
  const { github, repo, inJob, publish, pushTrunk, propose } = await project(t, { 'benchmarks/manifest.toml': manifest });
  const baseIn = async (job) =>
    (await inJob(job, ['check', '--no-record', '--budget', '1s', '--format', 'json'], 0)).json.base;

  const pull = propose(['Propose']);
  const { after: trunk } = pushTrunk('Meanwhile').payload;
  repo.git('checkout', '--quiet', '--detach');
  repo.git('merge', '--quiet', '--no-ff', '--no-edit', pull.head);
  const merge = publish('refs/pull/7/merge');

  assert.equal(await baseIn(github.pullRequest({ ...pull, merge })), trunk);
  assert.equal(await baseIn(github.pullRequest({ ...pull, base: trunk })), pull.base, 'with the head checked out');
  assert.equal(await baseIn(github.mergeGroup({ base: trunk, head: merge })), trunk);
  assert.equal(await baseIn(github.push({ before: pull.base, after: merge })), pull.base);
});

test('the workflows in the manual pass actionlint', (t) => {
  const repo = repository(t);
  const manual = new Folder(projectRoot).read('docs/github.md');
  const examples = [...manual.matchAll(/```yaml\n([^]*?)```/g)].map((match) => YAML.parse(match[1]));
  assert.equal(examples.length, 2);
  examples.forEach((example, i) => repo.write(`.github/workflows/${i}.yml`, YAML.stringify({ on: 'push', ...example })));
  repo.exec('actionlint', [], { status: 0 });
});
