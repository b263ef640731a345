// Puzzles. They are played on the table like any game, but have no score and no deals.

/** @import {Table} from "../connection/frames.js" */
/** @import {Page} from "../page.js" */

/** @param {Table} table */
export function isPuzzle(table) {
  return table.side.startsWith("puzzle");
}

/** @param {Page} page */
export function startPuzzle(page) {
  return page.request({ type: "puzzle" });
}

/**
 * Starts another puzzle like the one that is showing.
 * @param {Page} page
 */
export function nextPuzzle(page) {
  return page.request({ type: "puzzle", is_own: page.table.side === "puzzle_own" });
}
