// What the reader has chosen. It lives in the URL's fragment, so that every view can be linked to.

/**
 * @typedef {object} State
 * @property {string[]} benchmark Those that are charted; none means the whole suite.
 * @property {string} metric
 * @property {string} filter
 * @property {string} sort A column's name, after a '-' for descending.
 * @property {string} from
 * @property {string} to
 */

const STATE_EVENT = 'statechange';

/**
 * @param {string} [fragment]
 * @returns {State}
 */
export function readState(fragment = location.hash) {
  const fields = new URLSearchParams(fragment.slice(1));
  const text = (/** @type {string} */ key) => fields.get(key) ?? '';
  return {
    benchmark: [...new Set(fields.getAll('benchmark'))],
    metric: text('metric'),
    filter: text('filter'),
    sort: text('sort'),
    from: text('from'),
    to: text('to'),
  };
}

/**
 * @param {Partial<State>} change
 * @param {'pushState' | 'replaceState'} [how] Replace for small steps that Back should skip.
 */
export function changeState(change, how = 'pushState') {
  const fields = new URLSearchParams();
  for (const [key, values] of Object.entries({ ...readState(), ...change })) {
    for (const value of [values].flat()) if (value) fields.append(key, value);
  }
  history[how](null, '', `#${fields}`.replaceAll('%40', '@').replaceAll('%2F', '/'));
  dispatchEvent(new Event(STATE_EVENT));
}

/**
 * Calls `show` now, and again whenever one of `keys` changes.
 * @param {(keyof State)[]} keys
 * @param {(state: State) => void} show
 */
export function watchState(keys, show) {
  let shown = '';
  const update = () => {
    const state = readState();
    const wanted = JSON.stringify(keys.map((key) => state[key]));
    if (wanted === shown) return;
    shown = wanted;
    show(state);
  };
  addEventListener('hashchange', update);
  addEventListener(STATE_EVENT, update);
  update();
}
