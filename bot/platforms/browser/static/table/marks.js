// What is drawn over the cards: where they may go, a hint, the keyboard's cursor, and names.

/** @import {Step} from "../connection/frames.js" */
/** @import {Cell} from "../connection/game.js" */
/** @import {Drop} from "./rules.js" */
/** @import {Board} from "./board.js" */
/** @import {Box} from "./layout.js" */
import { element, svgNode } from "../common/dom.js";
import { setBox } from "./layout.js";

/** @typedef {Step["action"]} Action */

export class Marks {
  #board;
  #targets = element("div", "marks");
  #hint = element("div", "marks");
  #cursor = element("div", "marks");
  #holders = element("div", "marks");
  #mover = element("div", "marks");
  /** @type {{name: string, cell: Cell}[]} */
  #held = [];
  /** @type {Action | null} */
  #hinted = null;

  /**
   * @param {HTMLElement} table
   * @param {Board} board
   */
  constructor(table, board) {
    this.#board = board;
    for (const layer of [this.#targets, this.#hint, this.#holders, this.#mover]) {
      layer.setAttribute("aria-hidden", "true");
    }
    table.append(this.#targets, this.#hint, this.#cursor, this.#holders, this.#mover);
  }

  /** @param {Drop[]} drops */
  showTargets(drops) {
    const rings = drops.map(({ target, cost }) => {
      const made = ring("target", this.#board.endOf(target));
      made.dataset.target = String(target + 1);
      if (cost > 1) made.append(element("b", "cost", `×${cost}`));
      return made;
    });
    this.#targets.replaceChildren(...rings);
  }

  /** @param {number | undefined} column The column that would take the cards if they were let go. */
  aimAt(column) {
    for (const target of this.#targets.querySelectorAll("div")) {
      target.classList.toggle("aimed", Number(target.dataset.target) - 1 === column);
    }
  }

  /** @param {Action | null} action */
  showHint(action) {
    this.#hinted = action;
    this.#hint.replaceChildren(...(action ? this.#drawHint(action) : []));
  }

  redrawHint() {
    this.showHint(this.#hinted);
  }

  /**
   * @param {Cell | null} cursor
   * @param {Cell | null} picked
   */
  showCursor(cursor, picked) {
    const rings = [
      picked && ring("picked", this.#around(picked)),
      cursor && ring("cursor", this.#around(cursor)),
    ];
    this.#cursor.replaceChildren(...rings.filter((made) => made !== null));
  }

  /** @param {{name: string, cell: Cell}[]} held The cards that other players are holding. */
  showHolders(held) {
    this.#held = held;
    this.redrawNames();
  }

  redrawNames() {
    const rings = this.#held
      .filter(({ cell }) => this.#board.cardsOf(cell).length > 0)
      .map(({ name, cell }) => this.#named("holder", name, cell.column, this.#around(cell)));
    this.#holders.replaceChildren(...rings);
  }

  /**
   * Names, for a moment, whoever has just moved to a column.
   * @param {string} name
   * @param {number | null} column None for a deal or an undo.
   */
  showMover(name, column) {
    const marks =
      column === null ? [] : [this.#named("mover", name, column, this.#board.endOf(column))];
    this.#mover.replaceChildren(...marks);
  }

  /**
   * A ring with a name under it, which runs towards the middle of the table.
   * @param {string} kind
   * @param {string} name
   * @param {number} column
   * @param {Box} box
   */
  #named(kind, name, column, box) {
    const made = ring(kind, box);
    made.append(element("b", column < this.#board.piles.length / 2 ? "name" : "name right", name));
    return made;
  }

  /** What the hint points at: the cards that move, and then the card that they go on. */
  get hinted() {
    const { piles, layout } = this.#board;
    const action = this.#hinted;
    if (!action || action.type === "deal") return action ? [layout.stock] : [];
    if (action.type === "collect") return [this.#board.endOf(action.column)];
    const row = piles[action.source].length - action.count;
    return [this.#around({ column: action.source, row }), this.#board.endOf(action.target)];
  }

  /** @param {Action} action */
  #drawHint(action) {
    const { home, bottom } = this.#board.layout;
    const [from, to] = this.hinted;
    if (action.type === "deal") return [ring("hint", from)];
    if (action.type === "collect") return [ring("hint", from), arrow(from, home[0], bottom)];
    return [ring("hint", from), ring("hint goal", to), arrow(from, to, bottom)];
  }

  /**
   * @param {Cell} cell
   * @returns {Box}
   */
  #around(cell) {
    const spots = this.#board.cardsOf(cell).map((card) => card.spot);
    if (spots.length === 0) return this.#board.endOf(cell.column);
    const x = Math.min(...spots.map((spot) => spot.x));
    const y = Math.min(...spots.map((spot) => spot.y));
    const right = Math.max(...spots.map((spot) => spot.x + spot.width));
    const bottom = Math.max(...spots.map((spot) => spot.y + spot.height));
    return { x, y, width: right - x, height: bottom - y };
  }
}

/**
 * @param {string} kind
 * @param {Box} box
 */
function ring(kind, box) {
  const made = element("div", `ring ${kind}`);
  setBox(made, box);
  return made;
}

/**
 * A curved arrow. It sags below the cards where there is room, so that it hides few ranks.
 * @param {Box} from
 * @param {Box} to
 * @param {number} bottom
 */
function arrow(from, to, bottom) {
  const [start, end] = [from, to].map((box) => ({
    x: box.x + box.width / 2,
    y: box.y + box.height - box.width * 0.3,
  }));
  const sag = 40 + Math.abs(end.x - start.x) * 0.2;
  const sagging = Math.max(start.y, end.y) + sag;
  const bend = { x: (start.x + end.x) / 2, y: sagging < bottom ? sagging : (start.y + end.y) / 2 };
  const backwards = Math.atan2(bend.y - end.y, bend.x - end.x);
  const [left, right] = [backwards - 0.55, backwards + 0.55].map(
    (angle) => `${end.x + 13 * Math.cos(angle)} ${end.y + 13 * Math.sin(angle)}`,
  );
  const d = `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}M${left}L${end.x} ${end.y}L${right}`;
  const edge = svgNode("path", { class: "edge", d });
  return svgNode("svg", { class: "arrow" }, edge, svgNode("path", { d }));
}
