// The colours of styles/palette.css, for drawing on a canvas.

export const SERIES_COLOURS = 9;

/** @param {string} name Of a CSS variable, without its dashes. */
export function colour(name) {
  return getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
}

/** @param {number} index */
export function seriesColour(index) {
  return colour(`series-${index % SERIES_COLOURS}`);
}

/** @param {string} kind Of an event. */
export function eventColour(kind) {
  /** @type {Record<string, string>} */
  const tones = { failed: 'bad', unmeasured: 'bad', accepted: 'warning', change: 'ink' };
  return colour(tones[kind] ?? 'quiet');
}

/** @param {() => void} redraw */
export function watchTheme(redraw) {
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);
}
