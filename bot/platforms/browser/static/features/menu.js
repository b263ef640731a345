// The menu, which lists what each feature offers.

/** @import {Page} from "../page.js" */
import { element } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { closingButton, confirm, openDialog } from "../dialogs/dialog.js";
import { showHelp } from "../dialogs/help.js";
import { showSettings, showStatistics } from "./account.js";
import { check } from "./analysis.js";
import { restart, showNewGame } from "./casual.js";
import { showFriends } from "./duels.js";
import { exportGame, showGames, toggleStar } from "./history.js";
import { finish, showEnding } from "./playing.js";
import { showPasteBox } from "./positions.js";
import { startPuzzle } from "./puzzles.js";
import { showStandings } from "./ranked.js";
import { askForReview } from "./review.js";
import { canCompare, compareWithWinner, stepThrough } from "./stepper.js";

import { sharedGameItems } from "./together.js";
import { showWatching } from "./watching.js";

/** @typedef {[phrase: string, isOffered: boolean, action: () => unknown]} MenuItem */

/** @param {Page} page */
export function showMenu(page) {
  const { table } = page;
  const isOn = table.state === "playing";
  const resign = () => page.ask({ type: "resign" });
  /** @type {MenuItem[]} */
  const items = [
    ...sharedGameItems(page),
    ["resume", page.allows("resume"), () => page.ask({ type: "resume" })],
    ["newGame", true, () => showNewGame(page)],
    ["restart", page.allows("restart"), () => restart(page)],
    ["games", true, () => showGames(page)],
    ["friends", true, () => showFriends(page)],
    ["watch", true, () => showWatching(page)],
    ["puzzle", true, () => startPuzzle(page)],
    ["position", true, () => showPasteBox(page)],
    ["standings", table.hasStandings, () => showStandings(page)],
    ["finish", page.allows("finish"), () => finish(page)],
    ["check", isOn && page.allows("check"), () => check(page)],
    ["score", !isOn, () => showEnding(page)],
    ["review", page.allows("review"), () => askForReview(page)],
    ["replay", page.allows("replay"), () => stepThrough(page)],
    ["bestGame", canCompare(page), () => compareWithWinner(page)],
    [table.isStarred ? "unstar" : "star", page.allows("star"), () => toggleStar(page)],
    ["export", page.allows("export") && page.allows("replay"), () => exportGame(page)],
    ["statistics", true, () => showStatistics(page)],
    ["settings", true, () => showSettings(page)],
    ["help", true, showHelp],
    [
      "resign",
      isOn && !table.start,
      () => confirm(phrase("resign"), phrase("resignWarning"), resign),
    ],
  ];
  const buttons = items.map(
    ([name, isOffered, action]) => isOffered && closingButton(phrase(name), action),
  );
  openDialog(
    phrase("menu"),
    table.whyUncounted && element("p", "note", table.whyUncounted),
    element("div", "list", ...buttons),
  );
}
