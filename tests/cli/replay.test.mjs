import assert from 'node:assert/strict';
import { test } from 'node:test';

import { commitId, runner, times } from '../support/runs.mjs';
import { repository, runDocument, sandbox } from '../support/sandbox.mjs';

/** Run 21 is a fluke, run 31 a fluke on a repeated commit, and run 41 begins a lasting 20%. */
function withHistory(t) {
  const [quiet, loud] = [runner({ shared: 0, own: 0.003 }), runner({ seed: 2, shared: 0, own: 0.05 })];
  const runs = times(50, (index) => {
    const factor = index === 20 || index === 30 ? 1.3 : index >= 40 ? 1.2 : 1;
    const means = { ...quiet({ quiet: 100 * factor }), ...loud({ loud: 100 }) };
    return runDocument(means, { commit: commitId(index === 30 ? 29 : index) });
  });
  const folder = sandbox(t);
  folder.write('history.json', { version: 1, runs });
  return (...flags) => folder.run(['replay', '--history', 'history.json', ...flags], { status: 0 });
}

test('it lists the alarms, tells the false ones, and says what each benchmark can show', (t) => {
  const [replay] = withHistory(t)('--format', 'json').json.testbeds;
  assert.deepEqual([replay.runs, replay.judged, replay.false_alarms], [50, 47, 2]);
  assert.deepEqual(
    replay.alarms.map(({ run, name, sequel }) => [run, name, sequel]),
    [[21, 'quiet', 'vanished'], [31, 'quiet', 'same-code'], [41, 'quiet', 'lasted']],
  );
  const [quiet, loud] = replay.results;
  assert.ok(quiet.detectable < 0.03 && loud.detectable > 0.07 && loud.detectable < 0.5, JSON.stringify(replay.results));
});

test('it tries another threshold, and has views for people', (t) => {
  const replay = withHistory(t);
  assert.match(replay('--threshold', '40%').stdout, /linux-x86_64: 0 alarms in 47 judged runs/);
  assert.match(replay().stdout, /41 +0040c+ +quiet +time +\+\d\d\.\d% +1 +it lasted/);
  assert.match(replay('--format', 'markdown').stdout, /^\| *`quiet` *\| *time/m);
});

test('with nothing to replay it says so', (t) => {
  assert.match(repository(t).run(['replay'], { status: 2 }).stderr, /no runs/);
  const folder = sandbox(t);
  folder.write('history.json', { version: 1, runs: [runDocument({ parse: 100 })] });
  assert.match(folder.run(['replay', '--history', 'history.json'], { status: 0 }).stdout, /1 run, too few/);
});
