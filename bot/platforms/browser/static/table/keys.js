// Playing by keyboard alone.

/** @import {Cell} from "../connection/game.js" */
/** @import {Board} from "./board.js" */
/** @import {CardActions} from "./card-actions.js" */
/** @import {Marks} from "./marks.js" */
import { phrase, words } from "../common/words.js";
import { clamp } from "./layout.js";
import { DOWN } from "./rules.js";
import { say, sayColumn } from "./speech.js";

/** In the order of the columns. */
export const COLUMN_KEYS = "1234567890qwe";

export class Keyboard {
  #board;
  #marks;
  #actions;
  #commands;
  #column = 0;
  /** @type {number | null} The chosen card. While it is null, the target decides how many go. */
  #row = null;
  /** @type {{column: number, row: number | null} | null} */
  #picked = null;
  #table;
  /** Whether the table shows its focus. A touch screen with no keyboard never needs to. */
  #isInUse = matchMedia("(any-pointer: fine)").matches;

  /**
   * @param {HTMLElement} table
   * @param {Board} board
   * @param {Marks} marks
   * @param {CardActions} actions
   * @param {Record<string, () => unknown>} commands By key.
   */
  constructor(table, board, marks, actions, commands) {
    this.#board = board;
    this.#marks = marks;
    this.#actions = actions;
    this.#commands = commands;
    this.#table = table;
    addEventListener("keydown", (event) => {
      this.#isInUse = true;
      if (this.#handleKey(event)) event.preventDefault();
    });
    const putAway = () => {
      this.#isInUse = false;
      this.#hideCursor();
    };
    addEventListener("pointerdown", putAway, { capture: true });
    table.addEventListener("focus", () => this.refresh());
    table.addEventListener("blur", () => this.#hideCursor());
  }

  #hideCursor() {
    if (this.#picked) this.#marks.showTargets([]);
    this.#picked = null;
    this.#marks.showCursor(null, null);
  }

  /** Draws the cursor again, after keeping it on cards that are still there. */
  refresh() {
    if (!this.#isInUse || document.activeElement !== this.#table) return;
    const { piles } = this.#board;
    this.#column = Math.min(this.#column, piles.length - 1);
    if (this.#picked && !piles[this.#picked.column]?.[this.#picked.row ?? 0]) this.#picked = null;
    if (this.#row !== null && this.#row >= piles[this.#column].length) this.#row = null;
    const picked = this.#picked && this.#cellOf(this.#picked);
    const row = picked ? piles[this.#column].length - 1 : this.#row;
    this.#marks.showCursor(this.#cellOf({ column: this.#column, row }), picked);
    this.#marks.showTargets(this.#picked ? this.#dropsOfPicked() : []);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was ours.
   */
  #handleKey(event) {
    const key = keyOf(event);
    const isOnButton = document.activeElement instanceof HTMLButtonElement;
    const isForTheBrowser = event.altKey || (isOnButton && (key === " " || key === "enter"));
    // A key that has just closed its dialog is still that dialog's.
    const isADialogs =
      document.querySelector("dialog[open]") ||
      event.composedPath().some((node) => node instanceof HTMLDialogElement);
    if (isForTheBrowser || isADialogs || !this.#actions.isReady()) return false;
    const isChord = event.ctrlKey || event.metaKey;
    const name = isChord ? `ctrl+${event.shiftKey ? "shift+" : ""}${key}` : key;
    const command = this.#commands[name];
    if (command) {
      // A held key undoes on and on, but must not deal away the whole stock.
      const mayRepeat = isChord || name === "u" || name === "r";
      if (!event.repeat || mayRepeat) command();
      return true;
    }
    if (isChord || !this.#handleCursorKey(key, event.repeat)) return false;
    this.#table.focus();
    this.refresh();
    return true;
  }

  /**
   * @param {string} key
   * @param {boolean} isRepeat
   */
  #handleCursorKey(key, isRepeat) {
    const columns = this.#board.piles.length;
    const named = key.length === 1 ? COLUMN_KEYS.slice(0, columns).indexOf(key) : -1;
    if (key === "arrowleft" || key === "arrowright") {
      const step = key === "arrowleft" ? -1 : 1;
      this.#goTo((this.#column + step + columns) % columns);
      sayColumn(this.#codes(this.#column), this.#column);
    } else if (key === "arrowup" || key === "arrowdown") {
      this.#chooseCard(key === "arrowup" ? -1 : 1);
    } else if (key === "escape") {
      this.#picked = null;
    } else if (key === "c") {
      this.#actions.collect(this.#actions.canCollect(this.#column) ? this.#column : undefined);
    } else if (key === "enter" || named >= 0) {
      if (named >= 0 && named !== this.#column) this.#goTo(named);
      if (!isRepeat) this.#pickOrPut();
    } else {
      return false;
    }
    return true;
  }

  /** @param {number} column */
  #goTo(column) {
    this.#column = column;
    this.#row = null;
  }

  /** @param {number} step */
  #chooseCard(step) {
    const place = this.#picked ?? { column: this.#column, row: this.#row };
    const codes = this.#codes(place.column);
    const firstUp = codes.findIndex((code) => code !== DOWN);
    if (firstUp < 0) return;
    const row = clamp(this.#cellOf(place).row + step, firstUp, codes.length - 1);
    if (this.#picked) this.#picked.row = row;
    else this.#row = row;
    say(words.cards[codes[row]]);
  }

  #pickOrPut() {
    const picked = this.#picked;
    if (picked) {
      const drop = this.#dropsOfPicked().find((drop) => drop.target === this.#column);
      const row = drop ? this.#board.piles[picked.column].length - drop.count : picked.row;
      const cell = this.#cellOf({ column: picked.column, row });
      this.#picked = null;
      this.#row = null;
      if (picked.column === this.#column) this.#actions.tap(cell);
      else this.#actions.move(cell, [this.#column]);
      return;
    }
    const cell = this.#cellOf({ column: this.#column, row: this.#row });
    if (this.#actions.canPickUp(cell)) {
      this.#picked = { column: this.#column, row: this.#row };
      const columns = this.#dropsOfPicked()
        .map((drop) => drop.target + 1)
        .join(", ");
      say(phrase("pickedUp", { card: words.cards[this.#codes(cell.column)[cell.row]] }));
      say(columns && phrase("canGoTo", { columns }));
    } else {
      sayColumn(this.#codes(this.#column), this.#column);
    }
  }

  /** Where the picked cards may go. With no card chosen, the column's other cards count too. */
  #dropsOfPicked() {
    if (!this.#picked) return [];
    const { column, row } = this.#picked;
    const usual = this.#actions.dropsOf(this.#cellOf(this.#picked));
    if (row !== null) return usual;
    const others = this.#board.piles[column]
      .flatMap((_card, other) => this.#actions.dropsOf({ column, row: other }))
      .filter(
        ({ target }) =>
          this.#board.piles[target].length > 0 && !usual.some((drop) => drop.target === target),
      );
    return [...usual, ...others];
  }

  /**
   * @param {{column: number, row: number | null}} place
   * @returns {Cell}
   */
  #cellOf({ column, row }) {
    return { column, row: Math.max(0, row ?? this.#actions.firstFreeRow(column)) };
  }

  /** @param {number} column */
  #codes(column) {
    return this.#board.piles[column].map((card) => card.code);
  }
}

/**
 * The key's name in lower case. A digit, or a letter that is not Latin, is named by its place.
 * @param {KeyboardEvent} event
 */
function keyOf(event) {
  const byPlace = /^(?:Key|Digit)(\w)$/.exec(event.code)?.[1];
  const isPlain = /^[a-z ?]/i.test(event.key);
  return (isPlain ? event.key : (byPlace ?? event.key)).toLowerCase();
}
