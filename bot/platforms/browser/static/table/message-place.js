// Where the messages go, so that they never cover a card that they speak of.

/** @import {Board} from "./board.js" */
/** @import {Box} from "./layout.js" */
import { byId } from "../common/dom.js";

export class MessagePlace {
  #node = byId("messages");
  #table;
  #board;
  #spokenOf;

  /**
   * @param {HTMLElement} table
   * @param {Board} board
   * @param {() => Box[]} spokenOf
   */
  constructor(table, board, spokenOf) {
    this.#table = table;
    this.#board = board;
    this.#spokenOf = spokenOf;
    new MutationObserver(() => this.choose()).observe(this.#node, {
      childList: true,
      subtree: true,
    });
  }

  /** Under the columns if there is room, else over their tops, else in a row of their own. */
  choose() {
    const { dataset, style } = this.#node;
    const messages = [...this.#node.querySelectorAll(".message:not(:empty, [hidden])")];
    if (messages.length === 0) dataset.place = "below";
    if (messages.length === 0 || dataset.place === "apart") return;
    const { piles, layout } = this.#board;
    const felt = this.#table.getBoundingClientRect();
    style.setProperty("--stock-row", `${layout.isWide ? 0 : felt.height - layout.bottom}px`);
    /** @type {(place: string, boxes: Box[]) => boolean} */
    const isClear = (place, boxes) => {
      dataset.place = place;
      return !messages.some((message) => {
        const { left, right, top, bottom } = message.getBoundingClientRect();
        return boxes.some(({ x, y, width, height }) => {
          const [across, down] = [felt.left + x, felt.top + y];
          return across < right && across + width > left && down < bottom && down + height > top;
        });
      });
    };
    const spokenOf = this.#spokenOf();
    const all = [...spokenOf, ...piles.map((_pile, column) => this.#board.endOf(column))];
    /** @type {[string, Box[]][]} */
    const trials = [
      ["below", all],
      ["above", all],
      ["below", spokenOf],
      ["above", spokenOf],
    ];
    if (!trials.some(([place, boxes]) => isClear(place, boxes))) dataset.place = "apart";
  }
}
