// Made-up runs with seeded noise, and two ways to have them judged.
import { repository, resultOf, runDocument, sandbox } from './sandbox.mjs';

/** Roughly normal noise with deviation 1, the same for the same seed (mulberry32). */
export function noise(seed) {
  let state = seed;
  const uniform = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  return () => uniform() + uniform() + uniform() + uniform() + uniform() + uniform() - 3;
}

/** `count` benchmarks named b0, b1, ... with unlike means. */
export function suite(count) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`b${index}`, 100 + 10 * index]));
}

/** `means` with each multiplied by `factorOf(name, index)`. */
export function scaled(means, factorOf) {
  return Object.fromEntries(Object.entries(means).map(([name, mean], index) => [name, mean * factorOf(name, index)]));
}

/** A function that adds noise to means: `shared` by the whole run, and each one's `own`. */
export function runner({ seed = 1, shared = 0.01, own = 0.004 } = {}) {
  const draw = noise(seed);
  const normal = () => draw() * Math.SQRT2;
  return (means) => {
    const speed = 1 + shared * normal();
    return scaled(means, () => speed * (1 + own * normal()));
  };
}

export function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function commitId(index) {
  return String(index).padStart(4, '0').padEnd(40, 'c');
}

/** Judges the last of `runs` against the others, given as a history file. Each is a run or its means. */
export function judgeLast(t, runs, flags = []) {
  const documents = runs.map((run, index) => ({
    commit: commitId(index),
    ...(run.benchmarks ? run : runDocument(run)),
  }));
  const folder = sandbox(t);
  folder.write('run.json', documents.pop());
  folder.write('history.json', { version: 1, runs: documents });
  const done = folder.run(['check', '--history', 'history.json', '--format', 'json', 'run.json', ...flags]);
  if (done.status > 1) throw new Error(done.stderr);
  return done.json;
}

export function namesWith(verdict, status) {
  return verdict.results.filter((row) => row.status === status).map((row) => row.name).sort();
}

/** A repository in which every check is recorded, so that each verdict bears on the next. */
export class Project {
  /** Starts with one imported run for each of `past`. */
  constructor(t, past) {
    this.repo = repository(t);
    this.minutes = 0;
    const runs = past.map((means) => this.#run(means, { commit: this.repo.commit('Earlier') }));
    this.repo.run(['history', 'import', '-'], { input: JSON.stringify({ version: 1, runs }), status: 0 });
  }

  #run(means, fields) {
    const timestamp = new Date(Date.UTC(2020, 0, 1, 0, this.minutes++)).toISOString();
    return runDocument(means, { timestamp, ...fields });
  }

  /** Judges HEAD, and records the run unless other `flags` are given. */
  check(means, flags = ['--record']) {
    const done = this.repo.run(['check', '-', '--format', 'json', ...flags], { input: JSON.stringify(this.#run(means)) });
    if (done.status !== (done.json.verdict === 'fail' ? 1 : 0)) throw new Error(done.stderr);
    return done.json;
  }

  /** Makes a commit and checks it. */
  land(means, message = 'Change') {
    this.repo.commit(message);
    return this.check(means);
  }

  /** The same, returning only the status of b0. */
  statusAfter(means, message) {
    return resultOf(this.land(means, message), 'b0').status;
  }
}
