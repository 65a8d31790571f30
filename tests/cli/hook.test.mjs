import assert from 'node:assert/strict';
import { test } from 'node:test';

import { labelled, record } from '../support/history.mjs';
import { repository } from '../support/sandbox.mjs';

// The harness reports what the build wrote down, so no verdict here depends on a stopwatch.
const MANIFEST = `[config]
build = "sh build.sh"

[[benchmark]]
name = "work"
command = "cp built.json result.json"
results = "result.json"
`;
const BUILD = 'test -z "$GIT_DIR" && echo >> "$HOME/builds" && cp cost.json built.json\n';

function costing(value) {
  return { 'cost.json': [{ name: 'work', unit: 'ms', value }] };
}

function hooked(t, prepare = () => {}) {
  const repo = repository(t, { 'benchmarks/manifest.toml': MANIFEST, 'build.sh': BUILD, ...costing(100) });
  prepare(repo);
  repo.run(['init', '--hook'], { status: 0 });
  return repo;
}

function push(repo, status, ...args) {
  const { stdout, stderr } = repo.exec('git', ['push', ...args], { status });
  return stdout + stderr;
}

test('only a regression blocks a push, and the way round is told', (t) => {
  const repo = hooked(t);
  repo.git('switch', '--quiet', '--create', 'topic');
  repo.commit('Harmless');
  repo.commit('Slower', costing(200));
  repo.write('cost.json', costing(100)['cost.json']);
  assert.match(push(repo, 1, 'origin', 'topic'), /work[^]*slower[^]*--no-verify/);
  assert.equal(repo.git('ls-remote', 'origin', 'topic'), '');
  assert.match(push(repo, 0, 'origin', 'HEAD~:refs/heads/topic'), /comparing topic/);
  push(repo, 1, repo.git('remote', 'get-url', 'origin'), 'topic:main');

  repo.commit('Break the build', { 'build.sh': 'exit 1' });
  assert.match(push(repo, 0, 'origin', 'topic'), /topic is pushed unchecked/);
  repo.commit('Mend it\n\nPerf-Accept: work it is worth it', { 'build.sh': BUILD, ...costing(200) });
  assert.match(push(repo, 0, 'origin', 'topic'), /accepted/);
});

test('deletions, tags, the perf branch and pushes of nothing new build nothing', (t) => {
  const repo = hooked(t);
  record(repo, labelled('first'));
  push(repo, 0, 'origin', 'main', 'main:refs/heads/copy', 'perf');
  push(repo, 0, 'origin', 'main');
  repo.commit('Slower', costing(200));
  repo.git('tag', '--annotate', '--message', 'Release', 'v1');
  push(repo, 0, 'origin', 'v1', ':copy');
  assert.ok(!repo.exists('../home/builds'));
});

test('a linked work tree, and a remote tip that is not here, are no obstacle', (t) => {
  const repo = hooked(t);
  const other = repo.clone('other');
  other.commit('Elsewhere');
  other.git('push', '--quiet');
  repo.git('worktree', 'add', '--quiet', '../linked');
  const linked = repo.at('../linked');
  linked.commit('Slower', costing(200));
  assert.match(push(linked, 1, '--force', 'origin', 'HEAD:main'), /the push is stopped/);
});

test('a hook that was there runs first, under its own name, with the same input', (t) => {
  const earlier = '#!/usr/bin/env sh\n{ basename "$0"; echo "$1"; cat; } > "$HOME/seen"\ntest ! -e "$HOME/veto"\n';
  const repo = hooked(t, (fresh) => {
    fresh.git('config', 'core.hooksPath', '../shared hooks');
    fresh.write('../shared hooks/pre-push', earlier, { mode: 0o755 });
  });
  const installed = repo.read('../shared hooks/pre-push');
  repo.run(['init', '--hook'], { status: 0 });
  assert.equal(repo.read('../shared hooks/pre-push'), installed);
  assert.equal(repo.read('../shared hooks/pre-push.before-benchgate'), earlier);

  const old = repo.git('rev-parse', 'HEAD');
  const slower = repo.commit('Slower', costing(200));
  assert.match(push(repo, 1), /the push is stopped/);
  assert.equal(repo.read('../home/seen'), `pre-push\norigin\nrefs/heads/main ${slower} refs/heads/main ${old}\n`);
  repo.write('../home/veto', '');
  assert.doesNotMatch(push(repo, 1), /comparing/);
});
