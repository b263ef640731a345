// The dialogs that start, end and choose games.

/** @import {AnswerTo, Draft, GameDraft, RequestType} from "./connection/drafts.js" */
/** @import {NewGameRequest, Step, Table} from "./connection/frames.js" */
/** @import {Offer} from "./messages.js" */
import { actions, choice, confirm, openDialog, options } from "./dialog.js";
import { element } from "./dom.js";
import { share, showCalendar, showFriends, startGame } from "./friends.js";
import { showHelp, showSettings, showStandings, showStatistics } from "./panels.js";
import { showPasteBox } from "./positions.js";
import { settings } from "./theme.js";
import { phrase, words } from "./words.js";

/**
 * @typedef {object} Desk What the dialogs may ask of the page.
 * @property {() => Table} table
 * @property {(draft: GameDraft) => void} ask About the game that is showing.
 * @property {<Type extends RequestType>(frame: Draft<Type>) => Promise<AnswerTo<Type>>} request Anything else. The page shows what follows.
 * @property {(steps: Step[], onward: Offer) => void} showPlan
 */

/** @param {Desk} desk */
export function showMenu(desk) {
  const table = desk.table();
  const isOn = table.state === "playing";
  /** @type {[string, boolean, () => unknown][]} */
  const items = [
    ["resume", table.allowed.includes("resume"), () => desk.ask({ type: "resume" })],
    ["newGame", true, () => showNewGame(desk)],
    ["restart", table.allowed.includes("restart"), () => restart(desk)],
    ["games", true, () => showGames(desk)],
    ["friends", true, () => showFriends(desk)],
    ["puzzle", true, () => desk.request({ type: "puzzle" })],
    ["position", true, () => showPasteBox(desk)],
    ["standings", table.hasStandings, () => showStandings(desk)],
    ["finish", table.allowed.includes("finish"), () => desk.ask({ type: "finish" })],
    ["check", isOn && table.allowed.includes("check"), () => check(desk)],
    ["score", !isOn, () => showEnding(desk)],
    ["review", table.allowed.includes("review"), () => desk.ask({ type: "review" })],
    ["statistics", true, () => showStatistics(desk)],
    ["settings", true, () => showSettings(desk)],
    ["help", true, showHelp],
    [
      "resign",
      isOn,
      () => confirm(phrase("resign"), phrase("resignWarning"), () => desk.ask({ type: "resign" })),
    ],
  ];
  const buttons = items
    .filter(([, isOffered]) => isOffered)
    .map(([name, , action]) => choice(phrase(name), action));
  openDialog(
    phrase("menu"),
    table.whyUncounted && element("p", "note", table.whyUncounted),
    element("div", "list", ...buttons),
  );
}

/** @param {Desk} desk */
export function check(desk) {
  if (desk.table().counts)
    confirm(phrase("check"), phrase("checkWarning"), () => desk.ask({ type: "check" }));
  else desk.ask({ type: "check" });
}

/** @param {Desk} desk */
function restart(desk) {
  const table = desk.table();
  const hasNothingToLose = table.state !== "playing" || table.revision === 0;
  if (hasNothingToLose) desk.ask({ type: "restart" });
  else confirm(phrase("restart"), phrase("restartWarning"), () => desk.ask({ type: "restart" }));
}

/** @param {Desk} desk */
export function showNewGame(desk) {
  const { variant, suits, scoring } = desk.table();
  const wanted = /** @type {NewGameRequest} */ ({ type: "new", variant, suits, scoring });
  const seed = Object.assign(element("input"), { maxLength: 80, autocapitalize: "off" });
  const start = choice(
    phrase("start"),
    () => startGame(desk, { ...wanted, seed: seed.value }),
    "primary",
  );
  seed.addEventListener("keydown", (event) => {
    if (event.key === "Enter") start.click();
  });
  openDialog(
    phrase("newGame"),
    options(phrase("suits"), words.suits, suits, (value) =>
      Object.assign(wanted, { suits: value }),
    ),
    options(phrase("variant"), words.variants, variant, (value) =>
      Object.assign(wanted, { variant: value }),
    ),
    options(phrase("grade"), words.grades, null, (value) =>
      Object.assign(wanted, { grade: value }),
    ),
    options(phrase("scoring"), words.scorings, scoring, (value) =>
      Object.assign(wanted, { scoring: value }),
    ),
    element("label", "field", phrase("seed"), seed),
    actions(start),
  );
}

/** @param {Desk} desk */
async function showGames(desk) {
  const { games, dailies = [] } = await desk.request({ type: "games" });
  if (!games) return;
  const rows = games.map(({ game, title, progress }) => {
    const label = element("span", "", title, element("small", "", progress));
    return choice(
      label,
      () => desk.request({ type: "open", game }),
      game === desk.table().game ? "current" : "",
    );
  });
  const todays = dailies
    .filter(({ hasBegun }) => !hasBegun)
    .map(({ group, title, game }) => {
      const name = element("bdi", "", title);
      const label = element("span", "", `${phrase("daily")} · `, name, element("small", "", game));
      return choice(label, () => desk.request({ type: "daily", group }));
    });
  const calendars = dailies.map(({ group, title }) => {
    const label = element("span", "", `${phrase("pastDays")} · `, element("bdi", "", title));
    return choice(label, () => showCalendar(desk, group));
  });
  openDialog(
    phrase("games"),
    element("div", "list", ...rows, ...todays, ...calendars),
    todays.length > 0 && element("p", "note", phrase("dailyWarning")),
  );
}

/** @param {Desk} desk */
export function showEnding(desk) {
  const { ending, score, hasStandings, allowed, isCasual, whyUncounted, side } = desk.table();
  if (!ending) return;
  /** @type {(label: string, points: string, className?: string) => HTMLElement} */
  const line = (label, points, className) =>
    element("tr", className, element("td", "", label), element("td", "", points));
  const items = ending.items.map(([label, points]) =>
    line(label, points < 0 ? `−${-points}` : `+${points}`),
  );
  openDialog(
    ending.headline,
    ...ending.lines.map((text) => element("p", "", text)),
    side !== "puzzle" &&
      element("table", "items", ...items, line(phrase("total"), String(score), "total")),
    whyUncounted && element("p", "note", whyUncounted),
    ending.seed &&
      element("p", "note", phrase("dealNumber", { seed: ending.seed.replaceAll("\u2060", "") })),
    actions(
      allowed.includes("resume") && choice(phrase("resume"), () => desk.ask({ type: "resume" })),
      allowed.includes("review") && choice(phrase("review"), () => desk.ask({ type: "review" })),
      ending.isDaily && !settings.reminder && choice(phrase("remindMe"), () => showSettings(desk)),
      ending.canShare && choice(phrase(isCasual ? "challenge" : "share"), () => share(desk)),
      ending.rivalry &&
        choice(phrase("rematch"), () => desk.request({ type: "duel", rivalry: ending.rivalry })),
      hasStandings && choice(phrase("standings"), () => showStandings(desk), "primary"),
      side === "puzzle" &&
        choice(phrase("nextPuzzle"), () => desk.request({ type: "puzzle" }), "primary"),
      isCasual
        ? choice(phrase("playAgain"), () => startGame(desk, { type: "new" }), "primary")
        : choice(phrase("games"), () => showGames(desk)),
    ),
  );
}
