// The chart of time per pass, as stacked bars.
import { board } from './data.js';
import { SERIES_COLOURS, seriesColour } from './theme.js';
import { formatValue } from './wording.js';

/**
 * A pass keeps the colour that it has in the whole suite's chart; others take those left over.
 * @param {string[]} labels
 */
function passColours(labels) {
  const places = labels.map((label) => board.suite.passes.findIndex((pass) => pass.label === label));
  const spare = [...Array(SERIES_COLOURS).keys()].filter((place) => !places.includes(place));
  return places.map((place) => seriesColour(place >= 0 ? place : (spare.shift() ?? 0)));
}

/**
 * @param {import('./data.js').Subject} subject
 * @param {import('./range.js').RunRange} range
 * @param {string} note
 * @returns {import('./figure.js').Figure}
 */
export function passFigure({ passes, passScale }, range, note) {
  const colours = passColours(passes.map(({ label }) => label));
  return {
    type: 'bar',
    title: 'Time per pass',
    note,
    range,
    scale: passScale,
    datasets: passes.map(({ label, values }, index) => ({
      label,
      data: values.slice(range.first, range.last + 1).map((ms) => ms / passScale.size),
      backgroundColor: colours[index],
      categoryPercentage: 1,
      barPercentage: 0.82,
      maxBarThickness: 56,
    })),
    measured: board.runs.map((_, run) => (passes.some(({ values }) => values[run] > 0) ? 1 : null)),
    describeValue: (dataset, run) => `${passes[dataset].label}: ${formatValue(passes[dataset].values[run], passScale)}`,
    remarks: () => [],
    legend: passes.map(({ label }, index) => ({ glyph: '■', label, colour: colours[index] })),
  };
}
