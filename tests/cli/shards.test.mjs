// Several result files as one run.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { repository, runDocument, sandbox } from '../support/sandbox.mjs';

const entry = (name) => `[[benchmark]]\nname = "${name}"\ncommand = "true"\n`;

test('the shards of a matrix are judged and recorded as one run', (t) => {
  const repo = repository(t, { 'benchmarks/manifest.toml': ['a', 'b', 'c', 'd'].map(entry).join('') });
  const files = [1, 2, 3].map((shard) => {
    repo.run(['run', '--shard', `${shard}/3`, '--benchmark-json', `${shard}.json`], { status: 0 });
    return `${shard}.json`;
  });
  assert.match(repo.run(['check', files[0], files[2]], { status: 2 }).stderr, /shard 2\/3 is missing/);

  repo.run(['check', '--record', ...files], { status: 0 });
  const [run, ...others] = repo.run(['history', 'export']).json.runs;
  assert.deepEqual(others, []);
  assert.deepEqual(run.benchmarks.map(({ name }) => name).sort(), ['a', 'b', 'c', 'd']);
  assert.deepEqual(new Set(run.benchmarks.map(({ shard }) => shard)), new Set([1, 2, 3]));
});

test('files that are not parts of one run are refused, by name', (t) => {
  const folder = sandbox(t);
  folder.write('history.json', { version: 1, runs: [] });
  const commit = 'a'.repeat(40);
  folder.write('first.json', runDocument({ a: 1 }, { commit, shard: { index: 1, count: 2 } }));
  const cases = [
    [{ a: 1 }, { shard: { index: 2, count: 2 } }, /benchmark 'a' is also in first\.json/],
    [{ b: 1 }, { shard: { index: 1, count: 2 } }, /it is shard 1\/2, and so is first\.json/],
    [{ b: 1 }, { shard: { index: 2, count: 3 } }, /one of 3 shards/],
    [{ b: 1 }, { commit: 'b'.repeat(40) }, /it is of commit b+, but/],
    [{ b: 1 }, { testbed: 'laptop' }, /from testbed 'laptop'/],
  ];
  for (const [means, fields, message] of cases) {
    folder.write('second.json', runDocument(means, fields));
    const { stderr } = folder.run(['check', '--history', 'history.json', 'first.json', 'second.json'], { status: 2 });
    assert.match(stderr, /^benchgate: second\.json: /);
    assert.match(stderr, message);
  }
});
