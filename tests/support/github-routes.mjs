// The stand-in's endpoints, with the rules that GitHub enforces but its schemas leave out.

const COMMENT_MAX_CHARACTERS = 65536;
const CHECK_TEXT_MAX_BYTES = 65535;
const ANNOTATION_TITLE_MAX_CHARACTERS = 255;
const ANNOTATION_MESSAGE_MAX_BYTES = 65536;
const STATUS_MAX_CHARACTERS = 140;
const PULL_COMMITS_MAX = 250;
const PAGE_SIZE = { usual: 30, most: 100 };

/** An error response. `mistake` marks one that a correct client never earns. */
export class Refusal extends Error {
  constructor(status, message, { headers = {}, errors, mistake = false } = {}) {
    super(message);
    Object.assign(this, { status, headers, errors, mistake });
  }
}

function demand(condition, resource, field, message) {
  if (condition) return;
  const errors = [{ resource, code: 'custom', field, message }];
  throw new Refusal(422, 'Validation Failed', { errors, mistake: true });
}

function found(thing) {
  if (!thing) throw new Refusal(404, 'Not Found');
  return thing;
}

function demandCommit(github, sha) {
  if (!github.commits.has(sha)) throw new Refusal(422, `No commit found for SHA: ${sha}`);
}

const characters = (text = '') => [...text].length;
const bytes = (text = '') => Buffer.byteLength(text);

function page(github, request, items, wrap = (body) => body) {
  const size = Math.min(Number(request.query.per_page ?? PAGE_SIZE.usual), PAGE_SIZE.most);
  const number = Number(request.query.page ?? 1);
  const link = (to, relation) => {
    const query = new URLSearchParams({ ...request.query, page: to });
    return `<${github.urlById}${request.path}?${query}>; rel="${relation}"`;
  };
  const links = [];
  if (number > 1) links.push(link(number - 1, 'prev'));
  if (number * size < items.length) links.push(link(number + 1, 'next'));
  return {
    headers: links.length > 0 ? { link: links.join(', ') } : {},
    body: wrap(items.slice((number - 1) * size, number * size)),
  };
}

function demandValidCheck({ status, conclusion, completed_at: completedAt, output = {} }) {
  const completed = status === 'completed' || completedAt !== undefined;
  demand(!completed || conclusion, 'CheckRun', 'conclusion', 'conclusion is missing');
  demand(conclusion !== 'stale', 'CheckRun', 'conclusion', 'only GitHub can mark a run stale');
  for (const field of ['summary', 'text']) {
    const message = `${field} exceeds a maximum bytesize of ${CHECK_TEXT_MAX_BYTES}`;
    demand(bytes(output[field]) <= CHECK_TEXT_MAX_BYTES, 'CheckRun', field, message);
  }
  for (const note of output.annotations ?? []) {
    const valid =
      characters(note.title) <= ANNOTATION_TITLE_MAX_CHARACTERS &&
      bytes(note.message) <= ANNOTATION_MESSAGE_MAX_BYTES &&
      note.start_line >= 1 &&
      note.end_line >= note.start_line;
    demand(valid, 'CheckRun', 'annotations', 'annotations are invalid');
  }
}

function createCheckRun(github, { body }) {
  if (github.personalLogin) throw new Refusal(403, 'You must authenticate via a GitHub App.');
  demandValidCheck(body);
  demandCommit(github, body.head_sha);
  const id = github.nextId();
  const status = body.conclusion ? 'completed' : (body.status ?? 'queued');
  const run = { ...body, id, status, html_url: `${github.webUrl}/runs/${id}` };
  github.checkRuns.push(run);
  return { status: 201, body: run };
}

function updateCheckRun(github, { body }, { check_run_id: id }) {
  const run = found(github.checkRuns.find((each) => each.id === Number(id)));
  demandValidCheck(body);
  const annotations = [...(run.output?.annotations ?? []), ...(body.output?.annotations ?? [])];
  Object.assign(run, body, { output: { ...run.output, ...body.output, annotations } });
  if (body.conclusion) run.status = 'completed';
  return { body: run };
}

function listCheckRuns(github, request, { ref }) {
  demandCommit(github, ref);
  const { check_name: name, filter } = request.query;
  let runs = github.checkRuns.filter((run) => run.head_sha === ref && (!name || run.name === name));
  if (filter !== 'all') runs = [...new Map(runs.map((run) => [run.name, run])).values()];
  return page(github, request, runs, (some) => ({ total_count: runs.length, check_runs: some }));
}

function createStatus(github, { body }, { sha }) {
  const { description = '' } = body;
  const tooLong = `description is too long (maximum is ${STATUS_MAX_CHARACTERS} characters)`;
  demand(characters(description) <= STATUS_MAX_CHARACTERS, 'Status', 'description', tooLong);
  const wide = /[\u{10000}-\u{10ffff}]/u.test(description);
  demand(!wide, 'Status', 'description', "description doesn't accept 4-byte Unicode");
  demandCommit(github, sha);
  const status = { ...body, id: github.nextId(), sha };
  github.statuses.push(status);
  return { status: 201, body: status };
}

const findPull = (github, number) => found(github.pulls.find((p) => p.number === Number(number)));
const findComment = (github, id) => found(github.comments.find((c) => c.id === Number(id)));

function demandValidComment({ body }) {
  const message = `Body is too long (maximum is ${COMMENT_MAX_CHARACTERS} characters)`;
  demand(characters(body) <= COMMENT_MAX_CHARACTERS, 'IssueComment', 'data', message);
}

function listComments(github, request, { issue_number: number }) {
  return page(github, request, github.commentsOn(findPull(github, number).number));
}

function createComment(github, { body }, { issue_number: number }) {
  const pull = findPull(github, number);
  if (pull.locked) throw new Refusal(403, 'Unable to create comment because issue is locked.');
  demandValidComment(body);
  return { status: 201, body: github.addComment(pull.number, body.body, github.login) };
}

// GitHub lets a token with write access edit anybody's comment, so only the client can prevent it.
function updateComment(github, { body }, { comment_id: id }) {
  const comment = findComment(github, id);
  demandValidComment(body);
  return { body: Object.assign(comment, body) };
}

function deleteComment(github, request, { comment_id: id }) {
  github.comments.splice(github.comments.indexOf(findComment(github, id)), 1);
  return { status: 204 };
}

function listPulls(github, request) {
  const { state = 'open', head, base } = request.query;
  const pulls = github.pulls.filter(
    (pull) =>
      (state === 'all' || pull.state === state) &&
      (!head || pull.head.label === head) &&
      (!base || pull.base.ref === base),
  );
  return page(github, request, pulls);
}

function listPullCommits(github, request, { pull_number: number }) {
  const messages = github.pullMessages.get(findPull(github, number).number);
  const commits = messages.slice(0, PULL_COMMITS_MAX).map((message) => ({ commit: { message } }));
  return page(github, request, commits);
}

function listPullsOfCommit(github, request, { commit_sha: sha }) {
  demandCommit(github, sha);
  const holds = (pull) => sha === (pull.merged_at ? pull.merge_commit_sha : pull.head.sha);
  return page(github, request, github.pulls.filter(holds));
}

function getPull(github, request, { pull_number: number }) {
  return { body: findPull(github, number) };
}

function getUser(github) {
  if (!github.personalLogin) throw new Refusal(403, 'Resource not accessible by integration');
  return { body: { login: github.personalLogin } };
}

const REPO = '/repos/{owner}/{repo}';

/** Method, path in the OpenAPI description, the token's permission, and the handler. */
export const routes = [
  ['POST', `${REPO}/check-runs`, 'checks', createCheckRun],
  ['PATCH', `${REPO}/check-runs/{check_run_id}`, 'checks', updateCheckRun],
  ['GET', `${REPO}/commits/{ref}/check-runs`, 'checks', listCheckRuns],
  ['POST', `${REPO}/statuses/{sha}`, 'statuses', createStatus],
  ['GET', `${REPO}/issues/{issue_number}/comments`, 'pull-requests', listComments],
  ['POST', `${REPO}/issues/{issue_number}/comments`, 'pull-requests', createComment],
  ['PATCH', `${REPO}/issues/comments/{comment_id}`, 'pull-requests', updateComment],
  ['DELETE', `${REPO}/issues/comments/{comment_id}`, 'pull-requests', deleteComment],
  ['GET', `${REPO}/pulls`, 'pull-requests', listPulls],
  ['GET', `${REPO}/pulls/{pull_number}`, 'pull-requests', getPull],
  ['GET', `${REPO}/pulls/{pull_number}/commits`, 'pull-requests', listPullCommits],
  ['GET', `${REPO}/commits/{commit_sha}/pulls`, 'pull-requests', listPullsOfCommit],
  ['GET', '/user', null, getUser],
].map(([method, template, scope, handle]) => ({
  method,
  template,
  scope,
  handle,
  pattern: new RegExp(`^${template.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
}));
