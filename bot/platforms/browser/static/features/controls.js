// Which tools the toolbar shows, and what each tool and shortcut key does.

/** @import {Page} from "../page.js" */
/** @import {Controls} from "../table/screen.js" */
import { showHelp } from "../dialogs/help.js";
import { askForHint } from "./analysis.js";
import { showNewGame } from "./casual.js";
import { showGames } from "./history.js";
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
  giveUp: "M6 21V4M6 5h12l-3 4 3 4H6",
  nextPuzzle: "m13 5 7 7-7 7M20 12H4",
  newGame: "M12 5v14M5 12h14",
  standings: "M4 20v-8h5v8M9 20V5h6v15M15 20v-5h5v5M3 20h18",
  games: "M12 7v5l3 2M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0z",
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
    deal: () => {
      page.screen.clearAdvice();
      page.game.deal();
    },
    giveUp: () => page.ask({ type: "resign" }),
    newGame: () => showNewGame(page),
    nextPuzzle: () => nextPuzzle(page),
    games: () => showGames(page),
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
  const keys = { " ": deal, "?": showHelp, ...letters, ...chords };
  return {
    tools: () => toolNames(page).map(tool),
    keys,
    deal,
    hold: (cell) => tellHeld(page, cell),
  };
}

/**
 * @param {Page} page
 * @returns {(keyof typeof ICONS)[]}
 */
function toolNames(page) {
  const { table } = page;
  if (page.screen.preview) return ["menu", "backToGame"];
  if (table.isWatched) return ["menu", "stopWatching"];
  if (table.state !== "playing") {
    if (table.company) return ["menu", "games", "playAgain"];
    if (isPuzzle(table)) return ["menu", "nextPuzzle"];
    const last = table.hasStandings ? "standings" : "newGame";
    return page.allows("replay") ? ["menu", "games", "replay", last] : ["menu", "games", last];
  }
  const second = table.hasStandings && !page.allows("hint") ? "standings" : "hint";
  const onwards = table.isFinishable ? "finish" : "deal";
  return ["menu", second, "undo", "redo", isPuzzle(table) ? "giveUp" : onwards];
}

/**
 * @param {Page} page
 * @param {string} name
 */
function isEnabled(page, name) {
  if (name === "undo" || name === "redo") return page.allows(name);
  if (name === "deal") return page.table.stock > 0;
  return true;
}
