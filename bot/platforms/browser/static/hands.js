// What a pointer or the keyboard can do with the cards.

/** @import {Game, Grip} from "./game.js" */
/** @import {Screen} from "./screen.js" */
/** @import {Drop} from "./types.js" */
import { byId } from "./dom.js";
import { toast } from "./messages.js";
import { DOWN } from "./scenes.js";
import { vibrate } from "./telegram.js";
import { phrase } from "./words.js";

export class Hands {
  #game;
  #screen;

  /**
   * @param {Game} game
   * @param {Screen} screen
   */
  constructor(game, screen) {
    this.#game = game;
    this.#screen = screen;
  }

  isReady() {
    return !byId("table").inert;
  }

  /**
   * While the screen is ahead of the server, a face-down card may be one that has turned.
   * @param {Grip} grip
   */
  canGrip({ column, row }) {
    const pile = this.#screen.board.piles[column];
    const isOn = this.#game.table.state === "playing" && !this.#screen.preview;
    return isOn && row < pile.length && (pile[row].code !== DOWN || !this.#game.isSettled);
  }

  /**
   * @param {Grip} grip
   * @returns {Drop[]}
   */
  dropsOf(grip) {
    return this.#game.dropsOf(grip);
  }

  /** @param {number} column */
  firstFreeRow(column) {
    const { piles, free } = this.#game.scene;
    return piles[column].length - free[column];
  }

  /** @param {Grip} grip */
  tap(grip) {
    const hasPlace = this.dropsOf(grip).some((drop) => !drop.isIdle);
    const isTheWholeRun = grip.row === this.firstFreeRow(grip.column);
    if (!hasPlace && isTheWholeRun && this.canCollect(grip.column)) this.collect(grip.column);
    else this.#move(grip, undefined);
  }

  /**
   * @param {Grip} grip
   * @param {number[]} columns
   */
  drop(grip, columns) {
    this.#move(grip, columns);
  }

  /**
   * Whichever of the column's cards the target takes.
   * @param {number} source
   * @param {number} target
   */
  moveAnyCards(source, target) {
    this.#screen.clearAdvice();
    this.#game.moveAnyCards(source, target);
  }

  /** @param {number} column */
  canCollect(column) {
    return this.#game.table.collectable.includes(column);
  }

  /** @param {number} [column] With none, the only whole run, or else they are asked. */
  collect(column) {
    const columns = column === undefined ? this.#game.table.collectable : [column];
    if (columns.length === 1) {
      this.#game.ask({ type: "collect", column: columns[0] });
    } else if (columns.length > 1) {
      toast(
        phrase("keyCollect"),
        columns.map((one) => [phrase("collect", { column: one + 1 }), () => this.collect(one)]),
      );
    }
  }

  redraw() {
    this.#screen.draw();
  }

  /**
   * @param {Grip} grip
   * @param {number[] | undefined} columns
   */
  #move(grip, columns) {
    this.#screen.clearAdvice();
    vibrate("tap");
    this.#game.move(grip, columns);
  }
}
