// The panel of charts: the whole suite, one benchmark, or several overlaid. Nothing else is drawn,
// so the page's cost does not grow with the suite.
import { board, loadBenchmark } from './data.js';
import { element, find, insteadOfFollowing } from './dom.js';
import { clearFigures, drawFigure } from './figure.js';
import { groupLines, lineFigure } from './lines.js';
import { passFigure } from './passes.js';
import { rangeOf } from './range.js';
import { changeState, readState, watchState } from './state.js';
import { watchTheme } from './theme.js';
import { describeRun, eventSentence, rangeLink } from './wording.js';

/** @typedef {import('./range.js').RunRange} RunRange */

const SIBLINGS_OFFERED = 3;

const panel = find('#panel', HTMLElement);

/**
 * @param {string} text
 * @param {string[]} benchmark
 */
function choiceButton(text, benchmark) {
  const onclick = () => {
    changeState({ benchmark });
    panel.focus({ preventScroll: true });
  };
  return element('button', { onclick }, text);
}

/**
 * Buttons that overlay the same benchmark at its other levels: parse@O3 on parse@O0.
 * @param {string[]} names
 */
function siblingButtons(names) {
  const stem = names[0].slice(0, names[0].lastIndexOf('@') + 1);
  return board.names
    .filter((name) => stem && name.startsWith(stem) && !names.includes(name))
    .slice(0, SIBLINGS_OFFERED)
    .map((name) => choiceButton(`Overlay ${name.slice(stem.length)}`, [...names, name]));
}

/**
 * @param {string} title
 * @param {HTMLElement[]} buttons
 * @param {RunRange} range
 */
function drawHead(title, buttons, { first, last }) {
  const commits = rangeLink(first, last);
  panel.append(
    element('div', { className: 'panel-head' }, element('h2', {}, title), ...buttons),
    element('p', { className: 'hint' },
      `${last - first + 1} run${first === last ? '' : 's'}`, ...(commits ? [', ', commits] : []),
      '. Click a run for its commit, or drag to zoom.'));
}

/**
 * Lists what the chart marks, newest first. Changes of CPU can come with every run, so they stay
 * in the chart alone.
 * @param {import('./lines.js').Line[]} lines
 */
function listEvents(lines) {
  const items = lines
    .flatMap((line) => line.events.map((event) => ({ line, event })))
    .filter(({ event }) => event.kind !== 'cpu')
    .sort((a, b) => b.event.run - a.event.run)
    .map(({ line, event }) => element('li', {},
      element('span', { className: event.kind, ariaHidden: 'true' }, board.eventStyles[event.kind].glyph),
      ` ${eventSentence(event)}${lines.length > 1 ? ` in ${line.name}` : ''} `,
      element('span', { className: 'quiet' }, 'at ', ...describeRun(event.run, line.track.values))));
  if (items.length > 0) panel.append(element('ul', { className: 'events' }, ...items));
}

/** @param {RunRange} range */
function drawSuite(range) {
  drawHead('Whole suite', [], range);
  for (const lines of groupLines([board.suite], range)) {
    drawFigure(panel, { ...lineFigure(lines, range, false), title: 'Total time', note: board.caption });
  }
  if (board.suite.passes.length > 0) drawFigure(panel, passFigure(board.suite, range, board.passCaption));
  if (board.suite.tracks.length === 0) panel.append(element('p', {}, 'No benchmark reports time. Choose one to chart it.'));
}

/**
 * The chosen metric comes first and largest, then the passes, then the other metrics.
 * @param {string[]} names
 * @param {string} metric
 * @param {RunRange} range
 */
function drawBenchmarks(names, metric, range) {
  const subjects = names.map(loadBenchmark);
  const overlaid = subjects.length > 1;
  const groups = groupLines(subjects, range);
  const main = groups.find((lines) => lines[0].track.metric === metric) ?? groups[0];

  const title = names.length > 2 ? `${names.length} benchmarks` : names.join(' and ');
  drawHead(title, [...siblingButtons(names), choiceButton('Whole suite', [])], range);
  drawFigure(panel, lineFigure(main, range, overlaid));
  listEvents(main);
  for (const subject of subjects.filter(({ passes }) => passes.length > 0)) {
    drawFigure(panel, passFigure(subject, range, overlaid ? subject.name : ''));
  }
  for (const lines of groups.filter((other) => other !== main)) {
    drawFigure(panel, { ...lineFigure(lines, range, overlaid), minor: true });
  }
}

/** @param {import('./state.js').State} state */
function drawPanel(state) {
  // Keep the height while the panel is empty, or the page would scroll.
  panel.style.minHeight = `${panel.offsetHeight}px`;
  clearFigures(panel);
  const names = state.benchmark.filter((name) => board.names.includes(name));
  for (const name of state.benchmark.filter((wanted) => !names.includes(wanted))) {
    panel.append(element('p', { className: 'warning' }, `These runs have no benchmark named “${name}”.`));
  }
  if (names.length > 0) drawBenchmarks(names, state.metric || 'time', rangeOf(state));
  else drawSuite(rangeOf(state));
  panel.style.minHeight = '';
}

/** Brings the charts into view where they are below the table, or have scrolled away. */
function revealPanel() {
  const charts = find('#charts', HTMLElement);
  const { top } = charts.getBoundingClientRect();
  if (top < 0 || top > innerHeight * 0.6) charts.scrollIntoView();
}

export function setUpPanel() {
  window.Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  watchState(['benchmark', 'metric', 'from', 'to'], drawPanel);
  watchTheme(() => drawPanel(readState()));
  if (readState().benchmark.length > 0) revealPanel();

  // A benchmark's link would drop the filter and the range, if it were simply followed.
  document.addEventListener('click', (event) => {
    const link = event.target;
    if (!(link instanceof HTMLAnchorElement && link.matches('.benchmark'))) return;
    insteadOfFollowing(event, () => {
      const { benchmark, metric } = readState(link.hash);
      changeState({ benchmark, metric });
      revealPanel();
    });
  });
  find('#skip', HTMLElement).onclick = (event) => insteadOfFollowing(event, () => panel.focus());
}
