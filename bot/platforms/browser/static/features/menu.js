// The menu of the game that is showing. All else is on the home screen.

/** @import {Page} from "../page.js" */
import { element } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { closingButton, openGameDialog } from "../dialogs/dialog.js";
import { check, solve } from "./analysis.js";
import { resign, restart, showNewGame, showSeed } from "./casual.js";
import { exportGame, toggleStar } from "./history.js";
import { finish, showEnding } from "./playing.js";
import { isPuzzle, unlessItCosts } from "./puzzles.js";
import { showStandings } from "./ranked.js";
import { askForReview } from "./review.js";
import { canCompare, compareWithWinner, stepThrough } from "./stepper.js";

import { sharedGameItems } from "./together.js";

/** @typedef {[phrase: string, isOffered: boolean, action: () => unknown]} MenuItem */

/** @param {Page} page */
export function showMenu(page) {
  const { table } = page;
  const isOn = table.state === "playing";
  const giveUp = () => unlessItCosts(page, "giveUp", () => page.ask({ type: "resign" }));
  /** @type {MenuItem[]} */
  const items = [
    ...sharedGameItems(page),
    ["resume", page.allows("resume"), () => page.ask({ type: "resume" })],
    ["newGame", true, () => showNewGame(page)],
    ["restart", page.allows("restart"), () => restart(page)],
    ["standings", table.hasStandings, () => showStandings(page)],
    ["finish", page.allows("finish"), () => finish(page)],
    ["check", isOn && page.allows("check"), () => check(page)],
    ["solve", page.allows("solve") && table.state !== "won", () => solve(page)],
    ["showSeed", isOn && table.isCasual, () => showSeed(page)],
    ["score", !isOn, () => showEnding(page)],
    ["review", page.allows("review"), () => askForReview(page)],
    ["replay", page.allows("replay"), () => stepThrough(page)],
    ["bestGame", canCompare(page), () => compareWithWinner(page)],
    [table.isStarred ? "unstar" : "star", page.allows("star"), () => toggleStar(page)],
    ["export", page.allows("export") && page.allows("replay"), () => exportGame(page)],
    ["giveUp", isOn && isPuzzle(table), giveUp],
    ["resign", isOn && !table.start && !isPuzzle(table), () => resign(page)],
  ];
  const buttons = items.map(
    ([name, isOffered, action]) => isOffered && closingButton(phrase(name), action),
  );
  openGameDialog(
    phrase("menu"),
    table.whyUncounted && element("p", "note", table.whyUncounted),
    element("div", "list", ...buttons),
  );
}
