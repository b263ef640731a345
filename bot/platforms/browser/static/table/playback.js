// A table that shows a game which has been played, at any of its moves. It takes no input.

/** @import {Cards, PlayedGame, Step} from "../connection/frames.js" */
import { element } from "../common/dom.js";
import { Board } from "./board.js";
import { Marks } from "./marks.js";
import { viewOf } from "./view.js";

export class Playback {
  #caption = element("figcaption");
  #felt = element("div", "felt");
  node = element("figure", "", this.#caption, this.#felt);
  #board = new Board(this.#felt, { onDeal: () => {}, onResize: () => this.#afterResize() });
  /** @type {Marks} */
  #marks = new Marks(this.#felt, this.#board);
  #title = "";
  /** @type {PlayedGame["moves"]} */
  #moves = [];
  /** @type {Cards[]} The cards before each move, and after the last. */
  #tables = [];

  /**
   * @param {string} title
   * @param {PlayedGame} played
   */
  load(title, { first, moves }) {
    [this.#title, this.#moves, this.#tables] = [title, moves, [first]];
    for (const [at, { columns: changed, stock, deals, home }] of moves.entries()) {
      const columns = [...this.#tables[at].columns];
      for (const [number, column] of changed) columns[number] = column;
      this.#tables.push({ columns, stock, deals, home, runs: first.runs });
    }
    this.#caption.hidden = !title;
    this.#board.deal(viewOf(first));
  }

  /** @param {number} count Past the game's end, its last table stays. */
  showAfter(count) {
    const at = Math.min(count, this.#moves.length);
    this.#board.show(viewOf(this.#tables[at]));
    this.#marks.showHint(this.#moves[at]?.action ?? null);
    this.#felt.classList.add("played");
    const place = `${at}/${this.#moves.length} ${this.nextLabel(at)}`;
    this.#caption.replaceChildren(element("bdi", "", this.#title), element("span", "", place));
  }

  /** @param {Step} step A step of the coach's plan. */
  showStep({ cards, action }) {
    this.#board.show(viewOf(cards));
    this.#marks.showHint(action);
    this.#felt.classList.remove("played");
  }

  /** @param {number} count */
  nextLabel(count) {
    return this.#moves[count]?.label ?? "";
  }

  #afterResize() {
    this.#marks.redrawHint();
  }
}
