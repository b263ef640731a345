// Keeps the screen in step with the game.

/** @import {Cards, Table} from "../connection/frames.js" */
/** @import {Cell, Game} from "../connection/game.js" */
/** @import {Tool} from "./bars.js" */
import { button, byId } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { clearToast } from "../dialogs/messages.js";
import { Bars } from "./bars.js";
import { Board } from "./board.js";
import { CardActions } from "./card-actions.js";
import { Dragging } from "./drag.js";
import { Keyboard } from "./keys.js";
import { Marks } from "./marks.js";
import { viewOf } from "./view.js";

/**
 * @typedef {object} Controls
 * @property {() => Tool[]} tools Gives the tools to show now.
 * @property {Record<string, () => unknown>} keys What each shortcut key does.
 * @property {() => void} deal What a tap on the stock does.
 * @property {(cell: Cell | null) => void} hold Hears which card is being dragged.
 */

const ROOM_FOR_A_MESSAGE = 70;

export class Screen {
  board;
  marks;
  /** @type {Cards | null} Another position, shown in place of the game's. */
  preview = null;
  #game;
  #tools;
  #bars = new Bars();
  #dragging;
  #keyboard;
  #collectButton;
  #drawnGame = "";

  /**
   * @param {Game} game
   * @param {Controls} controls
   */
  constructor(game, { tools, keys, deal, hold }) {
    const table = byId("table");
    const actions = new CardActions(game, this);
    this.#game = game;
    this.board = new Board(table, { onDeal: deal, onResize: () => this.#afterResize() });
    this.marks = new Marks(table, this.board);
    this.#tools = tools;
    this.#dragging = new Dragging(table, this.board, this.marks, actions, hold);
    this.#keyboard = new Keyboard(table, this.board, this.marks, actions, keys);
    this.#collectButton = button("", () => actions.collect(), "collect");
    table.append(this.#collectButton);
  }

  draw() {
    const { table } = this.#game;
    // The bars come first, because the table has only the room that they leave.
    this.#bars.draw(table, this.#tools());
    const view = this.preview ? viewOf(this.preview) : this.#game.view;
    if (table.game === this.#drawnGame) this.board.show(view);
    else this.board.deal(view);
    this.#drawnGame = table.game;
    Object.assign(byId("table").dataset, { moves: table.revision, state: table.state });
    this.#keepMessagesClear();
    this.marks.redrawNames();
    this.#drawWaitingCards();
    this.#drawCollectButton(table);
    this.#dragging.refresh();
    this.#keyboard.refresh();
  }

  endPreview() {
    this.preview = null;
    this.clearAdvice();
    this.draw();
  }

  /** Takes away the hint's arrow and the toast. */
  clearAdvice() {
    this.marks.showHint(null);
    clearToast();
  }

  /** Moves the messages to the top if they would cover the end of a column. */
  #keepMessagesClear() {
    const { piles, layout } = this.board;
    const ends = piles.map((_pile, column) => this.board.endOf(column));
    const isCrowded = ends.some((end) => end.y + end.height > layout.bottom - ROOM_FOR_A_MESSAGE);
    byId("messages").classList.toggle("above", isCrowded);
  }

  #drawWaitingCards() {
    const waiting = new Set(this.#game.waitingCells.flatMap((cell) => this.board.cardsOf(cell)));
    for (const card of this.board.piles.flat())
      card.node.classList.toggle("waiting", waiting.has(card));
  }

  /** @param {Table} table */
  #drawCollectButton(table) {
    this.#collectButton.hidden = table.collectable.length === 0 || this.preview !== null;
    if (this.#collectButton.hidden) return;
    const { home, isWide } = this.board.layout;
    const { x, y, height } = isWide ? home[home.length - 1] : home[1];
    this.#collectButton.textContent = phrase("collect", {
      column: table.collectable.map((at) => at + 1).join(", "),
    });
    this.#collectButton.style.transform = `translate(${x}px, ${y + height / 2 - 20}px)`;
  }

  #afterResize() {
    this.#dragging.cancel();
    this.marks.redrawHint();
    this.marks.redrawNames();
    this.#keepMessagesClear();
    this.#drawCollectButton(this.#game.table);
    this.#keyboard.refresh();
  }
}
