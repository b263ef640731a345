// Keeps the screen in step with the game.

/** @import {Cards} from "../connection/frames.js" */
/** @import {Cell, Game} from "../connection/game.js" */
/** @import {Tool} from "./bars.js" */
import { button, byId } from "../common/dom.js";
import { feedback } from "../common/feedback.js";
import { ignoreRepeats } from "../common/repeats.js";
import { phrase } from "../common/words.js";
import { clearToast } from "../dialogs/messages.js";
import { Bars } from "./bars.js";
import { Board } from "./board.js";
import { CardActions } from "./card-actions.js";
import { Dragging } from "./drag.js";
import { Keyboard } from "./keys.js";
import { Marks } from "./marks.js";
import { MessagePlace } from "./message-place.js";
import { viewOf } from "./view.js";

/** @import {View} from "./view.js" */

/**
 * @typedef {object} Controls
 * @property {() => Tool[]} tools Gives the tools to show now.
 * @property {Record<string, () => unknown>} keys What each shortcut key does.
 * @property {() => void} deal What a tap on the stock does.
 * @property {(cell: Cell | null) => void} hold Hears which card is being dragged.
 */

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
  #actions;
  #messages;
  #drawnGame = "";
  /** @type {View | null} */
  #drawnView = null;
  /** @type {number[]} The columns that the toast speaks of. */
  #spokenOf = [];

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
    this.#actions = actions;
    this.#messages = new MessagePlace(table, this.board, () => [
      ...this.marks.hinted,
      ...this.#spokenOf.map((column) => this.board.endOf(column)),
    ]);
    this.#dragging = new Dragging(table, this.board, this.marks, actions, (cell) => {
      hold(cell);
      // Only after the drop has been played may another game take the table.
      if (!cell) queueMicrotask(() => game.receive());
    });
    this.#keyboard = new Keyboard(table, this.board, this.marks, actions, keys);
    this.#collectButton = button("", () => actions.collect(), "collect");
    table.append(this.#collectButton);
  }

  get isHolding() {
    return this.#dragging.isHolding;
  }

  draw() {
    const { table, isSettled } = this.#game;
    // The bars come first, because the table has only the room that they leave.
    // During a drag they wait, as laying out their text would cost it a frame.
    if (!this.isHolding) this.#bars.draw(table, this.#tools());
    const view = this.preview ? viewOf(this.preview) : this.#game.view;
    if (table.game === this.#drawnGame) {
      this.board.show(view);
      if (!this.preview && this.#drawnView) soundChange(this.#drawnView, view);
    } else {
      this.board.deal(view);
      if (this.#drawnGame) ignoreRepeats();
    }
    [this.#drawnGame, this.#drawnView] = [table.game, this.preview ? null : view];
    Object.assign(byId("table").dataset, { moves: table.revision, state: table.state });
    byId("table").toggleAttribute("data-unsaved", !isSettled);
    this.#messages.choose();
    this.marks.redrawNames();
    this.#drawCollectButton();
    this.#keyboard.refresh();
    this.#dragging.refresh();
  }

  endPreview() {
    this.preview = null;
    this.clearAdvice();
    this.draw();
  }

  /** Takes away the hint's arrow and the toast. */
  clearAdvice() {
    this.marks.showHint(null);
    this.#spokenOf = [];
    clearToast();
  }

  /** @param {number[]} columns Those whose last cards the next toast must not cover. */
  speakOf(columns) {
    this.#spokenOf = columns;
  }

  #drawCollectButton() {
    const { collectable } = this.#actions;
    this.#collectButton.hidden = collectable.length === 0;
    if (this.#collectButton.hidden) return;
    const { home, isWide } = this.board.layout;
    const { x, y, height } = isWide ? home[home.length - 1] : home[1];
    this.#collectButton.textContent = phrase("collect", {
      column: collectable.map((at) => at + 1).join(", "),
    });
    this.#collectButton.style.transform = `translate(${x}px, ${y + height / 2 - 20}px)`;
  }

  #afterResize() {
    this.#dragging.cancel();
    this.marks.redrawHint();
    this.marks.redrawNames();
    this.#messages.choose();
    this.#drawCollectButton();
    this.#keyboard.refresh();
  }
}

/**
 * @param {View} before
 * @param {View} view
 */
function soundChange(before, view) {
  if (view.home.length > before.home.length) feedback("run");
  else if (view.stock < before.stock) feedback("deal");
  else if (view.piles.some((pile, at) => pile.length !== before.piles[at].length)) feedback("move");
}
