// A stateful stand-in for GitHub's REST API, on loopback.
//
//   const github = await startGitHub(t);
//   const job = github.push({ before, after });      // or pullRequest, mergeGroup, workflowRun
//   await benchgate(['check'], { env: job.env });    // spawn asynchronously: it serves from here
//   github.checkRuns, github.statuses, github.commentsOn(7), job.summary(), job.outputs()
//
// A request that a correct client would never send fails the test when the test ends.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

import { Job } from './github-job.mjs';
import { Refusal, routes } from './github-routes.mjs';
import { schemaObjections } from './github-schema.mjs';

const API_VERSION = '2022-11-28';
const BOT = 'github-actions[bot]';
const FORK = { id: 5_000_000_002, full_name: 'forker/widgets', owner: { login: 'forker' } };

/** Responses for `github.fail`. */
export const faults = {
  serverError: { status: 502, message: 'Bad Gateway' },
  landsButFails: { status: 502, message: 'Bad Gateway', lands: true },
  landsButHangsUp: { hangUp: true, lands: true },
  neverAnswers: { stall: true },
  redirect: (status, location) => ({ status, message: 'Moved', headers: { location } }),
  primaryLimit: (status, resetSeconds) => ({
    status,
    message: 'API rate limit exceeded for installation.',
    headers: {
      'X-RateLimit-Remaining': '0',
      'X-RateLimit-Reset': String(Math.ceil(Date.now() / 1000) + resetSeconds),
    },
  }),
  secondaryLimit: (status, retryAfter) => ({
    status,
    message: 'You have exceeded a secondary rate limit.',
    headers: retryAfter === undefined ? {} : { 'Retry-After': String(retryAfter) },
  }),
};

class GitHub {
  token = `ghs_${'a1.B2_c3-'.repeat(58)}`;
  repository = {
    id: 5_000_000_001,
    full_name: 'octo/widgets',
    owner: { login: 'octo' },
    default_branch: 'main',
  };
  permissions = { checks: 'write', statuses: 'write', 'pull-requests': 'write' };
  /** The bot that an app's token acts as. */
  appLogin = BOT;
  /** Set to make the token a person's, which cannot create check runs. */
  personalLogin = null;
  /** Set to redirect every request that names the repository, as after a rename. */
  renamed = false;

  commits = new Set();
  checkRuns = [];
  statuses = [];
  comments = [];
  pulls = [];
  pullMessages = new Map();
  requests = [];
  mistakes = [];

  #faults = [];
  #lastId = 2 ** 32;
  #test;
  #prefix;

  constructor(test, origin, prefix) {
    this.#test = test;
    this.#prefix = prefix;
    this.origin = origin;
    this.apiUrl = origin + prefix;
    this.urlById = `${this.apiUrl}/repositories/${this.repository.id}`;
    this.webUrl = `${origin}/${this.repository.full_name}`;
  }

  get login() {
    return this.personalLogin ?? this.appLogin;
  }

  nextId() {
    return ++this.#lastId;
  }

  /** Adds a pull request, or moves an existing one. `mergedAs` is its commit on trunk. */
  addPull({ number = 7, head, base, fork = false, branch = 'topic', mergedAs, messages = [] }) {
    const repo = fork ? FORK : this.repository;
    const pull = {
      number,
      state: mergedAs ? 'closed' : 'open',
      locked: false,
      merged_at: mergedAs ? '2026-01-01T00:00:00Z' : null,
      merge_commit_sha: mergedAs ?? null,
      head: { sha: head, ref: branch, label: `${repo.owner.login}:${branch}`, repo },
      base: { sha: base, ref: this.repository.default_branch, repo: this.repository },
    };
    this.pulls = [...this.pulls.filter((other) => other.number !== number), pull];
    this.pullMessages.set(number, messages);
    this.commits.add(head).add(mergedAs);
    return pull;
  }

  /** `login` null is a deleted account. */
  addComment(number, body, login) {
    const comment = { id: this.nextId(), number, body, user: login === null ? null : { login } };
    this.comments.push(comment);
    return comment;
  }

  commentsOn(number) {
    return this.comments.filter((comment) => comment.number === number);
  }

  /** The requests whose 'METHOD /path' (without the repository) matches. */
  requestsTo(pattern) {
    return this.requests.filter(({ method, path }) => pattern.test(`${method} ${path}`));
  }

  /** Answers the next `times` matching requests with one of `faults`, after calling its `before`. */
  fail(pattern, fault, times = 1) {
    this.#faults.push({ pattern, fault, times });
  }

  /** A job started by any event. The four below fill in the usual payloads. */
  job(event, payload, { sha, ref }) {
    this.commits.add(sha);
    return new Job(this.#test, this, event, { repository: this.repository, ...payload }, sha, ref);
  }

  push({ after, before = '0'.repeat(40), ref = 'refs/heads/main' }) {
    return this.job('push', { ref, before, after }, { sha: after, ref });
  }

  /** Takes the fields of `addPull`, and `merge`, the test merge commit that is checked out. */
  pullRequest({ merge, ...fields }) {
    const pull = this.addPull(fields);
    const place = { sha: merge ?? pull.head.sha, ref: `refs/pull/${pull.number}/merge` };
    return this.job('pull_request', { number: pull.number, pull_request: pull }, place);
  }

  mergeGroup({ head, base, number = 7 }) {
    const ref = `refs/heads/gh-readonly-queue/main/pr-${number}-${base}`;
    const group = { head_sha: head, head_ref: ref, base_sha: base, base_ref: 'refs/heads/main' };
    return this.job('merge_group', { merge_group: group }, { sha: head, ref });
  }

  /** The job that follows the workflow of `pull`, with `trunk` checked out. */
  workflowRun({ pull, trunk }) {
    const run = {
      id: 41,
      event: 'pull_request',
      head_sha: pull.head.sha,
      head_branch: pull.head.ref,
      head_repository: pull.head.repo,
      pull_requests: [],
    };
    return this.job('workflow_run', { workflow_run: run }, { sha: trunk, ref: 'refs/heads/main' });
  }

  async serve(incoming, outgoing) {
    const url = new URL(incoming.url, this.origin);
    const request = {
      method: incoming.method,
      url,
      path: url.pathname.replace(/^.*?\/(repos\/[^/]+\/[^/]+|repositories\/\d+)/, ''),
      query: Object.fromEntries(url.searchParams),
      headers: incoming.headers,
      text: await text(incoming),
      time: Date.now(),
    };
    this.requests.push(request);

    const fault = this.#takeFault(request);
    fault.before?.();
    const replaced = fault.status || fault.hangUp || fault.stall;
    let response = !replaced || fault.lands ? this.#answer(request) : null;
    if (fault.stall) return;
    if (fault.hangUp) return incoming.socket.destroy();
    if (replaced) response = { body: { message: fault.message }, ...fault };

    const { status = 200, headers, body } = response;
    outgoing.writeHead(status, { 'content-type': 'application/json', ...headers });
    outgoing.end(JSON.stringify(body));
  }

  #takeFault({ method, path }) {
    const due = this.#faults.find(
      (each) => each.times > 0 && each.pattern.test(`${method} ${path}`),
    );
    if (due) due.times--;
    return due?.fault ?? {};
  }

  #answer(request) {
    try {
      return this.#route(request);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { status, headers, message, errors } = error;
      if (error.mistake) this.mistakes.push({ request: request.url.pathname, message, errors });
      return { status, headers, body: { message, errors, status: String(status) } };
    }
  }

  #route(request) {
    this.#checkHeaders(request);
    const { method, url } = request;
    const byName = `/repos/${this.repository.full_name}/`;
    const path = url.pathname.slice(this.#prefix.length);
    if (this.renamed && path.startsWith(byName)) {
      const headers = { location: this.urlById + request.path + url.search };
      throw new Refusal(method === 'GET' ? 301 : 307, 'Moved Permanently', { headers });
    }

    const named = path.replace(`/repositories/${this.repository.id}/`, byName);
    const route = routes.find((each) => each.method === method && each.pattern.test(named));
    const ours = named.startsWith(byName) || named === '/user';
    if (!route || !ours || !url.pathname.startsWith(this.#prefix))
      throw new Refusal(404, 'Not Found', { mistake: true });

    this.#checkPermission(route);
    request.body = parseBody(request);
    const errors = schemaObjections(route.template, request);
    if (errors.length > 0) throw new Refusal(422, 'Invalid request', { errors, mistake: true });
    return route.handle(this, request, route.pattern.exec(named).groups);
  }

  #checkHeaders({ headers }) {
    if (!headers['user-agent']) throw new Refusal(403, 'No User-Agent', { mistake: true });
    if (headers['x-github-api-version'] !== API_VERSION)
      throw new Refusal(400, 'Unsupported API version', { mistake: true });
    if (headers.accept !== 'application/vnd.github+json')
      throw new Refusal(415, 'Unsupported Accept header', { mistake: true });
    if (headers.authorization !== `Bearer ${this.token}`) throw new Refusal(401, 'Bad credentials');
  }

  #checkPermission({ method, scope }) {
    const needed = method === 'GET' ? 'read' : 'write';
    if (!scope || [needed, 'write'].includes(this.permissions[scope])) return;
    const headers = { 'x-accepted-github-permissions': `${scope.replace('-', '_')}=${needed}` };
    throw new Refusal(403, 'Resource not accessible by integration', { headers });
  }
}

function parseBody(request) {
  if (request.text === '') return null;
  if (request.headers['content-type'] !== 'application/json')
    throw new Refusal(400, 'The body is not labelled as JSON', { mistake: true });
  try {
    return JSON.parse(request.text);
  } catch {
    throw new Refusal(400, 'Problems parsing JSON', { mistake: true });
  }
}

/** Starts a stand-in that lasts as long as `test`. `prefix` is '/api/v3' for Enterprise Server. */
export async function startGitHub(test, { prefix = '' } = {}) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const github = new GitHub(test, `http://127.0.0.1:${server.address().port}`, prefix);
  server.on('request', (incoming, outgoing) => github.serve(incoming, outgoing));
  github.stop = () => {
    server.closeAllConnections();
    server.close();
  };
  server.unref();
  test.after(() => {
    github.stop();
    assert.deepEqual(github.mistakes, [], 'GitHub would have refused these requests');
  });
  return github;
}
