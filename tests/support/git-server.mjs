// A real git server on loopback: `git http-backend` behind a token, in a process of its own so
// that tests can call git and benchgate synchronously.
import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const TOKEN = `ghs_${'Ab1._-'.repeat(86)}`;
export const AUTHORIZATION = `basic ${Buffer.from(`x-access-token:${TOKEN}`).toString('base64')}`;

function runBackend(root, request, response, afterwards) {
  const url = new URL(request.url, 'http://localhost');
  const env = {
    ...process.env,
    GIT_PROJECT_ROOT: root,
    GIT_HTTP_EXPORT_ALL: '1',
    REMOTE_USER: 'ci',
    REQUEST_METHOD: request.method,
    PATH_INFO: url.pathname,
    QUERY_STRING: url.search.slice(1),
    CONTENT_TYPE: request.headers['content-type'] ?? '',
    HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
    GIT_PROTOCOL: request.headers['git-protocol'] ?? '',
  };
  const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  request.pipe(backend.stdin).on('error', () => {});
  request.on('error', () => backend.stdin.end());
  const chunks = [];
  backend.stdout.on('data', (chunk) => chunks.push(chunk));
  backend.on('close', () => {
    if (afterwards) return afterwards();
    const output = Buffer.concat(chunks);
    const end = output.indexOf('\r\n\r\n');
    const lines = output.subarray(0, end).toString().split('\r\n').filter(Boolean);
    const { Status: status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
    response.writeHead(parseInt(status), headers).end(output.subarray(end + 4));
  });
}

function serve(root, control) {
  const server = http.createServer((request, response) => {
    const { fault, location } = JSON.parse(fs.readFileSync(`${control}.json`, 'utf8'));
    const { authorization = null } = request.headers;
    fs.appendFileSync(`${control}.log`, `${JSON.stringify({ url: request.url, authorization })}\n`);
    const pushing = request.url.includes('git-receive-pack');
    if (fault === 'down') return response.writeHead(503).end();
    if (fault === 'redirect') return response.writeHead(302, { location: location + request.url }).end();
    if (authorization?.replace(/^Basic/, 'basic') !== AUTHORIZATION) return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    if (fault === 'read-only' && pushing) return response.writeHead(403).end();
    const losesAnswer = fault === 'lost-answer' && pushing && request.method === 'POST';
    runBackend(root, request, response, losesAnswer ? () => response.writeHead(502).end() : null);
  });
  server.listen(0, '127.0.0.1', () => process.send(server.address().port));
  process.on('disconnect', () => process.exit());
}

let servers = 0;

/** Serves the `../origin.git` of a repository() until the test `t` ends. */
export async function gitServer(t, repo) {
  const control = repo.path(`../server-${servers++}`);
  fs.writeFileSync(`${control}.json`, '{}');
  fs.writeFileSync(`${control}.log`, '');
  repo.at('../origin.git').git('config', 'uploadpack.allowFilter', 'true');
  const child = fork(fileURLToPath(import.meta.url), [path.dirname(repo.dir), control], { env: repo.env, execArgv: [] });
  t.after(() => child.kill());
  const [port] = await once(child, 'message');
  const origin = `http://127.0.0.1:${port}`;
  const url = `${origin}/origin.git`;
  return {
    origin,
    url,

    /** 'down', 'read-only', 'lost-answer', 'redirect' (to `location`), or nothing to recover. */
    fail(fault, location) {
      fs.writeFileSync(`${control}.json`, JSON.stringify({ fault, location }));
    },

    requests() {
      return fs.readFileSync(`${control}.log`, 'utf8').split('\n').filter(Boolean).map((line) => JSON.parse(line));
    },

    /** A clone as actions/checkout leaves it: one commit, and the token in an included file. */
    checkout(name, { persist = true, options = ['--depth=1'] } = {}) {
      const clone = repo.at(`../${name}`);
      const credentials = repo.write(`../${name}.config`, `[http "${origin}/"]\nextraheader = AUTHORIZATION: ${AUTHORIZATION}\n`);
      clone.git('-c', `include.path=${credentials}`, 'clone', '--quiet', ...options, url, '.');
      for (const suffix of persist ? ['', '/worktrees/*'] : [])
        clone.git('config', `includeIf.gitdir:${clone.path('.git')}${suffix}.path`, credentials);
      return clone;
    },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) serve(process.argv[2], process.argv[3]);
