// The line above the table, and the buttons beside it.

/** @import {Permit, Table} from "./connection/frames.js" */
import { button, byId, element, shape } from "./dom.js";
import { phrase } from "./words.js";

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
  backToGame: "m11 5-7 7 7 7M4 12h16",
};

/** @typedef {keyof typeof ICONS} Tool */

export class Bars {
  #actions;
  #drawn = "";
  #moves = element("b");
  #score = element("b");

  /** @param {Record<Tool, () => void>} actions */
  constructor(actions) {
    this.#actions = actions;
  }

  /**
   * @param {Table} table
   * @param {boolean} isPreview Some other position is showing.
   */
  draw(table, isPreview) {
    this.#moves.textContent = String(table.revision);
    this.#score.textContent = String(table.score);
    const tools = toolsFor(table, isPreview);
    const drawn = JSON.stringify([
      tools.map(([name]) => name),
      table.title,
      table.counts,
      table.toBeat,
      phrase("moves"),
    ]);
    if (drawn !== this.#drawn) this.#rebuild(table, tools);
    this.#drawn = drawn;
    tools.forEach(([, isEnabled], at) => {
      byId("toolbar").children[at].ariaDisabled = String(!isEnabled);
    });
  }

  /**
   * @param {Table} table
   * @param {[Tool, boolean][]} tools
   */
  #rebuild(table, tools) {
    byId("status").replaceChildren(
      element(
        "h1",
        "",
        table.toBeat || table.title,
        !table.counts && element("small", "", ` · ${phrase("doesNotCount")}`),
      ),
      element("span", "", `${phrase("moves")} `, this.#moves),
      element("span", "", `${phrase("score")} `, this.#score),
    );
    byId("table").ariaLabel = phrase("table");
    byId("toolbar").replaceChildren(...tools.map(([name]) => this.#tool(name)));
  }

  /** @param {Tool} name */
  #tool(name) {
    const icon = shape(
      "svg",
      { viewBox: "0 0 24 24", "aria-hidden": "true" },
      shape("path", { d: ICONS[name] }),
    );
    const made = button(icon, this.#actions[name], name);
    made.append(element("span", "", phrase(name)));
    // A click must not take the focus, or Space would press this again instead of dealing.
    made.addEventListener("mousedown", (event) => event.preventDefault());
    return made;
  }
}

/**
 * A dimmed tool still answers, to say why not.
 * @param {Table} table
 * @param {boolean} isPreview
 * @returns {[Tool, boolean][]}
 */
function toolsFor(table, isPreview) {
  /** @param {Permit} permit */
  const allows = (permit) => table.allowed.includes(permit);
  if (isPreview)
    return [
      ["menu", true],
      ["backToGame", true],
    ];
  const isPuzzle = table.side === "puzzle";
  if (table.state !== "playing") {
    return [
      ["menu", true],
      [isPuzzle ? "nextPuzzle" : table.hasStandings ? "standings" : "newGame", true],
    ];
  }
  /** @type {[Tool, boolean]} */
  const onwards = table.isFinishable ? ["finish", true] : ["deal", table.stock > 0];
  return [
    ["menu", true],
    table.hasStandings && !allows("hint") ? ["standings", true] : ["hint", true],
    ["undo", allows("undo")],
    ["redo", allows("redo")],
    isPuzzle ? ["giveUp", true] : onwards,
  ];
}
