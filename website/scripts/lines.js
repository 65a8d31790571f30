// The chart of one metric over commits, with a line for each benchmark.
import { board } from './data.js';
import { marksPlugin } from './marks.js';
import { seriesColour } from './theme.js';
import { eventSentence, formatValue } from './wording.js';

/**
 * @typedef {import('./range.js').RunRange} RunRange
 * @typedef {{name: string, index: number, colour: string, track: import('./data.js').Track, events: import('./data.js').RunEvent[]}} Line
 */

/** Overlaid lines differ in the shape of their points as well as in colour. */
const POINT_SHAPES = /** @type {const} */ ([['circle', '●'], ['rect', '■'], ['triangle', '▲'], ['rectRot', '◆']]);

/** The axis spans at least this share of the value, so that noise does not look like a cliff. */
const LEAST_SPAN = 0.04;

/** The share of the span that is kept clear for the marks at the foot. */
const FOOT_ROOM = 0.1;

/**
 * Groups the subjects' tracks into those that can share an axis: one metric in one unit.
 * @param {import('./data.js').Subject[]} subjects
 * @param {RunRange} range
 * @returns {Line[][]}
 */
export function groupLines(subjects, { first, last }) {
  /** @type {Map<string, Line[]>} */
  const groups = new Map();
  subjects.forEach(({ name, tracks, events }, index) => {
    for (const track of tracks) {
      const key = JSON.stringify([track.metric, track.scale.unit]);
      const own = events.filter(({ run, metric = track.metric }) => metric === track.metric && run >= first && run <= last);
      groups.set(key, [...(groups.get(key) ?? []), { name, index, colour: seriesColour(index), track, events: own }]);
    }
  });
  return [...groups.values()];
}

/**
 * @param {Line} line
 * @param {RunRange} range
 * @param {number} size
 * @returns {import('chart.js').ChartDataset<'line'>}
 */
function datasetOf({ name, index, colour, track, events }, { first, last }, size) {
  const columnsOf = (/** @type {string} */ wanted) => events.filter(({ kind }) => kind === wanted).map(({ run }) => run - first);
  const [restarts, filledIn] = [columnsOf('restart'), columnsOf('filled')];
  const radius = last - first < 40 ? 3 : 1.5;
  return {
    label: name,
    data: track.values.slice(first, last + 1).map((value) => (value === null ? null : value / size)),
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: 1.5,
    borderJoinStyle: 'round',
    pointStyle: POINT_SHAPES[index % POINT_SHAPES.length][0],
    // The hollow mark of a filled gap takes the place of its point.
    pointRadius: ({ dataIndex }) => (filledIn.includes(dataIndex) ? 0 : radius),
    pointHoverRadius: 5,
    spanGaps: true,
    segment: {
      borderColor: ({ p0DataIndex, p1DataIndex }) =>
        (restarts.some((column) => p0DataIndex < column && column <= p1DataIndex) ? 'transparent' : undefined),
      borderDash: ({ p0, p1 }) => (p0.skip || p1.skip ? [2, 3] : undefined),
    },
  };
}

/**
 * @param {Line[]} lines
 * @param {RunRange} range
 * @param {number} size
 */
function extentOf(lines, { first, last }, size) {
  const numbers = lines
    .flatMap(({ track }) => [track.values, track.low ?? [], track.high ?? []])
    .flatMap((values) => values.slice(first, last + 1))
    .flatMap((value) => (value === null ? [] : [value / size]));
  if (numbers.length === 0) return undefined;
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  const padding = Math.max(0, LEAST_SPAN * Math.abs(high) - (high - low)) / 2;
  const bottom = low - Math.max(padding, FOOT_ROOM * (high - low));
  return { suggestedMin: low < 0 ? bottom : Math.max(bottom, 0), suggestedMax: high + padding };
}

/**
 * @param {Line[]} lines
 * @param {boolean} overlaid
 * @returns {import('./figure.js').LegendItem[]}
 */
function legendOf(lines, overlaid) {
  const kinds = new Set(lines.flatMap(({ events }) => events.map(({ kind }) => kind)));
  const banded = lines.some(({ track }) => track.low?.some((value) => value !== null));
  return [
    ...(overlaid ? lines : []).map(({ name, index, colour }) =>
      ({ glyph: POINT_SHAPES[index % POINT_SHAPES.length][1], label: name, colour })),
    ...(banded ? [{ glyph: '█', label: 'Baseline band', className: 'band' }] : []),
    ...Object.entries(board.eventStyles)
      .filter(([kind]) => kinds.has(kind))
      .map(([className, { glyph, label }]) => ({ glyph, label, className })),
  ];
}

/**
 * @param {Line} line
 * @param {number} run
 * @param {boolean} overlaid
 */
function describePoint({ name, track }, run, overlaid) {
  const value = track.values[run];
  const baseline = track.baseline?.[run] ?? null;
  return (overlaid ? `${name}: ` : '') +
    (value === null ? 'not measured' : formatValue(value, track.scale)) +
    (baseline === null ? '' : ` (baseline ${formatValue(baseline, track.scale)})`);
}

/**
 * @param {Line[]} lines
 * @param {RunRange} range
 * @param {boolean} overlaid Whether the reader chose several benchmarks.
 * @returns {import('./figure.js').Figure}
 */
export function lineFigure(lines, range, overlaid) {
  const { metric, better, values } = lines[0].track;
  const scale = lines.map(({ track }) => track.scale).reduce((a, b) => (b.size > a.size ? b : a));
  const events = lines.flatMap((line) => line.events);
  return {
    type: 'line',
    title: metric,
    note: `${better} is better`,
    range,
    scale,
    datasets: lines.map((line) => datasetOf(line, range, scale.size)),
    measured: values,
    describeValue: (dataset, run) => describePoint(lines[dataset], run, overlaid),
    remarks: (run) => [...new Set(events.filter((event) => event.run === run).map(eventSentence))],
    legend: legendOf(lines, overlaid),
    extent: extentOf(lines, range, scale.size),
    plugins: [marksPlugin(lines, range, scale.size)],
  };
}
