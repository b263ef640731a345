// A group's shared game: who is here, who did what, and what the menu offers for it.

/** @import {SeatRequest, Visitor} from "../connection/frames.js" */
/** @import {Cell} from "../connection/game.js" */
/** @import {Feature, Page} from "../page.js" */
/** @import {MenuItem} from "./menu.js" */
import { byId, element } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { confirm } from "../dialogs/dialog.js";

/** @type {Visitor[]} */
let others = [];
/** What a hello names to reach the group's table that this page knows of, if any. */
let groupTable = "";

/** @type {Feature} */
export const together = {
  onStart(page) {
    if (page.firstStart.startsWith("together_")) groupTable = page.firstStart;
  },

  onRefresh: drawCompany,

  onFrame(page, frame) {
    if (frame.type === "others") showOthers(page, frame.others);
  },

  onNewPosition(page) {
    const { company, start } = page.table;
    page.screen.marks.showMover(company?.mover ?? "", company?.column ?? null);
    if (company) groupTable ||= start ?? "";
    else showOthers(page, []);
  },
};

/**
 * @param {Page} page
 * @param {Visitor[]} visitors
 */
function showOthers(page, visitors) {
  others = page.table.company ? visitors : [];
  page.screen.marks.showHolders(
    others.flatMap(({ name, held }) =>
      held ? [{ name, cell: { column: held[0], row: held[1] } }] : [],
    ),
  );
  drawCompany(page);
}

/**
 * @param {Page} page
 * @param {Cell | null} cell
 */
export function tellHeld(page, cell) {
  if (page.table.company) page.socket.tell({ type: "hold", held: cell && [cell.column, cell.row] });
}

/**
 * Goes to the group's table, where a new game is dealt unless one is on.
 * @param {Page} page
 */
export function playTogether(page, start = groupTable) {
  groupTable = start;
  page.request({ type: "together", start }, { isSlow: true });
}

/**
 * @param {Page} page
 * @returns {MenuItem[]}
 */
export function sharedGameItems(page) {
  const { company, state } = page.table;
  const isOn = Boolean(company) && state === "playing";
  const hasTurns = isOn && Boolean(company?.takesTurns);
  /** @param {SeatRequest["change"]} change */
  const ask = (change) => () => page.ask({ type: "seat", change });
  /** @type {(name: string, change: SeatRequest["change"]) => MenuItem} */
  const withCare = (name, change) => [
    name,
    isOn,
    () => confirm(phrase(name), phrase("togetherWarning"), ask(change)),
  ];
  return [
    ["together", Boolean(groupTable) && !isOn, () => playTogether(page)],
    ["sitDown", hasTurns && !company?.isSeated, ask("sit")],
    ["getUp", hasTurns && Boolean(company?.isSeated), ask("leave")],
    ["takeTurns", isOn && !hasTurns, ask("turns")],
    ["freeForAll", hasTurns, ask("free")],
    withCare("restart", "restart"),
    withCare("endTogether", "end"),
  ];
}

/** @param {Page} page */
function drawCompany({ table: { company } }) {
  byId("company").hidden = !company;
  if (!company) return;
  const names = others.map((other) => other.name).join(", ");
  const news = [company.deed, names && phrase("alsoHere", { names })].filter(Boolean).join(" · ");
  byId("company").replaceChildren(element("p", "", news), element("p", "", company.turn));
}
