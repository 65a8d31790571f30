// Using a chart: drag to zoom, and click or press the arrow keys to pick a run.
import { zoomTo } from './range.js';
import { colour } from './theme.js';

/** A shorter drag is a click. */
const LEAST_DRAG_PIXELS = 8;

/**
 * @param {import('chart.js').Chart} chart
 * @param {number} column
 */
function showTooltip(chart, column) {
  const points = chart.data.datasets.flatMap(({ data }, datasetIndex) =>
    data[column] === null ? [] : [{ datasetIndex, index: column }]);
  chart.setActiveElements(points);
  chart.tooltip?.setActiveElements(points, { x: 0, y: 0 });
  chart.update();
}

/**
 * @param {import('./range.js').RunRange} range
 * @param {(run: number) => void} pick
 * @returns {import('chart.js').Plugin}
 */
export function gesturesPlugin({ first, last }, pick) {
  const clamp = (/** @type {number} */ run) => Math.max(first, Math.min(last, run));
  /** @type {{start: number, end: number} | undefined} In pixels. */
  let drag;
  let picked = last + 1;

  /** @param {import('chart.js').Chart} chart */
  const listen = (chart) => {
    const { canvas } = chart;
    const runAt = (/** @type {number} */ x) => clamp(first + (chart.scales.x.getValueForPixel(x) ?? 0));
    canvas.onpointerdown = ({ button, offsetX, pointerId }) => {
      if (button !== 0) return;
      drag = { start: offsetX, end: offsetX };
      canvas.setPointerCapture(pointerId);
    };
    canvas.onpointermove = ({ offsetX }) => {
      if (!drag) return;
      drag.end = offsetX;
      chart.render();
    };
    canvas.onpointercancel = () => {
      drag = undefined;
      chart.render();
    };
    canvas.onpointerup = () => {
      if (!drag) return;
      const { start, end } = drag;
      drag = undefined;
      chart.render();
      if (Math.abs(end - start) < LEAST_DRAG_PIXELS) pick((picked = runAt(end)));
      else zoomTo(runAt(start), runAt(end));
    };
    canvas.onkeydown = (event) => {
      const target = { ArrowLeft: picked - 1, ArrowRight: picked + 1, Home: first, End: last }[event.key];
      if (target === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      pick((picked = clamp(target)));
      showTooltip(chart, picked - first);
    };
  };

  return {
    id: 'gestures',
    afterInit: listen,
    afterDatasetsDraw: ({ ctx, chartArea }) => {
      if (!drag) return;
      ctx.save();
      ctx.globalAlpha = 0.15;
      ctx.fillStyle = colour('ink');
      ctx.fillRect(drag.start, chartArea.top, drag.end - drag.start, chartArea.height);
      ctx.restore();
    },
  };
}
