// The numbers that src/site/chart_data.c puts in the page. Every array has one item for each run.
import { find } from './dom.js';

/**
 * @typedef {(number | null)[]} Values
 * @typedef {{unit: string, label: string, size: number}} Scale A value shows as value / size, then label.
 * @typedef {{label: string, date: string, commit?: string, subject?: string, cpu?: string}} Run
 * @typedef {{run: number, kind: string, metric?: string, text?: string}} RunEvent
 * @typedef {{glyph: string, label: string, onLine: boolean}} EventStyle
 *
 * @typedef {object} Track One metric. The suite's total has no baseline.
 * @property {string} metric
 * @property {'lower' | 'higher'} better
 * @property {Scale} scale
 * @property {Values} values
 * @property {Values} [baseline]
 * @property {Values} [low]
 * @property {Values} [high]
 *
 * @typedef {object} Subject One benchmark, or the whole suite.
 * @property {string} name
 * @property {Track[]} tracks
 * @property {RunEvent[]} events
 * @property {{label: string, values: number[]}[]} passes
 * @property {Scale} passScale
 *
 * @typedef {object} Board
 * @property {string} [repository]
 * @property {string} caption What the suite's total adds up.
 * @property {string} passCaption
 * @property {Run[]} runs
 * @property {string[]} names
 * @property {Record<string, EventStyle>} eventStyles
 * @property {Subject} suite
 */

/** @param {string} id */
function parseData(id) {
  return JSON.parse(find(`#${id}`, HTMLScriptElement).text);
}

/** @type {Board} */
export const board = parseData('board-data');

/**
 * @param {string} name One of `board.names`.
 * @returns {Subject}
 */
export function loadBenchmark(name) {
  /** @type {Subject} */
  const subject = parseData(`benchmark-data-${board.names.indexOf(name)}`);
  const own = new Set(subject.events.filter(({ kind }) => kind === 'cpu').map(({ run }) => run));
  subject.events.push(...board.suite.events.filter(({ kind, run }) => kind === 'cpu' && !own.has(run)));
  return subject;
}
