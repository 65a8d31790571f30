// Histories for the dashboard's tests, and a way to build their sites.
import { createHash } from 'node:crypto';
import { sandbox } from './sandbox.mjs';

export const REPOSITORY = 'https://example.com/acme/widget';

export const commitOf = (run) => createHash('sha1').update(`commit ${run}`).digest('hex');
export const shortOf = (run) => commitOf(run).slice(0, 8);

/** A benchmark that took `ms`, with `status` as its recorded verdict. */
export function timed(name, ms, { status, metrics, ...fields } = {}) {
  return { name, metrics: { time: { unit: 'ms', samples: [ms], status }, ...metrics }, ...fields };
}

/** A history of `count` runs; `describe(run)` gives each one's benchmarks, or its fields. */
export function historyOf(count, describe) {
  const runs = Array.from({ length: count }, (_, run) => {
    const described = describe(run);
    return {
      version: 1,
      timestamp: new Date(Date.UTC(2026, 0, 1 + run)).toISOString().replace('.000', ''),
      commit: commitOf(run),
      subject: `Change number ${run}`,
      host: { os: 'linux', arch: 'x86_64' },
      ...(Array.isArray(described) ? { benchmarks: described } : described),
    };
  });
  return { version: 1, runs };
}

/** Repeatable noise of up to 0.3% either way. */
function wobble(name, run) {
  return 1 + 0.006 * (createHash('sha1').update(`${name} ${run}`).digest()[0] / 255 - 0.5);
}

/**
 * Sixty runs in which all that the dashboard marks happens once: the CPU changes at 8, `link` is
 * slowed on purpose at 20, `startup` crashes at 25, `index` creeps up from 35, and `parse@O3`
 * regresses at 50 and stays slow.
 */
export function eventfulHistory() {
  return historyOf(60, (run) => {
    const at = (name, ms, fields) => timed(name, ms * wobble(name, run), fields);
    const compiled = (name, ms, status) => at(name, ms, {
      status,
      metrics: { memory: { unit: 'bytes', samples: [2 ** 20 * (name === 'parse@O0' ? 100 : 200)] } },
      passes: { lex: { mean_ms: 10 }, sema: { mean_ms: ms - 20 } },
    });
    return {
      host: { os: 'linux', arch: 'x86_64', cpu: run < 8 ? 'Old CPU' : 'New CPU' },
      benchmarks: [
        compiled('parse@O0', 100),
        run < 50 ? compiled('parse@O3', 200) : compiled('parse@O3', 260, run === 50 ? 'regressed' : 'inherited'),
        at('link', run < 20 ? 40 : 50, { status: run === 20 ? 'accepted' : undefined }),
        at('index', 1500 * 1.01 ** Math.max(0, run - 35)),
        ...['format', 'lint', 'resolve'].map((name) => at(name, 10 * name.length)),
        ...(run === 25 ? [] : [at('startup', 0.5)]),
      ],
      failures: run === 25 ? [{ name: 'startup', cause: 'was killed by signal 11' }] : [],
      acceptances: run === 20 ? [{ benchmark: 'link', reason: 'checks every symbol now', author: 'Test Author <author@example.com>' }] : [],
    };
  });
}

export const HOSTILE = '</script><img src=x onerror="window.attacked=1">&amp; \'"]]><!-- {{data}} %s#?\u0001\uffff';

/** Every piece of text that a history can hold is HOSTILE. */
export function hostileHistory() {
  return historyOf(12, (run) => ({
    commit: run % 2 ? commitOf(run) : `${run}${HOSTILE}`,
    subject: HOSTILE,
    timestamp: HOSTILE,
    testbed: run === 0 ? `../../${HOSTILE}` : `${HOSTILE}`.repeat(2),
    host: { cpu: `${HOSTILE}${run > 3}` },
    benchmarks: [timed(HOSTILE, run < 11 ? 10 : 20, {
      status: { 5: 'accepted', 11: 'regressed' }[run],
      metrics: { [HOSTILE]: { unit: HOSTILE, samples: [run] } },
      passes: { [HOSTILE]: { mean_ms: 1 } },
    })],
    failures: [{ name: `other ${HOSTILE}`, cause: HOSTILE }],
    acceptances: run === 5 ? [{ reason: HOSTILE, author: HOSTILE }] : [],
  }));
}

/** Builds the site of `history`, and returns its folder. */
export function buildSite(t, history, options = ['--repo-url', REPOSITORY]) {
  const work = sandbox(t);
  work.run(['site', '-o', 'out', '--history', work.write('history.json', history), ...options], { status: 0 });
  return work.at('out');
}
