// What a pointer or the keyboard can do with the cards.

/** @import {Cell, Game} from "../connection/game.js" */
/** @import {Screen} from "./screen.js" */
import { byId } from "../common/dom.js";
import { vibrate } from "../common/telegram.js";
import { phrase } from "../common/words.js";
import { toast } from "../dialogs/messages.js";
import { DOWN } from "./view.js";

export class CardActions {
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
   * Whether these cards can be picked up. While the screen is ahead of the server, a face-down
   * card can be too, because it may have turned.
   * @param {Cell} cell
   */
  canPickUp({ column, row }) {
    const pile = this.#screen.board.piles[column];
    const isOn = this.#game.table.allowed.includes("move") && !this.#screen.preview;
    return isOn && row < pile.length && (pile[row].code !== DOWN || !this.#game.isSettled);
  }

  /** @param {Cell} cell */
  dropsOf(cell) {
    return this.#game.dropsOf(cell);
  }

  /** @param {number} column */
  firstFreeRow(column) {
    const { piles, free } = this.#game.view;
    return piles[column].length - free[column];
  }

  /** @param {Cell} cell */
  tap(cell) {
    const hasPlace = this.dropsOf(cell).some((drop) => !drop.isIdle);
    const isTheWholeRun = cell.row === this.firstFreeRow(cell.column);
    if (!hasPlace && isTheWholeRun && this.canCollect(cell.column)) this.collect(cell.column);
    else this.move(cell);
  }

  /**
   * @param {Cell} cell
   * @param {number[]} [columns] The targets, likeliest first. None means the cards' best place.
   */
  move(cell, columns) {
    this.#screen.clearAdvice();
    vibrate("tap");
    this.#game.move(cell, columns);
  }

  /**
   * Moves whichever of the source column's cards the target takes. The server works that out.
   * @param {number} source
   * @param {number} target
   */
  moveAnyCards(source, target) {
    this.#screen.clearAdvice();
    this.#game.ask({ type: "move", source, target });
  }

  /** @param {number} column */
  canCollect(column) {
    return this.#game.table.collectable.includes(column);
  }

  /** @param {number} [column] If left out, the only completed run, or the player is asked. */
  collect(column) {
    const columns = column === undefined ? this.#game.table.collectable : [column];
    if (columns.length === 1) {
      this.#game.ask({ type: "collect", column: columns[0] });
    } else if (columns.length > 1) {
      toast(
        phrase("keyCollect"),
        columns.map((one) => ({
          label: phrase("collect", { column: one + 1 }),
          action: () => this.collect(one),
        })),
      );
    }
  }

  redraw() {
    this.#screen.draw();
  }
}
