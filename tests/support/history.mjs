// Putting runs on the perf branch and reading them back.
import { runDocument } from './sandbox.mjs';

export const STEADY_MS = 100;

/** A steady run that its `label`, which becomes its subject, tells apart. */
export function labelled(label, fields = {}, means = { parse: STEADY_MS }) {
  return runDocument(means, { subject: String(label), ...fields });
}

export function labels(count, from = 0) {
  return Array.from({ length: count }, (_, index) => String(from + index));
}

/** Judges and records one run; `flags` may add `--push`. */
export function record(repo, run, flags = [], options = {}) {
  return repo.run(['check', '-', '--record', ...flags], { input: JSON.stringify(run), status: 0, ...options });
}

export function importRuns(repo, runs, flags = [], options = {}) {
  const input = JSON.stringify({ version: 1, runs });
  return repo.run(['history', 'import', '-', ...flags], { input, status: 0, ...options });
}

export function exported(repo, ...flags) {
  return repo.run(['history', 'export', ...flags], { status: 0 }).json;
}

export function subjects(repo, ...flags) {
  return exported(repo, ...flags).runs.map((run) => run.subject);
}

/** The paths at the tip of the remote's branch. */
export function remoteFiles(repo, branch = 'perf') {
  return repo.at('../origin.git').git('ls-tree', '-r', '--name-only', branch).split('\n');
}

/** All that benchgate must leave as it is in a user's checkout. */
export function userState(repo) {
  const branches = repo.git('for-each-ref', 'refs/heads', 'refs/stash', 'refs/tags');
  return {
    head: repo.read(repo.git('rev-parse', '--git-path', 'HEAD')),
    index: repo.git('hash-object', repo.git('rev-parse', '--git-path', 'index')),
    status: repo.git('--no-optional-locks', 'status', '--porcelain', '--ignored'),
    branches: branches.split('\n').filter((line) => !line.endsWith('refs/heads/perf')),
    trees: repo.git('worktree', 'list'),
  };
}
