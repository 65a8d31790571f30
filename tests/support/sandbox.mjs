// Throwaway folders and repositories in which tests drive the real program.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));
export const benchgate = process.env.BENCHGATE ?? path.join(projectRoot, 'build/benchgate');

const SANITIZER_EXIT = 99;
const OUTPUT_LIMIT = 1 << 30;

/** Nothing of the developer's or the CI job's own set-up may reach a test. */
function cleanEnvironment(top) {
  return {
    PATH: `${path.dirname(benchgate)}:${process.env.PATH}`,
    HOME: path.join(top, 'home'),
    TMPDIR: path.join(top, 'tmp'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CEILING_DIRECTORIES: top,
    GIT_AUTHOR_NAME: 'Test Author',
    GIT_AUTHOR_EMAIL: 'author@example.com',
    GIT_COMMITTER_NAME: 'Test Author',
    GIT_COMMITTER_EMAIL: 'author@example.com',
    G_SLICE: 'always-malloc',
    G_DEBUG: 'fatal-criticals',
    ASAN_OPTIONS: `exitcode=${SANITIZER_EXIT}`,
    UBSAN_OPTIONS: `exitcode=${SANITIZER_EXIT}`,
  };
}

function outcome({ status, signal, stdout, stderr }, expected) {
  assert.notEqual(status, SANITIZER_EXIT, stderr);
  if (expected !== undefined) assert.equal(status, expected, `exit ${status ?? signal}\n${stdout}\n${stderr}`);
  return { status, signal, stdout, stderr, get json() { return JSON.parse(stdout); } };
}

/** A folder in a sandbox. Options everywhere: `env` (additions), `input`, and `status` to assert. */
export class Folder {
  constructor(dir, env) {
    this.dir = dir;
    this.env = env;
    fs.mkdirSync(dir, { recursive: true });
  }

  path(name) {
    return path.resolve(this.dir, name);
  }

  /** Another folder, such as `../clone`, with the same environment. */
  at(name) {
    return new Folder(this.path(name), this.env);
  }

  /** Writes text or bytes, or anything else as JSON, and returns the file's path. */
  write(name, content, options) {
    const file = this.path(name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    fs.writeFileSync(file, isRaw ? content : JSON.stringify(content), options);
    return file;
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  exists(name) {
    return fs.existsSync(this.path(name));
  }

  /** Runs any program to its end. */
  exec(program, args, { env, input, status } = {}) {
    const options = { cwd: this.dir, env: { ...this.env, ...env }, input, encoding: 'utf8', maxBuffer: OUTPUT_LIMIT };
    return outcome(spawnSync(program, args, options), status);
  }

  /** Runs benchgate to its end. This blocks, so use start() beside a server in the same process. */
  run(args, options) {
    return this.exec(benchgate, args, options);
  }

  /** Starts benchgate, or `program`. The promise of its outcome also has the process, as `child`. */
  start(args, { env, input, status, program = benchgate, detached } = {}) {
    const child = spawn(program, args, { cwd: this.dir, env: { ...this.env, ...env }, detached });
    const text = { stdout: '', stderr: '' };
    for (const name of Object.keys(text)) child[name].setEncoding('utf8').on('data', (chunk) => (text[name] += chunk));
    child.stdin.on('error', () => {}).end(input);
    const closed = new Promise((resolve, reject) => {
      child.on('error', reject).on('close', (code, signal) => resolve({ status: code, signal, ...text }));
    });
    return Object.assign(closed.then((result) => outcome(result, status)), { child });
  }

  git(...args) {
    const options = { cwd: this.dir, env: this.env, encoding: 'utf8', stdio: 'pipe', maxBuffer: OUTPUT_LIMIT };
    return execFileSync('git', args, options).trim();
  }

  /** Writes `files`, commits everything, and returns the commit's id. */
  commit(message, files = {}) {
    for (const [name, content] of Object.entries(files)) this.write(name, content);
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
    return this.git('rev-parse', 'HEAD');
  }

  /** Clones this repository's origin into the folder `name` beside it. */
  clone(name, ...options) {
    const clone = this.at(`../${name}`);
    clone.git('clone', '--quiet', ...options, this.git('remote', 'get-url', 'origin'), '.');
    return clone;
  }
}

/** An empty folder that is removed when the test `t` ends. */
export function sandbox(t) {
  const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'benchgate-test-')));
  t.after(() => fs.rmSync(top, { recursive: true, force: true, maxRetries: 3 }));
  const env = cleanEnvironment(top);
  for (const dir of [env.HOME, env.TMPDIR]) fs.mkdirSync(dir);
  return new Folder(path.join(top, 'work'), env);
}

/** A repository on `main` with one commit of `files`, pushed to the bare `../origin.git`. */
export function repository(t, files = {}, initOptions = []) {
  const repo = sandbox(t);
  const origin = repo.at('../origin.git');
  origin.git('init', '--quiet', '--bare', '--initial-branch=main', ...initOptions);
  repo.git('init', '--quiet', '--initial-branch=main', ...initOptions);
  repo.git('remote', 'add', 'origin', `file://${origin.dir}`);
  repo.commit('Start', files);
  repo.git('push', '--quiet', '--set-upstream', 'origin', 'main');
  return repo;
}

/** A run in the ADR's layout, from `{name: mean in ms}`, with `fields` added at the top. */
export function runDocument(means, fields = {}) {
  const benchmarks = Object.entries(means).map(([name, mean]) => ({
    name,
    iterations: 5,
    total_ms: { mean, std: mean / 200 },
  }));
  return { version: 1, host: { os: 'linux', arch: 'x86_64' }, ...fields, benchmarks };
}

/** The row of a JSON verdict for one benchmark and metric. */
export function resultOf(verdict, name, metric = 'time') {
  const result = verdict.results.find((row) => row.name === name && row.metric === metric);
  assert.ok(result, `no result for ${name} ${metric} in ${JSON.stringify(verdict)}`);
  return result;
}

/** Compares with tests/expected/NAME; `UPDATE_EXPECTED=1 ci/test.sh` rewrites those files. */
export function assertExpected(name, actual) {
  const file = path.join(projectRoot, 'tests/expected', name);
  if (process.env.UPDATE_EXPECTED) fs.writeFileSync(file, actual);
  assert.equal(actual, fs.readFileSync(file, 'utf8'));
}
