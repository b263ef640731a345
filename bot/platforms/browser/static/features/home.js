// The home screen: what the player can go on with, and what waits for them.

/** @import {Page} from "../page.js" */
import { button, element } from "../common/dom.js";
import { withTime } from "../common/time.js";
import { phrase } from "../common/words.js";
import { closingButton, comeBackTo, openDialog, twoLines } from "../dialogs/dialog.js";
import { showSettings, showStatistics } from "./account.js";
import { showNewGame } from "./casual.js";
import { dailyButtons } from "./dailies.js";
import { duelButtons, showFriends } from "./duels.js";
import { showHelp } from "./guide.js";
import { rowButton, showGames } from "./history.js";
import { showLeaderboard } from "./leaderboards.js";
import { showPasteBox } from "./positions.js";
import { showRace, startPuzzle } from "./puzzles.js";
import { playTogether } from "./together.js";
import { showWatching } from "./watching.js";

/**
 * Opens it at once, and fills in each part as its answer comes.
 * @param {Page} page
 */
export function showHome(page) {
  comeBackTo(null);
  /** @type {(label: string | HTMLElement, show: (page: Page) => unknown) => HTMLElement} */
  const leadingTo = (label, show) =>
    button(label, () => {
      comeBackTo(() => showHome(page));
      show(page);
    });
  const { table } = page;
  const playing = element("div", "list");
  const [daily, duels, groups] = [element("section"), element("section"), element("section")];
  if (table.state === "playing") {
    playing.append(closingButton(twoLines(phrase("goOn"), table.title), () => {}, "primary"));
  }
  const places = element(
    "div",
    "list pairs",
    leadingTo(phrase("newGame"), showNewGame),
    closingButton(phrase("puzzle"), () => startPuzzle(page)),
    ...Object.entries({
      friends: showFriends,
      watch: showWatching,
      games: showGames,
      statistics: showStatistics,
      leaderboard: showLeaderboard,
      position: showPasteBox,
      settings: showSettings,
      help: showHelp,
    }).map(([name, show]) => leadingTo(phrase(name), show)),
  );
  // What comes late goes below, so that no button moves from under a finger.
  const body = openDialog(phrase("home"), playing, places, daily, duels, groups);
  body.classList.add("home");
  if (!page.socket.isOnline) return;
  const { socket } = page;
  Promise.all([
    socket.request({ type: "dailies" }),
    socket.request({ type: "duels" }),
    socket.request({ type: "games" }),
    socket.request({ type: "contests" }),
    socket.request({ type: "tables" }),
    socket.request({ type: "races" }),
  ]).then(([today, waiting, { games }, { contests = [] }, { tables = [] }, { races = [] }]) => {
    const open = (games?.rows ?? []).filter((row) => row.state === "on" && row.game !== table.game);
    fill(daily, "daily", dailyButtons(page, today, leadingTo));
    fill(duels, "goOn", [
      ...duelButtons(page, waiting.duels ?? [], leadingTo),
      ...open.map((row) => rowButton(page, row)),
    ]);
    fill(groups, "inYourGroups", [
      ...contests.map(({ id, title, group, status, at }) => {
        const label = twoLines(title, [group, withTime(status, at)].filter(Boolean).join(" · "));
        return closingButton(label, () => page.request({ type: "join", contest: id }));
      }),
      ...races.map((race) =>
        leadingTo(twoLines(race.title, race.group), () => showRace(page, race)),
      ),
      ...tables.map(({ start, group, isOn }) => {
        const label = twoLines(
          phrase("together"),
          isOn ? group : `${group} · ${phrase("newGame")}`,
        );
        return closingButton(label, () => playTogether(page, start));
      }),
    ]);
    body.dataset.loaded = "";
  });
}

/**
 * @param {HTMLElement} section
 * @param {string} heading The key of its phrase.
 * @param {HTMLElement[]} items
 */
function fill(section, heading, items) {
  if (items.length === 0) return;
  section.append(element("h3", "", phrase(heading)), element("div", "list", ...items));
}
