import assert from 'node:assert/strict';
import { test } from 'node:test';

import { exported, importRuns, labelled, labels, record, remoteFiles, subjects } from '../support/history.mjs';
import { repository, resultOf } from '../support/sandbox.mjs';

const STEADY = { 'parse@O0': 100, 'parse@O3': 200, lex: 50, emit: 70, link: 30, check: 20 };
const SLOW = { ...STEADY, 'parse@O3': 300, lex: 80 };

function wobbling(label, means, fields) {
  const entries = Object.entries(means).map(([name, mean], index) => [name, mean * (1 + Math.sin(label * 7 + index * 3) / 300)]);
  return labelled(label, fields, Object.fromEntries(entries));
}

/** A repository whose newest commit made two benchmarks slower. */
function regressed(t) {
  const repo = repository(t);
  importRuns(repo, labels(30).map((label) => wobbling(label, STEADY)));
  const guilty = repo.commit('Slow down');
  record(repo, wobbling(30, SLOW), ['--push'], { status: 1 });
  return { repo, guilty };
}

function nextVerdict(repo) {
  repo.commit('Next');
  return repo.run(['check', '-', '--format', 'json'], { input: JSON.stringify(wobbling(31, SLOW)), status: 0 }).json;
}

test('accepting records who and why, and moves the baseline of what it names', (t) => {
  const { repo, guilty } = regressed(t);
  const { stdout } = repo.run(['accept', 'parse', '--reason', 'Checks bounds, naïvely', '--push'], { status: 0 });
  assert.match(stdout, /^Accepted parse@O3 on linux-x86_64/);

  const reader = repo.clone('reader', '--depth=1');
  const [{ timestamp, ...acceptance }, ...others] = exported(reader).acceptances;
  assert.match(timestamp, /^\d{4}-.*Z$/);
  assert.deepEqual(others, []);
  assert.deepEqual(acceptance, {
    benchmark: 'parse@O3',
    testbed: 'linux-x86_64',
    commit: guilty,
    reason: 'Checks bounds, naïvely',
    author: 'Test Author <author@example.com>',
  });
  assert.match(reader.run(['history', 'list'], { status: 0 }).stdout, / fail [^]*parse@O3 +Test Author.* Checks bounds/);

  const verdict = nextVerdict(repo);
  assert.notEqual(resultOf(verdict, 'parse@O3').status, 'inherited');
  assert.ok(resultOf(verdict, 'parse@O3').baseline > 290);
  assert.equal(resultOf(verdict, 'lex').status, 'inherited');
});

test('without names it takes all that is open, once', (t) => {
  const { repo } = regressed(t);
  repo.run(['accept', '--reason', 'Safer'], { status: 0 });
  assert.match(repo.run(['accept', '--reason', 'Again'], { status: 0 }).stdout, /No slowdown is open/);
  assert.deepEqual(exported(repo).acceptances.map((acceptance) => acceptance.benchmark).sort(), ['lex', 'parse@O3']);
  assert.equal(exported(repo.clone('reader')).acceptances, undefined);
});

test('a mistake records nothing', (t) => {
  const { repo } = regressed(t);
  assert.match(repo.run(['accept', 'lex', 'prase', '--reason', 'x'], { status: 2 }).stderr, /'prase'; did you mean 'parse'/);
  assert.match(repo.run(['accept', 'lex'], { status: 2 }).stderr, /--reason/);
  assert.match(repo.run(['accept', 'lex', '--reason', ' '], { status: 2 }).stderr, /--reason/);
  assert.match(repo.run(['accept', '--testbed', 'mac', '--reason', 'x'], { status: 2 }).stderr, /no runs of the testbed/);
  assert.equal(exported(repo).acceptances, undefined);
  assert.match(repository(t).run(['accept', '--reason', 'x'], { status: 2 }).stderr, /nothing to accept/);
});

test('retention keeps acceptances, and what an open regression rests on', (t) => {
  const { repo } = regressed(t);
  repo.run(['accept', 'parse', '--reason', 'Safer'], { status: 0 });
  repo.commit('Unrelated');
  record(repo, wobbling(31, SLOW));
  const inherited = exported(repo).runs.at(-1);
  const later = labels(120, 32).map((label) => ({ ...inherited, subject: label, timestamp: undefined, commit: undefined }));
  importRuns(repo, later, ['--push']);

  const kept = subjects(repo);
  assert.ok(kept.includes('29') && kept.includes('30') && !kept.includes('40'), kept.join());
  assert.equal(remoteFiles(repo).filter((file) => file.startsWith('acceptances/')).length, 1);
  assert.equal(resultOf(nextVerdict(repo), 'lex').status, 'inherited');
});
