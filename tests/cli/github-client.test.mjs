// The client against a GitHub that is moved, limited, failing or gone.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';

import { FAILING, PASSING, reporting, result, verdict } from '../support/github-verdicts.mjs';
import { faults, startGitHub } from '../support/github.mjs';

const ANY = /./;

function assertPostedOnce(github) {
  assert.deepEqual([github.checkRuns.length, github.statuses.length, github.comments.length], [1, 0, 1]);
}

// These mostly sleep.
describe('the GitHub client', { concurrency: 4 }, () => {
  test('keeps the path of an Enterprise URL, and follows a rename with method and body', async (t) => {
    const { github, report, pullRequest } = await reporting(t, { prefix: '/api/v3' });
    github.renamed = true;
    await report(pullRequest(), FAILING, 1, { env: { GITHUB_API_URL: `${github.apiUrl}/` } });
    github.fail(/PATCH/, faults.redirect(301, `${github.urlById}/issues/comments/${github.comments[0].id}`));
    await report(pullRequest(), PASSING, 0);

    assert.equal(github.checkRuns.length, 2);
    assert.match(github.comments[0].body, /Pass/);
  });

  test('follows neither a redirect nor a next page to another origin', async (t) => {
    const { github, report, pullRequest } = await reporting(t);
    const elsewhere = await startGitHub(t);
    github.fail(/POST \/check-runs/, faults.redirect(307, `${elsewhere.urlById}/check-runs`));
    const link = `<${elsewhere.urlById}/issues/7/comments?page=2>; rel="next"`;
    github.fail(/GET \/issues/, { status: 200, body: [], headers: { link } });
    const { stderr } = await report(pullRequest(), FAILING, 1);

    assert.deepEqual(elsewhere.requests, []);
    assert.match(stderr, /refused a redirect[^]*refused a next page/);
    assert.deepEqual(github.comments, []);
  });

  test('leaves a circle of redirects or of pages', async (t) => {
    const { github, report, pullRequest } = await reporting(t);
    github.fail(/POST/, faults.redirect(307, `${github.urlById}/check-runs`), Infinity);
    const link = `<${github.urlById}/issues/7/comments>; rel="next"`;
    github.fail(/GET/, { status: 200, body: [], headers: { link } }, Infinity);
    const { stderr } = await report(pullRequest(), FAILING, 1);
    assert.match(stderr, /too many redirects[^]*more than 100 pages/);
  });

  for (const status of [403, 429]) {
    test(`waits out both rate limits when they come as ${status}`, async (t) => {
      const { github, report, pullRequest } = await reporting(t);
      const primary = faults.primaryLimit(status, 2);
      github.fail(/POST \/check-runs/, primary);
      github.fail(/POST \/issues/, faults.secondaryLimit(status, 2));
      await report(pullRequest(), FAILING, 1);

      assertPostedOnce(github);
      assert.ok(github.requestsTo(/POST \/check-runs/)[1].time >= primary.headers['X-RateLimit-Reset'] * 1000);
      const [refused, accepted] = github.requestsTo(/POST \/issues/);
      assert.ok(accepted.time - refused.time >= 2000);
    });
  }

  for (const [limit, fault] of [
    ['an hour away', faults.primaryLimit(403, 3600)],
    ['of unstated length', faults.secondaryLimit(403)],
  ]) {
    test(`sends nothing more after a rate limit ${limit}`, async (t) => {
      const { github, report, pullRequest } = await reporting(t);
      github.fail(ANY, fault);
      const { stderr } = await report(pullRequest(), FAILING, 1);
      assert.equal(github.requests.length, 1);
      assert.match(stderr, /warning: .*rate limit/);
    });
  }

  for (const name of ['serverError', 'landsButFails', 'landsButHangsUp']) {
    test(`posts exactly once after the fault ${name}`, async (t) => {
      const { github, report, pullRequest } = await reporting(t);
      github.fail(/POST \/check-runs/, faults[name]);
      github.fail(/POST \/issues/, faults[name]);
      const { stderr } = await report(pullRequest(), FAILING, 1);

      assertPostedOnce(github);
      assert.equal(github.requestsTo(/POST/).length, faults[name].lands ? 2 : 4);
      assert.doesNotMatch(stderr, /warning/);
    });
  }

  test("does not take an earlier job's check for its own", async (t) => {
    const { github, report, pullRequest } = await reporting(t);
    await report(pullRequest(), PASSING, 0);
    github.fail(/POST \/check-runs/, faults.serverError);
    await report(pullRequest(), FAILING, 1);
    assert.deepEqual(github.checkRuns.map((run) => run.conclusion), ['success', 'failure']);
  });

  test('does not repeat a POST when it cannot tell whether it landed', async (t) => {
    const { github, report, pullRequest } = await reporting(t);
    github.fail(/POST \/check-runs/, faults.landsButFails);
    github.fail(/GET \/commits/, faults.serverError, Infinity);
    await report(pullRequest(), FAILING, 1);
    assertPostedOnce(github);
  });

  test('does not repeat a POST when a listed check does not say whose it is', async (t) => {
    const { github, report, pullRequest } = await reporting(t);
    github.fail(/POST \/check-runs/, faults.landsButFails);
    github.fail(/GET \/commits/, { status: 200, body: { total_count: 1, check_runs: [{ id: 1 }] } });
    await report(pullRequest(), FAILING, 1);
    assertPostedOnce(github);
  });

  test('starts no request that a silent GitHub would keep past its patience', async (t) => {
    const { github, report, pullRequest } = await reporting(t);
    github.fail(ANY, faults.neverAnswers, Infinity);
    await report(pullRequest(), FAILING, 1, { env: { BENCHGATE_GITHUB_PATIENCE: '8s' } });
    assert.ok(github.requests.length <= 2);
  });

  const outages = {
    failing: (github) => github.fail(ANY, faults.serverError, Infinity),
    silent: (github) => github.fail(ANY, faults.neverAnswers, Infinity),
    'cutting connections': (github) => github.fail(ANY, { hangUp: true }, Infinity),
    'talking nonsense': (github) => github.fail(ANY, { status: 404, body: [[]] }, Infinity),
    'read-only': (github) => (github.permissions = { checks: 'read', 'pull-requests': 'read' }),
  };
  for (const [how, strike] of Object.entries(outages)) {
    test(`only warns when GitHub is ${how}`, async (t) => {
      const { github, report, pullRequest } = await reporting(t);
      strike(github);
      for (const [saved, status] of [[PASSING, 0], [FAILING, 1]]) {
        const job = pullRequest();
        const { stderr } = await report(job, saved, status, { env: { BENCHGATE_GITHUB_PATIENCE: '1s' } });
        assert.match(stderr, /warning: could not post the check/);
        assert.match(job.summary(), /parse/);
      }
      assert.ok(github.requests.length <= 12);
    });
  }

  test('says what a refused token lacks, and does not insist', async (t) => {
    const { github, report, pullRequest } = await reporting(t);
    github.permissions = {};
    const { stderr } = await report(pullRequest(), FAILING, 1);
    assert.match(stderr, /checks=write[^]*statuses=write[^]*pull_requests=read/);
    assert.equal(github.requests.length, 3);
  });

  test('warns of a locked conversation, an unknown commit and a missing token', async (t) => {
    const { github, report, pullRequest } = await reporting(t);
    const job = pullRequest();
    github.pulls[0].locked = true;
    github.commits.clear();
    assert.match((await report(job, FAILING, 1)).stderr, /No commit found[^]*issue is locked/);
    assert.match((await report(job, FAILING, 1, { env: { GITHUB_TOKEN: '' } })).stderr, /GITHUB_TOKEN is not set/);
  });

  test('neither prints nor posts the token, and takes one that ends in a newline', async (t) => {
    const { github, report, pullRequest } = await reporting(t);
    github.token = `ghs_${'short'.repeat(8)}`;
    const job = pullRequest();
    github.fail(/POST \/check-runs/, { status: 422, message: `Bad Bearer ${github.token}` });
    const saved = verdict([result('parse', 'regressed', { note: `saw ${github.token}` })]);
    const { stderr } = await report(job, saved, 1, { env: { GITHUB_TOKEN: `${github.token}\n` } });

    assert.match(stderr, /Bad Bearer \*\*\*/);
    for (const text of [stderr, job.summary(), github.comments[0].body]) assert.ok(!text.includes(github.token));
  });
});
