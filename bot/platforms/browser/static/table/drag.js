// Dragging and tapping, by mouse, finger or pen.

/** @import {Cell} from "../connection/game.js" */
/** @import {Board} from "./board.js" */
/** @import {CardActions} from "./card-actions.js" */
/** @import {Card} from "./card.js" */
/** @import {Box} from "./layout.js" */
/** @import {Marks} from "./marks.js" */

import { DOUBLE_TAP } from "../common/repeats.js";

/** A press that moves no more than this many pixels is a tap. */
const TAP_TOLERANCE = 9;
/** A finger that lands up to this many pixels above the cards that can move picks them up. */
const FINGER_SLACK = 6;
/** The second touch of a double tap lands within this many pixels of the first. */
const DOUBLE_TAP_REACH = 24;

/** @typedef {"canPickUp" | "dropsOf" | "tap" | "move" | "canCollect" | "collect" | "redraw"} Used */

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {Cell} cell
 * @property {Card[]} cards
 * @property {Box[]} origins
 * @property {{x: number, y: number}} start
 * @property {{x: number, y: number}} shift
 * @property {boolean} isDrag
 * @property {number[]} targets The columns that would take the cards.
 * @property {string} lit Those targets as they were last drawn.
 */

export class Dragging {
  #table;
  #board;
  #marks;
  #actions;
  #onHold;
  /** @type {Press | null} */
  #press = null;
  #lastTap = { x: 0, y: 0, at: Number.NEGATIVE_INFINITY };

  /**
   * @param {HTMLElement} table
   * @param {Board} board
   * @param {Marks} marks
   * @param {Pick<CardActions, Used>} actions
   * @param {(cell: Cell | null) => void} onHold
   */
  constructor(table, board, marks, actions, onHold) {
    this.#onHold = onHold;
    this.#table = table;
    this.#board = board;
    this.#marks = marks;
    this.#actions = actions;
    table.addEventListener("pointerdown", (event) => this.#onDown(event));
    table.addEventListener("pointermove", (event) => this.#onMove(event));
    table.addEventListener("pointerup", (event) => this.#onUp(event));
    table.addEventListener("pointercancel", (event) => {
      if (event.pointerId === this.#press?.pointer) this.cancel();
    });
    // A screen reader clicks the card itself, with no pointer.
    table.addEventListener("click", ({ target, detail }) => {
      const { column, row } = /** @type {HTMLElement} */ (target).dataset;
      const cell = { column: Number(column) - 1, row: Number(row) - 1 };
      if (column && detail === 0 && actions.canPickUp(cell)) actions.tap(cell);
    });
    table.addEventListener("contextmenu", (event) => event.preventDefault());
    // Older iPhones scroll and zoom in spite of touch-action.
    table.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    addEventListener("blur", () => this.cancel());
  }

  get isHolding() {
    return Boolean(this.#press?.isDrag);
  }

  /** Puts back whatever is held. */
  cancel() {
    if (this.#endPress()) this.#actions.redraw();
  }

  /** After a redraw, cancels the drag if its cards have changed, or else updates its targets. */
  refresh() {
    const press = this.#press;
    if (!press) return;
    const cards = this.#board.cardsOf(press.cell);
    const isIntact = cards.length === press.cards.length && cards[0] === press.cards[0];
    if (!isIntact) this.cancel();
    else this.#lightTargets(press);
  }

  /** @param {Press} press */
  #lightTargets(press) {
    const drops = this.#actions.dropsOf(press.cell);
    const lit = JSON.stringify(drops.map((drop) => [drop, this.#board.endOf(drop.target)]));
    if (lit === press.lit) return;
    [press.targets, press.lit] = [drops.map((drop) => drop.target), lit];
    this.#marks.showTargets(drops);
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    const isOnButton = /** @type {Element} */ (event.target).closest("button");
    if (this.#press || event.button !== 0 || isOnButton) return;
    const { left, top } = this.#table.getBoundingClientRect();
    const cell = this.#cellAt(event.clientX - left, event.clientY - top, event.pointerType);
    if (!cell) return;
    const cards = this.#board.cardsOf(cell);
    this.#press = {
      pointer: event.pointerId,
      cell,
      cards,
      origins: cards.map((card) => card.spot),
      start: { x: event.clientX, y: event.clientY },
      shift: { x: 0, y: 0 },
      isDrag: false,
      targets: [],
      lit: "",
    };
    this.#table.setPointerCapture(event.pointerId);
    for (const card of cards) card.lift();
    this.#lightTargets(this.#press);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {string} pointerType
   */
  #cellAt(x, y, pointerType) {
    const exact = this.#board.cellAt(x, y);
    const below = pointerType === "touch" ? this.#board.cellAt(x, y + FINGER_SLACK) : null;
    const cells = [exact, below]
      .filter((cell) => cell !== null)
      .filter((cell) => this.#actions.canPickUp(cell));
    return cells.find((cell) => this.#actions.dropsOf(cell).length > 0) ?? cells[0];
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    const press = this.#press;
    if (press?.pointer !== event.pointerId) return;
    press.shift = { x: event.clientX - press.start.x, y: event.clientY - press.start.y };
    if (!press.isDrag) {
      if (Math.hypot(press.shift.x, press.shift.y) <= TAP_TOLERANCE) return;
      press.isDrag = true;
      this.#onHold(press.cell);
      this.#marks.showHint(null);
    }
    // Browsers send at most one of these a frame.
    press.cards.forEach((card, at) => {
      card.holdAt(press.origins[at].x + press.shift.x, press.origins[at].y + press.shift.y);
    });
    this.#marks.aimAt(this.#columnsUnder(press).find((column) => press.targets.includes(column)));
  }

  /** @param {PointerEvent} event */
  #onUp(event) {
    if (event.pointerId !== this.#press?.pointer) return;
    this.#onMove(event);
    const press = this.#endPress();
    if (!press) return;
    if (!press.isDrag) {
      if (this.#isSecondClick(event)) this.#actions.redraw();
      else this.#actions.tap(press.cell);
      return;
    }
    const columns = this.#columnsUnder(press);
    if (this.#isOverHome(press) && this.#actions.canCollect(press.cell.column)) {
      this.#actions.collect(press.cell.column);
    } else if (columns.length > 0 && this.#isOverColumns(event)) {
      this.#actions.move(press.cell, columns);
    } else {
      this.#actions.redraw();
    }
  }

  /**
   * Whether this ends a double click. It is ignored, or it would play the card just uncovered.
   * @param {PointerEvent} event
   */
  #isSecondClick(event) {
    const last = this.#lastTap;
    this.#lastTap = { x: event.clientX, y: event.clientY, at: Date.now() };
    const isSoon = this.#lastTap.at - last.at < DOUBLE_TAP;
    const distance = Math.hypot(event.clientX - last.x, event.clientY - last.y);
    return isSoon && distance < DOUBLE_TAP_REACH;
  }

  /**
   * Cards that are let go over a bar, or over the stock's row, go back.
   * @param {PointerEvent} event
   */
  #isOverColumns({ clientX, clientY }) {
    const { left, right, top } = this.#table.getBoundingClientRect();
    const isAcross = clientX >= left && clientX <= right;
    return isAcross && clientY >= top && clientY <= top + this.#board.layout.bottom;
  }

  /**
   * The columns that the held card overlaps, most first, at any height. The pointer's own place
   * plays no part. There are none while the card is still mostly over its own column.
   * @param {Press} press
   */
  #columnsUnder(press) {
    const { bases } = this.#board.layout;
    const { width } = bases[0];
    const held = press.origins[0];
    const centre = held.x + held.width / 2 + press.shift.x;
    const byOverlap = bases
      .map((base, column) => ({
        column,
        overlap: 1 - Math.abs(base.x + width / 2 - centre) / width,
      }))
      .sort((one, other) => other.overlap - one.overlap);
    const [nearest] = byOverlap;
    if (nearest.column === press.cell.column || nearest.overlap < -0.6) return [];
    return byOverlap
      .filter((place) => place === nearest || place.overlap > 0.05)
      .map((place) => place.column)
      .filter((column) => column !== press.cell.column);
  }

  /** @param {Press} press */
  #isOverHome(press) {
    const { bases, isWide, bottom } = this.#board.layout;
    const held = press.origins[0];
    return isWide
      ? held.x + press.shift.x + held.width / 2 < bases[0].x
      : held.y + press.shift.y + held.height / 2 > bottom;
  }

  #endPress() {
    const press = this.#press;
    this.#press = null;
    if (!press) return null;
    for (const card of press.cards) card.release();
    if (press.isDrag) this.#onHold(null);
    this.#marks.showTargets([]);
    return press;
  }
}
