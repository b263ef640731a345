// The dialogs that only show or set something: standings, statistics, settings and help.

/** @import {Desk} from "./menus.js" */
/** @import {SettingsRequest, Standings} from "./connection/frames.js" */
import { actions, openDialog, options } from "./dialog.js";
import { button, element, present } from "./dom.js";
import { COLUMN_KEYS } from "./keys.js";
import { settings } from "./theme.js";
import { phrase, words } from "./words.js";

const STANDINGS_PAUSE = 3000;

/**
 * They are kept up to date while they show.
 * @param {Desk} desk
 */
export async function showStandings(desk, page = 1) {
  const { game } = desk.table();
  const body = openDialog(phrase("standings"));
  let drawn = "";
  while (body.isConnected && body.closest("dialog[open]")) {
    const { standings } = await desk.request({ type: "standings", game, page });
    if (standings && JSON.stringify(standings) !== drawn) {
      drawn = JSON.stringify(standings);
      body.replaceChildren(...drawStandings(desk, standings));
    }
    await new Promise((resolve) => setTimeout(resolve, STANDINGS_PAUSE));
  }
}

/**
 * @param {Desk} desk
 * @param {Standings} standings
 */
function drawStandings(desk, { title, status, conditions, rows, page, pages }) {
  const lines = rows.map(({ place, name, result, rating, isOwn }) =>
    element(
      "tr",
      isOwn ? "own" : "",
      element("td", "place", String(place)),
      element(
        "td",
        "",
        element("bdi", "", name),
        element("small", "", result),
        rating && element("small", "", rating),
      ),
    ),
  );
  return present([
    element("h3", "", title),
    element("p", "note", `${status} ${conditions}`),
    element("table", "standings", ...lines),
    pages > 1 &&
      actions(
        page > 1 && button(`‹ ${page - 1}`, () => showStandings(desk, page - 1)),
        page < pages && button(`${page + 1} ›`, () => showStandings(desk, page + 1)),
      ),
  ]);
}

/** @param {Desk} desk */
export async function showStatistics(desk) {
  const { statistics } = await desk.request({ type: "statistics" });
  if (!statistics) return;
  const tallies = statistics.tallies.flatMap(([title, ...lines]) => [
    element("h3", "", title),
    ...lines.map((line) => element("p", "", line)),
  ]);
  const bars = statistics.recent.map(({ runs, of, moves }) => {
    const bar = element("i", runs === of ? "won" : "");
    bar.style.height = `${2 + (58 * runs) / of}px`;
    return element(
      "div",
      "",
      element("small", "", `${runs}/${of}`),
      bar,
      element("small", "", String(moves)),
    );
  });
  openDialog(
    phrase("statistics"),
    ...(tallies.length > 0 ? tallies : [element("p", "", phrase("noGamesYet"))]),
    statistics.puzzles && element("h3", "", statistics.puzzles),
    element("h3", "", statistics.daily),
    bars.length > 0 && element("p", "note", phrase("recent")),
    bars.length > 0 && element("div", "chart", ...bars),
  );
}

/** @param {Desk} desk */
export function showSettings(desk) {
  /** @param {Omit<SettingsRequest, "type" | "id">} change */
  const set = (change) => desk.request({ type: "settings", ...change });
  /** @param {string} language */
  const setLanguage = async (language) => {
    await set({ language });
    if (!body.isConnected) return;
    showSettings(desk);
    /** @type {HTMLElement | null} */ (
      document.querySelector("fieldset:last-of-type input:checked")
    )?.focus();
  };
  /** @type {[boolean, string][]} */
  const decks = [
    [true, phrase("fourColours")],
    [false, phrase("twoColours")],
  ];
  /** @type {[boolean, string][]} */
  const switches = [
    [true, phrase("yes")],
    [false, phrase("no")],
  ];
  const hours = new Set(["", "12:00", "19:00", "21:00", settings.reminder]);
  /** @type {[string, string][]} */
  const reminders = [...hours].map((hour) => [hour, hour || phrase("remindersOff")]);
  const body = openDialog(
    phrase("settings"),
    options(phrase("theme"), words.themes, settings.theme, (theme) => set({ theme })),
    options(phrase("deck"), decks, settings.fourColours, (four) => set({ four_colours: four })),
    options(phrase("chanceBar"), switches, settings.showsChance, (isOn) =>
      set({ shows_chance: isOn }),
    ),
    options(phrase("reminders"), reminders, settings.reminder, (reminder) =>
      set({ reminder, zone: Intl.DateTimeFormat().resolvedOptions().timeZone }),
    ),
    options(phrase("language"), words.languages, settings.language, setLanguage),
    element("p", "note", phrase("machineTranslated")),
  );
}

export function showHelp() {
  const keys = [
    ["Space, D", "deal"],
    ["H", "hint"],
    ["U, Ctrl+Z", "undo"],
    ["R, Ctrl+Y", "redo"],
    ["← → ↑ ↓", "keyArrows"],
    ["Enter", "keyEnter"],
    [`1…9, ${[...COLUMN_KEYS.slice(9).toUpperCase()].join(", ")}`, "keyColumns"],
    ["C", "keyCollect"],
    ["F", "finish"],
    ["N", "newGame"],
    ["M", "menu"],
  ];
  const rows = keys.map(([key, name]) =>
    element("tr", "", element("th", "", key), element("td", "", phrase(name))),
  );
  openDialog(
    phrase("help"),
    element("p", "", phrase("helpRules")),
    element("p", "", phrase("firstMove")),
    element("h3", "", phrase("keys")),
    element("table", "keys", ...rows),
  );
}
