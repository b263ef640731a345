// Puzzles. They are played on the table like any game, but have no score and no deals.

/** @import {Race, Table} from "../connection/frames.js" */
/** @import {Page} from "../page.js" */

import { element } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { buttonRow, closingButton, confirm, openDialog } from "../dialogs/dialog.js";

/** @param {Table} table */
export function isPuzzle(table) {
  return table.side.startsWith("puzzle");
}

/** @param {Page} page */
export function startPuzzle(page) {
  return page.request({ type: "puzzle" });
}

/**
 * @param {Page} page
 * @param {Race} race
 */
export function showRace(page, { id, title, lines }) {
  const enter = () => page.request({ type: "enterrace", race: id });
  const button = closingButton(phrase("solveIt"), enter, "primary");
  openDialog(title, ...lines.map((line) => element("p", "", line)), buttonRow(button));
}

/**
 * Starts another puzzle like the one that is showing.
 * @param {Page} page
 */
export function nextPuzzle(page) {
  return page.request({ type: "puzzle", is_own: page.table.side === "puzzle_own" });
}

/**
 * Does something at once or, if it would cost a puzzle's rating, after asking.
 * @param {Page} page
 * @param {string} name The key of its phrase.
 * @param {() => unknown} action
 */
export function unlessItCosts(page, name, action) {
  const { game, isRatedPuzzle, state } = page.table;
  if (!isRatedPuzzle || state !== "playing" || (name === "hint" && game === hinted))
    return action();
  return confirm(phrase(name), phrase("puzzleWarning"), () => {
    hinted = game;
    action();
  });
}

/** The puzzle in which the player has agreed to the cost of a hint. */
let hinted = "";
