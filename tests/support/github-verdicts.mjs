// Saved verdicts with chosen contents, for tests of what happens to one on its way to GitHub.
import { startGitHub } from './github.mjs';
import { sandbox } from './sandbox.mjs';

export const [BASE, HEAD, MERGE, LATER] = [...'abcd'].map((digit) => digit.repeat(40));
export const MANIFEST = 'benchmarks/manifest.toml';

const USUAL_CHANGE = { regressed: 0.25, improved: -0.25 };

export function result(name, status, fields = {}) {
  const change = fields.change ?? USUAL_CHANGE[status] ?? 0;
  const candidate = 100 * (1 + change);
  return {
    name,
    status,
    metric: 'time',
    unit: 'ms',
    line: 12,
    baseline: 100,
    candidate,
    change,
    interval: [change - 0.01, change + 0.01],
    trend: [100, 101, 99, candidate],
    ...fields,
  };
}

export function verdict(results, fields = {}) {
  return { verdict: 'pass', testbed: 'linux', manifest: MANIFEST, results, ...fields };
}

export const PASSING = verdict([result('parse', 'unchanged')]);
export const FAILING = verdict([result('lex', 'unchanged'), result('parse', 'regressed')]);

/** A stand-in, a folder, and `report(job, saved, status, options)`, which runs the command there. */
export async function reporting(t, standInOptions) {
  const github = await startGitHub(t, standInOptions);
  const folder = sandbox(t);
  let files = 0;
  const report = (job, saved, status, { env, args = [] } = {}) => {
    const file = folder.write(`verdict-${++files}.json`, saved);
    return folder.start(['report', file, ...args], { env: { ...job.env, ...env }, status });
  };
  const pullRequest = (fields) => github.pullRequest({ base: BASE, head: HEAD, merge: MERGE, ...fields });
  return { github, folder, report, pullRequest };
}
