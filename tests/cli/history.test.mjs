import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { exported, importRuns, labelled, labels, record, remoteFiles, subjects, userState } from '../support/history.mjs';
import { projectRoot, repository, sandbox } from '../support/sandbox.mjs';

/** Pushes a commit that `change` makes to the remote's perf branch, as a person would. */
function editBranch(repo, change) {
  const editor = repo.clone('editor', '--branch=perf');
  change(editor);
  editor.commit('Edit by hand');
  editor.git('push', '--quiet');
}

test('the branch is made on first use, and the checkout is left alone', (t) => {
  const repo = repository(t, { 'a.txt': 'a' });
  repo.write('untracked.txt', 'u');
  const before = userState(repo);
  assert.deepEqual(subjects(repo), []);
  record(repo, labelled('first'));
  assert.equal(repo.git('ls-remote', 'origin', 'perf'), '');
  record(repo, labelled('second'), ['--push']);
  assert.deepEqual(userState(repo), before);
  assert.deepEqual(subjects(repo.clone('reader', '--depth=1')), ['first', 'second']);
  assert.equal(repo.exec('git', ['merge-base', 'main', 'perf']).status, 1);
  assert.equal(repo.git('rev-parse', '--is-shallow-repository'), 'false');
});

test('a repository without a remote keeps its history to itself', (t) => {
  const repo = repository(t);
  repo.git('remote', 'remove', 'origin');
  record(repo, labelled('only'));
  assert.deepEqual(subjects(repo), ['only']);
  assert.match(repo.run(['history', 'push'], { status: 2 }).stderr, /has no remote/);
});

test('runs keep the order of recording whatever their dates', (t) => {
  const repo = repository(t);
  const dates = ['2030-01-01T00:00:00Z', '2020-01-01T00:00:00Z', '2020-01-01T00:00:00Z', undefined, undefined];
  dates.forEach((timestamp, index) => record(repo, labelled(index, { timestamp })));
  assert.deepEqual(subjects(repo), labels(dates.length));
});

test('equal runs are all kept', (t) => {
  const repo = repository(t);
  const run = labelled('same', { timestamp: '2020-01-01T00:00:00Z' });
  record(repo, run);
  record(repo, run, ['--push']);
  assert.equal(remoteFiles(repo).length, 2);
});

test('the tip keeps 100 runs per testbed, and --all reaches the rest from a shallow clone', (t) => {
  const repo = repository(t);
  repo.commit('Second');
  repo.git('push', '--quiet');
  importRuns(repo, [labelled('other')], ['--testbed', '../.git']);
  importRuns(repo, labels(130).map((label) => labelled(label)), ['--push']);
  const clone = repo.clone('ci', '--depth=1');
  record(clone, labelled(130), ['--push']);
  assert.equal(remoteFiles(repo).length, 101);
  assert.deepEqual(subjects(clone), ['other', ...labels(100, 31)]);
  assert.deepEqual(subjects(clone, '--all'), ['other', ...labels(131)]);
  assert.deepEqual(subjects(clone, '--testbed', '../.git'), ['other']);
  assert.equal(clone.git('rev-list', '--count', 'HEAD'), '1');
  assert.match(clone.run(['history', 'list', '--testbed', 'mac'], { status: 2 }).stderr, /no runs of the testbed 'mac'; it has .*linux-x86_64/);
});

test('runs recorded here neither block nor replace those pushed meanwhile', (t) => {
  const repo = repository(t);
  const other = repo.clone('other');
  record(repo, labelled('mine'));
  record(other, labelled('theirs'), ['--push']);
  assert.deepEqual(subjects(repo), ['mine', 'theirs']);
  repo.run(['history', 'push'], { status: 0 });
  assert.deepEqual(subjects(other), ['mine', 'theirs']);
  assert.equal(repo.git('rev-parse', 'perf'), repo.at('../origin.git').git('rev-parse', 'perf'));
});

test('a run that somebody removed from the branch is not brought back', (t) => {
  const repo = repository(t);
  importRuns(repo, [labelled('bad'), labelled('good')], ['--push']);
  editBranch(repo, (editor) => editor.git('rm', remoteFiles(repo)[0]));
  record(repo, labelled('later'), ['--push']);
  assert.deepEqual(subjects(repo), ['good', 'later']);
});

test('a local branch that was wound back, or a remote one that was lost, blocks no push', (t) => {
  const repo = repository(t);
  for (const label of labels(2)) record(repo, labelled(label), ['--push']);
  repo.git('branch', '--force', 'perf', 'perf~');
  record(repo, labelled(2), ['--push']);
  assert.equal(remoteFiles(repo).length, 3);
  repo.at('../origin.git').git('branch', '--delete', '--force', 'perf');
  record(repo, labelled(3), ['--push']);
  assert.deepEqual(subjects(repo.clone('reader')), labels(4));
});

test('a dirty run is kept here, and not even `git push --all` sends it', (t) => {
  const repo = repository(t, { 'a.txt': 'a' });
  record(repo, labelled('clean'));
  repo.write('a.txt', 'edited');
  record(repo, labelled('dirty'), ['--push']);
  repo.git('push', '--quiet', '--all');
  assert.deepEqual(exported(repo).runs.map((run) => run.dirty), [false, true]);
  assert.deepEqual(subjects(repo.clone('reader'), '--all'), ['clean']);
});

test('damaged, newer and foreign files are never deleted, and the first two are named', (t) => {
  const repo = repository(t);
  importRuns(repo, labels(3).map((label) => labelled(label)), ['--push']);
  const [damaged, newer] = remoteFiles(repo);
  editBranch(repo, (editor) => {
    editor.write(damaged, '{"version": 1, "bench');
    editor.write(newer, { version: 99, runs: 'elsewhere' });
    editor.write('notes/"odd" name.txt', 'mine');
  });
  const { stderr } = repo.run(['history', 'list'], { status: 0 });
  assert.match(stderr, new RegExp(`${damaged}:1:\\d+: invalid JSON`));
  assert.match(stderr, new RegExp(`${newer}: format version 99 .* upgrade`));
  importRuns(repo, labels(105, 3).map((label) => labelled(label)), ['--push']);
  const files = remoteFiles(repo);
  assert.equal(files.length, 103);
  assert.ok(files.includes(damaged) && files.includes(newer) && files.some((file) => file.includes('notes/')));
});

const unfitBranches = {
  'is checked out': (repo) => {
    record(repo, labelled('first'));
    repo.git('worktree', 'add', '--quiet', '../elsewhere', 'perf');
  },
  'shares history with trunk': (repo) => repo.git('branch', 'perf'),
  'refs/remotes/origin/perf shares history': (repo) => {
    repo.git('push', '--quiet', 'origin', 'main:perf');
    repo.commit('Later');
    repo.git('push', '--quiet');
    return repo.clone('ci', '--depth=1');
  },
  'clashes with refs/heads/perf/fix;': (repo) => repo.git('branch', 'perf/fix'),
  'clashes with refs/heads/perf/fix on the remote': (repo) => {
    repo.git('push', '--quiet', 'origin', 'main:refs/heads/perf/fix');
    return repo.clone('ci', '--depth=1');
  },
};

for (const [cause, prepare] of Object.entries(unfitBranches)) {
  test(`an unfit branch is refused: ${cause}`, (t) => {
    const repo = repository(t, { 'a.txt': 'a' });
    const writer = prepare(repo) || repo;
    const before = repo.git('ls-remote', 'origin');
    const { stderr } = importRuns(writer, [labelled('new')], ['--push'], { status: 2 });
    assert.ok(stderr.includes(cause) && stderr.includes("'branch' key"), stderr);
    assert.equal(repo.git('ls-remote', 'origin'), before);
  });
}

test("the manifest's branch key moves the history, and a tag of that name is no obstacle", (t) => {
  const repo = repository(t, { 'benchmarks/manifest.toml': '[config]\nbranch = "bench/data"\n' });
  repo.git('branch', 'perf');
  repo.git('tag', 'bench/data');
  repo.git('push', '--quiet', '--tags');
  record(repo, labelled('first'), ['--push']);
  assert.equal(remoteFiles(repo, 'refs/heads/bench/data').length, 1);
  assert.deepEqual(subjects(repo.clone('reader').at('benchmarks')), ['first']);
});

test('importing twice adds nothing, from any clone and past retention', (t) => {
  const repo = repository(t);
  const runs = labels(120).map((label) => labelled(label, { commit: 'abcdef0' }, { parse: 100 / 3 + (label % 7) }));
  assert.match(importRuns(repo, runs, ['--push']).stderr, /imported 120 runs of linux-x86_64/);
  const clone = repo.clone('ci', '--depth=1');
  const tip = repo.git('ls-remote', 'origin', 'perf');
  assert.match(importRuns(clone, runs, ['--push']).stderr, /imported 0 runs .*120 already/);
  importRuns(clone, exported(clone, '--all').runs, ['--push']);
  assert.equal(repo.git('ls-remote', 'origin', 'perf'), tip);
  assert.deepEqual(subjects(clone, '--all'), labels(120));
});

test("imported runs go before later ones, in their file's order", (t) => {
  const repo = repository(t);
  record(repo, labelled('own'));
  const on = (label, day) => labelled(label, { timestamp: `2020-01-0${day}T00:00:00Z` });
  importRuns(repo, [on('a', 2), on('b', 1), on('c', 3)]);
  importRuns(repo, [{ ...on('d', 3), commit: '1234567' }]);
  assert.deepEqual(subjects(repo), ['a', 'b', 'c', 'd', 'own']);
});

test('one bad file stops the whole import', (t) => {
  const repo = repository(t);
  const files = [repo.write('good.json', { version: 1, runs: [labelled('a')] }), repo.write('bad.json', '{"runs": [')];
  assert.match(repo.run(['history', 'import', ...files], { status: 2 }).stderr, /bad\.json:1/);
  assert.deepEqual(subjects(repo), []);
});

test('no cell of the CSV is a formula', (t) => {
  const folder = sandbox(t);
  const run = labelled('@SUM(A1), "quoted"\nnext;=1', { commit: 'abcdef0', testbed: ' +x' }, { '=cmd|calc': 2 });
  folder.write('history.json', { version: 1, runs: [run] });
  assert.equal(
    folder.run(['history', 'export', '--format', 'csv', '--history', 'history.json'], { status: 0 }).stdout,
    'timestamp,commit,testbed,benchmark,metric,unit,mean,sd,count,status,dirty,subject\n' +
      `,abcdef0, '+x,'=cmd|calc,time,ms,2,0.01,5,,false,"'@SUM(A1), ""quoted"" next;'=1"\n`,
  );
});

test('misuse is explained', (t) => {
  const folder = sandbox(t);
  const cases = [
    [[], /list, export, import or push/],
    [['exprot'], /did you mean 'export'/],
    [['import'], /needs a file/],
    [['export', 'out.json'], /unexpected argument 'out.json'/],
    [['export', '--format', 'xml'], /json or csv/],
    [['list'], /git repository/],
  ];
  for (const [args, message] of cases) assert.match(folder.run(['history', ...args], { status: 2 }).stderr, message);
});

test('a branch in the version 1 layout opens whole', (t) => {
  const fixture = path.join(projectRoot, 'tests/fixtures/branch-v1');
  const repo = repository(t);
  repo.git('switch', '--quiet', '--orphan', 'perf');
  fs.cpSync(fixture, repo.dir, { recursive: true });
  repo.commit('Store');
  repo.git('push', '--quiet', 'origin', 'perf');

  const stored = (folder) =>
    remoteFiles(repo)
      .filter((file) => file.startsWith(folder))
      .sort((one, other) => path.basename(one).localeCompare(path.basename(other)))
      .map((file) => JSON.parse(repo.read(file)));
  const { stderr, json } = repo.clone('reader', '--depth=1').run(['history', 'export'], { status: 0 });
  assert.equal(stderr, '');
  assert.equal(json.runs.length, 3);
  assert.deepEqual(json.runs, stored('runs/'));
  assert.deepEqual(json.acceptances.map((acceptance) => ({ version: 1, ...acceptance })), stored('acceptances/'));
});
