// Filtering and sorting the tables that the page already holds, and choosing benchmarks in them.
import { board } from './data.js';
import { element, find } from './dom.js';
import { changeState, readState, watchState } from './state.js';

/** @typedef {{metric: string, holder: Element, table: HTMLTableElement, rows: HTMLTableRowElement[]}} MetricTable */

/** Laying out thousands of rows would take seconds, so the rest waits behind a button. */
const FIRST_ROWS = 200;

const nameOrder = new Intl.Collator('en', { numeric: true });

/** @type {MetricTable[]} Each has its rows worst first. */
const metricTables = [...document.querySelectorAll('.metric')].map((holder) => {
  const table = find('table', HTMLTableElement, holder);
  const metric = find('summary span', HTMLElement, holder).textContent ?? '';
  return { metric, holder, table, rows: [...table.tBodies[0].rows] };
});

/** @param {string} metric */
function tableFor(metric) {
  return metricTables.find((table) => table.metric === metric) ?? metricTables[0];
}

/** @param {HTMLTableRowElement} row */
function nameOfRow(row) {
  return board.names[Number(row.dataset.index)];
}

/** @param {HTMLTableElement} table */
function sortableHeads(table) {
  return [...table.rows[0].cells].filter((head) => head.dataset.column);
}

/**
 * Rows without a number go last in either direction.
 * @param {HTMLTableRowElement[]} rows
 * @param {number} column
 * @param {number} sign
 */
function sortRows(rows, column, sign) {
  if (column === 0) return rows.sort((a, b) => sign * nameOrder.compare(nameOfRow(a), nameOfRow(b)));
  const key = (/** @type {HTMLTableRowElement} */ row) => {
    const number = Number(row.cells[column].dataset.sort);
    return Number.isNaN(number) ? Number.MAX_VALUE : sign * number;
  };
  return rows.sort((a, b) => key(a) - key(b));
}

/**
 * Gives each row in view a box that adds it to the overlay, ticked if it is charted.
 * @param {import('./state.js').State} state
 */
function markChosenRows({ metric, benchmark }) {
  for (const row of tableFor(metric).table.tBodies[0].rows) {
    const name = nameOfRow(row);
    const box = row.querySelector('input') ?? addOverlayBox(row, name);
    box.checked = benchmark.includes(name);
    row.classList.toggle('chosen', box.checked);
  }
}

/**
 * @param {HTMLTableRowElement} row
 * @param {string} name
 */
function addOverlayBox(row, name) {
  const box = element('input', { type: 'checkbox', title: 'Overlay', ariaLabel: `Overlay ${name}` });
  box.onchange = () => {
    const others = readState().benchmark.filter((chosen) => chosen !== name);
    changeState({ benchmark: box.checked ? [...others, name] : others });
  };
  row.cells[0].prepend(box);
  return box;
}

/**
 * @param {import('./state.js').State} state
 * @param {number} limit
 */
function showRows(state, limit = FIRST_ROWS) {
  const { metric, table, rows } = tableFor(state.metric);
  for (const other of metricTables) {
    other.holder.classList.toggle('shown', other.metric === metric);
    other.holder.toggleAttribute('open', other.metric === metric);
  }

  const words = state.filter.toLowerCase().split(/\s+/);
  const matching = rows.filter((row) => words.every((word) => nameOfRow(row).toLowerCase().includes(word)));
  const descending = state.sort.startsWith('-');
  for (const head of sortableHeads(table)) {
    head.removeAttribute('aria-sort');
    if (head.dataset.column !== state.sort.replace(/^-/, '')) continue;
    head.setAttribute('aria-sort', descending ? 'descending' : 'ascending');
    sortRows(matching, head.cellIndex, descending ? -1 : 1);
  }
  const shown = matching.slice(0, limit);
  table.tBodies[0].replaceChildren();
  for (const row of shown) table.tBodies[0].append(row);
  markChosenRows(state);

  find('#metric', HTMLSelectElement).value = metric;
  find('#filter', HTMLInputElement).value = state.filter;
  find('#row-count', HTMLElement).textContent = `Showing ${shown.length} of ${rows.length}. Tick several to overlay them.`;
  find('#show-all', HTMLElement).hidden = shown.length === matching.length;
}

/** @param {HTMLTableCellElement} head */
function addSortButton(head) {
  const column = head.dataset.column ?? '';
  const [usual, reversed] = column === 'name' ? [column, `-${column}`] : [`-${column}`, column];
  const onclick = () => changeState({ sort: readState().sort === usual ? reversed : usual }, 'replaceState');
  head.append(element('button', { onclick }, ...head.childNodes));
}

export function setUpTables() {
  if (metricTables.length === 0) return;
  for (const { table } of metricTables) sortableHeads(table).forEach(addSortButton);

  const metrics = find('#metric', HTMLSelectElement);
  metrics.append(...metricTables.map(({ metric }) => new Option(metric, metric)));
  metrics.onchange = () => changeState({ metric: metrics.value });
  const filter = find('#filter', HTMLInputElement);
  filter.oninput = () => changeState({ filter: filter.value }, 'replaceState');
  find('#show-all', HTMLElement).onclick = () => showRows(readState(), Infinity);

  watchState(['metric', 'filter', 'sort'], showRows);
  watchState(['benchmark'], markChosenRows);
}
