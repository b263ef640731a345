// Playing by keyboard alone.

/** @import {Board} from "./board.js" */
/** @import {Grip} from "./game.js" */
/** @import {Marks} from "./marks.js" */
/** @import {Hands} from "./hands.js" */
import { clamp } from "./layout.js";
import { DOWN } from "./scenes.js";
import { say, sayColumn } from "./speech.js";
import { phrase, words } from "./words.js";

/** In the order of the columns. */
export const COLUMN_KEYS = "1234567890qwe";

export class Keyboard {
  #board;
  #marks;
  #hands;
  #commands;
  #column = 0;
  /** @type {number | null} Null until they choose a card; then the target decides how many go. */
  #row = null;
  /** @type {{column: number, row: number | null} | null} */
  #picked = null;
  #isInUse = false;

  /**
   * @param {HTMLElement} table
   * @param {Board} board
   * @param {Marks} marks
   * @param {Hands} hands
   * @param {Record<string, () => void>} commands By key.
   */
  constructor(table, board, marks, hands, commands) {
    this.#board = board;
    this.#marks = marks;
    this.#hands = hands;
    this.#commands = commands;
    addEventListener("keydown", (event) => {
      if (this.#take(event)) event.preventDefault();
    });
    table.addEventListener("pointerdown", () => {
      if (!this.#isInUse) return;
      this.#isInUse = false;
      this.#picked = null;
      marks.showTargets([]);
      marks.showCursor(null, null);
    });
  }

  /** The table has been redrawn. */
  refresh() {
    if (!this.#isInUse) return;
    const { piles } = this.#board;
    this.#column = Math.min(this.#column, piles.length - 1);
    if (this.#picked && !piles[this.#picked.column]?.[this.#picked.row ?? 0]) this.#picked = null;
    if (this.#row !== null && this.#row >= piles[this.#column].length) this.#row = null;
    const picked = this.#picked && this.#gripOf(this.#picked);
    const row = picked ? piles[this.#column].length - 1 : this.#row;
    this.#marks.showCursor(this.#gripOf({ column: this.#column, row }), picked);
    this.#marks.showTargets(this.#picked ? this.#dropsOfPicked() : []);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was ours.
   */
  #take(event) {
    const key = keyOf(event);
    const isOnButton = document.activeElement instanceof HTMLButtonElement;
    const isForTheBrowser = event.altKey || (isOnButton && (key === " " || key === "enter"));
    if (isForTheBrowser || document.querySelector("dialog[open]") || !this.#hands.isReady())
      return false;
    const isChord = event.ctrlKey || event.metaKey;
    const name = isChord ? `ctrl+${event.shiftKey ? "shift+" : ""}${key}` : key;
    const command = this.#commands[name];
    if (command) {
      // A held key undoes on and on, but must not deal away the whole stock.
      if (!event.repeat || /^(u|r|ctrl.*)$/.test(name)) command();
      return true;
    }
    if (isChord || !this.#steer(key, event.repeat)) return false;
    this.#isInUse = true;
    this.refresh();
    return true;
  }

  /**
   * @param {string} key
   * @param {boolean} isRepeat
   */
  #steer(key, isRepeat) {
    const columns = this.#board.piles.length;
    const named = key.length === 1 ? COLUMN_KEYS.slice(0, columns).indexOf(key) : -1;
    if (key === "arrowleft" || key === "arrowright") {
      this.#goTo((this.#column + (key === "arrowleft" ? columns - 1 : 1)) % columns);
      sayColumn(this.#codes(this.#column), this.#column);
    } else if (key === "arrowup" || key === "arrowdown") {
      this.#chooseCard(key === "arrowup" ? -1 : 1);
    } else if (key === "escape") {
      this.#picked = null;
    } else if (key === "c") {
      this.#hands.collect(this.#hands.canCollect(this.#column) ? this.#column : undefined);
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
    const row = clamp(this.#gripOf(place).row + step, firstUp, codes.length - 1);
    if (this.#picked) this.#picked.row = row;
    else this.#row = row;
    say(words.cards[codes[row]]);
  }

  #pickOrPut() {
    const picked = this.#picked;
    if (picked) {
      const drop = this.#dropsOfPicked().find((drop) => drop.target === this.#column);
      const row = drop ? this.#board.piles[picked.column].length - drop.count : picked.row;
      const grip = this.#gripOf({ column: picked.column, row });
      this.#picked = null;
      this.#row = null;
      if (picked.column === this.#column) this.#hands.tap(grip);
      else if (row === null) this.#hands.moveAnyCards(picked.column, this.#column);
      else this.#hands.drop(grip, [this.#column]);
      return;
    }
    const grip = this.#gripOf({ column: this.#column, row: this.#row });
    if (this.#hands.canGrip(grip)) {
      this.#picked = { column: this.#column, row: this.#row };
      say(phrase("pickedUp", { card: words.cards[this.#codes(grip.column)[grip.row]] ?? "" }));
    } else {
      sayColumn(this.#codes(this.#column), this.#column);
    }
  }

  /** With no card chosen: the drops of the usual cards, then of any others that go elsewhere. */
  #dropsOfPicked() {
    if (!this.#picked) return [];
    const { column, row } = this.#picked;
    const usual = this.#hands.dropsOf(this.#gripOf(this.#picked));
    if (row !== null) return usual;
    const others = this.#board.piles[column]
      .flatMap((_card, other) => this.#hands.dropsOf({ column, row: other }))
      .filter(
        ({ target }) =>
          this.#board.piles[target].length > 0 && !usual.some((drop) => drop.target === target),
      );
    return [...usual, ...others];
  }

  /**
   * @param {{column: number, row: number | null}} place
   * @returns {Grip}
   */
  #gripOf({ column, row }) {
    return { column, row: Math.max(0, row ?? this.#hands.firstFreeRow(column)) };
  }

  /** @param {number} column */
  #codes(column) {
    return this.#board.piles[column].map((card) => card.code);
  }
}

/**
 * On a layout that is not Latin, the key in the letter's usual place serves.
 * @param {KeyboardEvent} event
 */
function keyOf(event) {
  const byPlace = /^(?:Key|Digit)(\w)$/.exec(event.code)?.[1];
  const isPlain = /^[\w ?]/.test(event.key);
  return (isPlain ? event.key : (byPlace ?? event.key)).toLowerCase();
}
