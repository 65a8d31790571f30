// Makes the static page interactive. cmake/site.cmake joins these modules into dashboard.js, in
// the order of their names with this one last; only `board` may be used while they load.
import { setUpPanel } from './panel.js';
import { setUpRange } from './range.js';
import { watchState } from './state.js';
import { setUpTables } from './table.js';

/** Each testbed has its own page, and the reader's choices go along to it. */
function carryStateToTestbeds() {
  for (const link of document.querySelectorAll('nav a')) {
    const [page] = (link.getAttribute('href') ?? '').split('#');
    link.setAttribute('href', page + location.hash);
  }
}

setUpTables();
setUpRange();
setUpPanel();
watchState(['benchmark', 'metric', 'filter', 'sort', 'from', 'to'], carryStateToTestbeds);
