// Values, runs and events in words, and links to commits.
import { board } from './data.js';
import { element } from './dom.js';

const figures = new Intl.NumberFormat('en', { maximumSignificantDigits: 4 });

/**
 * @param {number} value
 * @param {import('./data.js').Scale} scale
 */
export function formatValue(value, scale) {
  return `${figures.format(value / scale.size)} ${scale.label}`.trim();
}

/** @param {import('./data.js').RunEvent} event */
export function eventSentence({ kind, text }) {
  const { label } = board.eventStyles[kind];
  return text ? `${label}: ${text}` : label;
}

/**
 * @param {string} path
 * @param {string} text
 */
function repositoryLink(path, text) {
  return board.repository
    ? element('a', { className: 'commit', href: `${board.repository}/${path}` }, text)
    : element('span', { className: 'commit' }, text);
}

/** @param {number} run */
export function commitLink(run) {
  const { commit, label } = board.runs[run];
  return commit ? repositoryLink(`commit/${encodeURIComponent(commit)}`, label) : label;
}

/**
 * The commits after one run up to another; undefined where there are none, or they are not known.
 * @param {number} fromRun
 * @param {number} toRun
 */
export function rangeLink(fromRun, toRun) {
  const from = board.runs[fromRun];
  const to = board.runs[toRun];
  if (!from?.commit || !to.commit || from.commit === to.commit) return undefined;
  const ends = [from.commit, to.commit].map(encodeURIComponent);
  return repositoryLink(`compare/${ends.join('...')}`, `${from.label}..${to.label}`);
}

/**
 * A run's commit, its subject, and the changes since the last run that measured the same thing.
 * @param {number} run
 * @param {import('./data.js').Values} values
 * @returns {(Node | string)[]}
 */
export function describeRun(run, values) {
  let previous = run - 1;
  while (values[previous] === null) previous--;
  const changes = board.repository ? rangeLink(previous, run) : undefined;
  return [commitLink(run), ` ${board.runs[run].subject ?? ''}`, ...(changes ? [' · changes ', changes] : [])];
}
