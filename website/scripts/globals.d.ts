// chart.min.js is a classic script, which defines this global.
interface Window {
  Chart: typeof import('chart.js').Chart;
}
