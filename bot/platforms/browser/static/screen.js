// Keeps the screen in step with the game.

/** @import {Cards, Table} from "./connection/frames.js" */
/** @import {Game} from "./game.js" */
/** @import {Tool} from "./bars.js" */
import { Bars } from "./bars.js";
import { Board } from "./board.js";
import { button, byId } from "./dom.js";
import { Dragging } from "./drag.js";
import { Hands } from "./hands.js";
import { Keyboard } from "./keys.js";
import { Marks } from "./marks.js";
import { clearToast } from "./messages.js";
import { sceneOf } from "./scenes.js";
import { phrase } from "./words.js";

const ROOM_FOR_A_MESSAGE = 70;

export class Screen {
  board;
  marks;
  /** @type {Cards | null} Another position, shown in place of the game's. */
  preview = null;
  #game;
  #bars;
  #dragging;
  #keyboard;
  #collectButton;
  #drawnGame = "";

  /**
   * @param {Game} game
   * @param {Record<Tool, () => void>} tools
   * @param {Record<string, () => void>} keys
   */
  constructor(game, tools, keys) {
    const table = byId("table");
    const hands = new Hands(game, this);
    this.#game = game;
    this.board = new Board(table, { onDeal: tools.deal, onResize: () => this.#afterResize() });
    this.marks = new Marks(table, this.board);
    this.#bars = new Bars(tools);
    this.#dragging = new Dragging(table, this.board, this.marks, hands);
    this.#keyboard = new Keyboard(table, this.board, this.marks, hands, keys);
    this.#collectButton = button("", () => hands.collect(), "collect");
    table.append(this.#collectButton);
  }

  draw() {
    const { table } = this.#game;
    // The bars come first, because the table has only the room that they leave.
    this.#bars.draw(table, this.preview !== null);
    const scene = this.preview ? sceneOf(this.preview) : this.#game.scene;
    if (table.game === this.#drawnGame) this.board.show(scene);
    else this.board.deal(scene);
    this.#drawnGame = table.game;
    Object.assign(byId("table").dataset, { moves: table.revision, state: table.state });
    this.#keepMessagesClear();
    this.#drawWaitingCards();
    this.#drawCollectButton(table);
    this.#dragging.refresh();
    this.#keyboard.refresh();
  }

  clearAdvice() {
    this.marks.showHint(null);
    clearToast();
  }

  /** The ends of the columns are what a player needs to see. */
  #keepMessagesClear() {
    const { piles, layout } = this.board;
    const ends = piles.map((_pile, column) => this.board.endOf(column));
    const isCrowded = ends.some((end) => end.y + end.height > layout.bottom - ROOM_FOR_A_MESSAGE);
    byId("messages").classList.toggle("above", isCrowded);
  }

  #drawWaitingCards() {
    const waiting = new Set(this.#game.waitingGrips.flatMap((grip) => this.board.cardsOf(grip)));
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
    this.#keepMessagesClear();
    this.#drawCollectButton(this.#game.table);
    this.#keyboard.refresh();
  }
}
