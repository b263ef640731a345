// Which tools the toolbar shows, and what each tool and shortcut key does.

/** @import {Page} from "../page.js" */
/** @import {Controls} from "../table/screen.js" */
import { ignoreRepeats } from "../common/repeats.js";
import { phrase } from "../common/words.js";
import { gapsStopADeal } from "../table/rules.js";
import { askForHint } from "./analysis.js";
import { showNewGame } from "./casual.js";
import { showHelp } from "./guide.js";
import { showHome } from "./home.js";
import { showMenu } from "./menu.js";
import { finish } from "./playing.js";
import { isPuzzle, nextPuzzle } from "./puzzles.js";
import { showStandings } from "./ranked.js";
import { stepThrough } from "./stepper.js";

import { playTogether, tellHeld } from "./together.js";
import { watch } from "./watching.js";

/** Strokes in a box of 24. */
const ICONS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  hint: "M9.5 21h5M9 17.5h6c0-3 3.5-4 3.5-8a6.5 6.5 0 0 0-13 0c0 4 3.5 5 3.5 8z",
  undo: "M8 4 3 9l5 5M3 9h11.5a5.5 5.5 0 0 1 0 11H10",
  redo: "m16 4 5 5-5 5M21 9H9.5a5.5 5.5 0 0 0 0 11H14",
  deal: "M9 7h11v14H9zM5 17V3h11",
  finish: "m4 13 5 5L20 6",
  home: "m3 11 9-8 9 8M6 9v11h4v-6h4v6h4V9",
  nextPuzzle: "m13 5 7 7-7 7M20 12H4",
  newGame: "M12 5v14M5 12h14",
  standings: "M4 20v-8h5v8M9 20V5h6v15M15 20v-5h5v5M3 20h18",
  replay: "M6 5v14l9-7zM18 5v14",
  playAgain: "M12 5v14M5 12h14",
  stopWatching: "M6 6l12 12M18 6 6 18",
  backToGame: "m11 5-7 7 7 7M4 12h16",
};

/**
 * @param {Page} page
 * @returns {Controls}
 */
export function controlsFor(page) {
  const commands = {
    menu: () => showMenu(page),
    hint: () => askForHint(page),
    undo: () => page.ask({ type: "undo" }),
    redo: () => page.ask({ type: "redo" }),
    finish: () => finish(page),
    deal: () => dealRow(page),
    home: () => showHome(page),
    newGame: () => showNewGame(page),
    nextPuzzle: () => nextPuzzle(page),
    replay: () => stepThrough(page),
    standings: () => showStandings(page),
    playAgain: () => playTogether(page),
    stopWatching: () => watch(page),
    backToGame: () => page.screen.endPreview(),
  };
  /** @param {keyof typeof ICONS} name */
  const tool = (name) => {
    return { name, icon: ICONS[name], action: commands[name], isEnabled: isEnabled(page, name) };
  };
  const { deal, hint, undo, redo, newGame, menu } = commands;
  const letters = { d: deal, h: hint, u: undo, r: redo, f: commands.finish, n: newGame, m: menu };
  const chords = { "ctrl+z": undo, "ctrl+y": redo, "ctrl+shift+z": redo };
  const keys = { " ": deal, "?": () => showHelp(page), ...letters, ...chords };
  return {
    tools: () => [tool("home"), tool("menu"), ...toolNames(page).map(tool)],
    keys,
    deal,
    hold: (cell) => tellHeld(page, cell),
  };
}

/** @param {Page} page */
function dealRow(page) {
  const { view, isBlind, table } = page.game;
  if (page.screen.preview) return;
  ignoreRepeats();
  if (!page.allows("move") || !table.hasDeals) {
    page.ask({ type: "deal" }); // The server says why not.
  } else if (isBlind || view.stock === 0) {
    page.showRefusal({ text: phrase(isBlind ? "waitForCards" : "noStock") });
  } else if (!table.dealsOntoGaps && gapsStopADeal(view.piles)) {
    page.showRefusal({ text: phrase("hasGaps"), canFill: true });
  } else {
    page.screen.clearAdvice();
    page.game.play({ type: "deal" });
  }
}

/**
 * The tools that follow Home and Menu.
 * @param {Page} page
 * @returns {(keyof typeof ICONS)[]}
 */
function toolNames(page) {
  const { table } = page;
  if (page.screen.preview) return ["backToGame"];
  if (table.isWatched) return ["stopWatching"];
  if (table.state !== "playing") {
    if (table.company) return ["playAgain"];
    if (isPuzzle(table)) return ["nextPuzzle"];
    const last = table.hasStandings ? "standings" : "newGame";
    return page.allows("replay") ? ["replay", last] : [last];
  }
  const first = table.hasStandings && !page.allows("hint") ? "standings" : "hint";
  if (isPuzzle(table)) return [first, "undo", "redo"];
  return [first, "undo", "redo", table.isFinishable ? "finish" : "deal"];
}

/**
 * @param {Page} page
 * @param {string} name
 */
function isEnabled(page, name) {
  if (name === "undo") return page.allows(name) || page.game.canShowUndo;
  if (name === "redo") return page.allows(name);
  if (name === "deal") return page.game.view.stock > 0;
  return true;
}
