// The range of runs that the charts show, and its controls. The URL names its ends by commit, so
// that a link still means the same once more runs have come.
import { board } from './data.js';
import { find } from './dom.js';
import { changeState, watchState } from './state.js';

/** @typedef {{first: number, last: number}} RunRange Both ends are included. */

/** A run's label, followed by ".2" for the second run where its commit has several. */
const runKeys = board.runs.map(({ label }, index) => {
  const repeats = board.runs.flatMap((run, other) => (run.label === label ? [other] : []));
  return repeats.length > 1 ? `${label}.${repeats.indexOf(index) + 1}` : label;
});

/**
 * The runs that a key, or a commit's id of any length, stands for.
 * @param {string} key
 */
function runsNamed(key) {
  if (runKeys.includes(key)) return [runKeys.indexOf(key)];
  const [id] = key.split('.');
  return board.runs.flatMap(({ commit }, index) =>
    id && commit && (commit.startsWith(id) || id.startsWith(commit)) ? [index] : []);
}

/**
 * An end that names no run, perhaps because it has aged out, leaves that side open.
 * @param {import('./state.js').State} state
 * @returns {RunRange}
 */
export function rangeOf({ from, to }) {
  const start = runsNamed(from).at(0) ?? 0;
  const end = runsNamed(to).at(-1) ?? board.runs.length - 1;
  return { first: Math.min(start, end), last: Math.max(start, end) };
}

/**
 * @param {number} run
 * @param {number} otherRun
 */
export function zoomTo(run, otherRun) {
  const first = Math.min(run, otherRun);
  const last = Math.max(run, otherRun);
  changeState({ from: first > 0 ? runKeys[first] : '', to: last < runKeys.length - 1 ? runKeys[last] : '' });
}

export function setUpRange() {
  const from = find('#from', HTMLSelectElement);
  const to = find('#to', HTMLSelectElement);
  const reset = find('#reset-range', HTMLButtonElement);
  for (const select of [from, to]) {
    select.append(...board.runs.map((run, index) =>
      new Option(`${runKeys[index]} · ${(run.subject ?? run.date).slice(0, 60)}`, runKeys[index])));
    select.onchange = () => zoomTo(from.selectedIndex, to.selectedIndex);
  }
  reset.onclick = () => changeState({ from: '', to: '' });
  watchState(['from', 'to'], (state) => {
    ({ first: from.selectedIndex, last: to.selectedIndex } = rangeOf(state));
    reset.disabled = !state.from && !state.to;
  });
}
