// What every chart has: a caption, axes over a range of runs, a tooltip, a legend, and a line that
// tells of the picked run. The legend is HTML, so that it wraps rather than overlaps.
import { board } from './data.js';
import { element } from './dom.js';
import { gesturesPlugin } from './gestures.js';
import { colour } from './theme.js';
import { describeRun } from './wording.js';

/**
 * @typedef {{glyph: string, label: string, colour?: string, className?: string}} LegendItem
 *
 * @typedef {object} Figure
 * @property {'line' | 'bar'} type
 * @property {string} title
 * @property {string} note
 * @property {import('./range.js').RunRange} range
 * @property {import('./data.js').Scale} scale
 * @property {import('chart.js').ChartDataset[]} datasets Over the range, divided by the scale's size.
 * @property {import('./data.js').Values} measured Null in each run that has nothing to show.
 * @property {(dataset: number, run: number) => string} describeValue
 * @property {(run: number) => string[]} remarks
 * @property {LegendItem[]} legend
 * @property {boolean} [minor] Drawn smaller.
 * @property {{suggestedMin: number, suggestedMax: number}} [extent]
 * @property {import('chart.js').Plugin[]} [plugins]
 */

/** The same for every chart, so that a run is at the same place in all of them. */
const VALUE_AXIS_WIDTH = 68;
const TOOLTIP_CHARACTERS = 52;
const MOST_DECIMALS = 12;

/** @param {string} text */
function fitTooltip(text) {
  return text.length > TOOLTIP_CHARACTERS ? `${text.slice(0, TOOLTIP_CHARACTERS - 1)}…` : text;
}

/**
 * Every tick gets as many decimals as the step between them needs.
 * @param {number} value
 * @param {import('chart.js').Tick[]} ticks
 */
function tickText(value, [first, second]) {
  const step = second ? Number((second.value - first.value).toPrecision(1)) : 1;
  return value.toFixed(Math.min(MOST_DECIMALS, Math.max(0, Math.ceil(-Math.log10(step)))));
}

/**
 * @param {Figure} figure
 * @returns {import('chart.js').ChartOptions['scales']}
 */
function axesOf({ type, scale, extent, range, minor }) {
  const stacked = type === 'bar';
  const color = colour('quiet');
  const runText = (/** @type {number | string} */ column) => {
    const { label, date } = board.runs[range.first + Number(column)];
    return date && !minor ? [label, date.split(' ')[0]] : label;
  };
  return {
    x: {
      stacked,
      offset: true,
      grid: { display: false, borderColor: colour('rule') },
      ticks: { color, maxRotation: 0, autoSkipPadding: 24, callback: runText },
    },
    y: {
      stacked,
      ...extent,
      grid: { color: colour('rule'), drawBorder: false, drawTicks: false },
      ticks: { color, padding: 6, maxTicksLimit: 6, callback: (value, _, ticks) => `${tickText(Number(value), ticks)} ${scale.label}` },
      afterFit: (axis) => (axis.width = Math.max(axis.width, VALUE_AXIS_WIDTH)),
    },
  };
}

/**
 * @param {Figure} figure
 * @returns {import('chart.js').ChartOptions}
 */
function optionsOf(figure) {
  /** @param {{dataIndex: number}} item */
  const runOf = (item) => figure.range.first + item.dataIndex;
  /** @param {import('./data.js').Run} run */
  const heading = ({ label, date, subject }) => [`${label}  ${date}`, ...(subject ? [fitTooltip(subject)] : [])];
  return {
    animation: false,
    maintainAspectRatio: false,
    layout: { padding: { top: 14 } },
    interaction: { mode: 'index', intersect: false },
    scales: axesOf(figure),
    plugins: {
      legend: { display: false },
      tooltip: {
        backgroundColor: colour('ink'),
        titleColor: colour('paper'),
        bodyColor: colour('paper'),
        footerColor: colour('paper'),
        footerFont: { weight: 'normal' },
        caretPadding: 8,
        boxPadding: 4,
        callbacks: {
          title: ([item]) => (item ? heading(board.runs[runOf(item)]) : ''),
          label: (item) => figure.describeValue(item.datasetIndex, runOf(item)),
          footer: ([item]) => (item ? figure.remarks(runOf(item)).map(fitTooltip) : ''),
        },
      },
    },
  };
}

/** @param {LegendItem} item */
function legendEntry({ glyph, label, colour = '', className = '' }) {
  const symbol = element('i', { className, ariaHidden: 'true' }, glyph);
  symbol.style.color = colour;
  return element('li', {}, symbol, label);
}

/**
 * @param {Figure} figure
 * @param {number} run
 */
function readoutOf(figure, run) {
  const values = figure.datasets.map((_, dataset) => figure.describeValue(dataset, run));
  const details = [board.runs[run].date, ...values, ...figure.remarks(run)].filter(Boolean);
  return [element('p', {}, ...describeRun(run, figure.measured)), element('p', { className: 'quiet' }, details.join(' · '))];
}

/**
 * @param {HTMLElement} parent
 * @param {Figure} figure
 */
export function drawFigure(parent, figure) {
  const { type, title, note, range, datasets, plugins = [] } = figure;
  const canvas = element('canvas', { tabIndex: 0, role: 'img', ariaLabel: `${title}. Arrow keys step through the runs.` });
  const readout = element('div', { className: 'readout', ariaLive: 'polite' });
  parent.append(element('figure', { className: figure.minor ? 'minor' : '' },
    element('figcaption', {}, title, ' ', element('span', {}, note)),
    element('div', { className: 'canvas' }, canvas),
    element('ul', { className: 'legend' }, ...figure.legend.map(legendEntry)),
    readout));

  const labels = board.runs.slice(range.first, range.last + 1).map((run) => run.label);
  const gestures = gesturesPlugin(range, (run) => readout.replaceChildren(...readoutOf(figure, run)));
  new window.Chart(canvas, { type, data: { labels, datasets }, options: optionsOf(figure), plugins: [...plugins, gestures] });
}

/** @param {HTMLElement} parent */
export function clearFigures(parent) {
  for (const canvas of parent.querySelectorAll('canvas')) window.Chart.getChart(canvas)?.destroy();
  parent.replaceChildren();
}
