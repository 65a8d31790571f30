// A Chart.js plugin that draws baseline bands behind the lines, and events over them.
import { board } from './data.js';
import { eventColour } from './theme.js';

/**
 * @typedef {import('chart.js').Chart} Chart
 * @typedef {import('./lines.js').Line} Line
 * @typedef {{x: (run: number) => number, y: (value: number) => number, range: import('./range.js').RunRange}} Placer
 */

const BAND_OPACITY = 0.17;
const BASELINE_OPACITY = 0.4;
const FOOT_RISE = 6;

/**
 * @param {Chart} chart
 * @param {Line} line
 * @param {Placer} place
 */
function drawBand({ ctx, chartArea }, { track, colour }, { x, y, range }) {
  const halfColumn = chartArea.width / (range.last - range.first + 1) / 2;
  const band = new Path2D();
  const baseline = new Path2D();
  for (let run = range.first; run <= range.last; run++) {
    const [level, low, high] = [track.baseline, track.low, track.high].map((values) => values?.[run] ?? null);
    const left = Math.round(x(run) - halfColumn);
    const width = Math.round(x(run) + halfColumn) - left;
    if (low !== null && high !== null) band.rect(left, y(high), width, y(low) - y(high));
    if (level !== null) baseline.rect(left, y(level) - 0.5, width, 1);
  }
  ctx.fillStyle = colour;
  ctx.globalAlpha = BAND_OPACITY;
  ctx.fill(band);
  ctx.globalAlpha = BASELINE_OPACITY;
  ctx.fill(baseline);
}

/**
 * A rule between the last run at the old level and the first at the new one.
 * @param {Chart} chart
 * @param {number} x
 * @param {boolean} dashed
 */
function drawRule({ ctx, chartArea }, x, dashed) {
  ctx.save();
  ctx.globalAlpha = 0.6;
  ctx.setLineDash(dashed ? [3, 3] : []);
  ctx.beginPath();
  for (const offset of dashed ? [0] : [-1, 2]) {
    ctx.moveTo(Math.round(x) + offset + 0.5, chartArea.top);
    ctx.lineTo(Math.round(x) + offset + 0.5, chartArea.bottom);
  }
  ctx.stroke();
  ctx.restore();
}

/**
 * Writes a change point's size above the chart, unless another label is in the way.
 * @param {Chart} chart
 * @param {string} text
 * @param {number} x
 * @param {{left: number, right: number}[]} taken
 */
function drawRuleLabel({ ctx, chartArea }, text, x, taken) {
  const halfWidth = ctx.measureText(text).width / 2 + 2;
  const centre = Math.max(chartArea.left + halfWidth, Math.min(x, chartArea.right - halfWidth));
  const span = { left: centre - halfWidth, right: centre + halfWidth };
  if (taken.some(({ left, right }) => span.left < right && left < span.right)) return;
  taken.push(span);
  ctx.fillText(text, centre, chartArea.top - FOOT_RISE - 1);
}

/**
 * @param {Chart} chart
 * @param {Line[]} lines
 * @param {Placer} place
 */
function drawEvents(chart, lines, { x, y, range }) {
  const { ctx, chartArea } = chart;
  const halfColumn = chartArea.width / (range.last - range.first + 1) / 2;
  const family = getComputedStyle(document.body).fontFamily;
  /** @type {{left: number, right: number}[]} */
  const taken = [];
  ctx.textAlign = 'center';
  ctx.textBaseline = 'middle';
  for (const { track, events } of lines) {
    for (const { run, kind, text } of events) {
      const { glyph, onLine } = board.eventStyles[kind];
      const value = onLine ? track.values[run] : null;
      ctx.fillStyle = ctx.strokeStyle = eventColour(kind);
      ctx.font = `${value === null ? 11 : 16}px ${family}`;
      if (kind === 'change' || kind === 'restart') drawRule(chart, x(run) - halfColumn, kind === 'change');
      else ctx.fillText(glyph, x(run), value === null ? chartArea.bottom - FOOT_RISE : y(value));
      if (kind === 'change' && text) drawRuleLabel(chart, text, x(run) - halfColumn, taken);
    }
  }
}

/**
 * @param {Line[]} lines
 * @param {import('./range.js').RunRange} range
 * @param {number} size What the vertical axis divides values by.
 * @returns {import('chart.js').Plugin}
 */
export function marksPlugin(lines, range, size) {
  /** @type {(chart: Chart, draw: (place: Placer) => void) => void} */
  const drawing = (chart, draw) => {
    chart.ctx.save();
    draw({
      x: (run) => chart.scales.x.getPixelForValue(run - range.first),
      y: (value) => chart.scales.y.getPixelForValue(value / size),
      range,
    });
    chart.ctx.restore();
  };
  return {
    id: 'marks',
    beforeDatasetsDraw: (chart) => drawing(chart, (place) => lines.forEach((line) => drawBand(chart, line, place))),
    afterDatasetsDraw: (chart) => drawing(chart, (place) => drawEvents(chart, lines, place)),
  };
}
