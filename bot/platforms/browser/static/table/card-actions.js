// What a pointer or the keyboard can do with the cards. A wrong move is refused here, at once.

/** @import {Step} from "../connection/frames.js" */
/** @import {Cell, Game} from "../connection/game.js" */
/** @import {Screen} from "./screen.js" */
import { byId } from "../common/dom.js";
import { feedback } from "../common/feedback.js";
import { cardLabel, phrase } from "../common/words.js";
import { toast } from "../dialogs/messages.js";
import { DOWN, dropsOf, endsInWholeRun, fitsOn, runLength, UNKNOWN } from "./rules.js";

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

  get #mayMove() {
    return this.#game.table.allowed.includes("move") && !this.#screen.preview;
  }

  /** @param {Cell} cell */
  canPickUp({ column, row }) {
    const card = this.#game.view.piles[column][row];
    return this.#mayMove && ![DOWN, UNKNOWN, undefined].includes(card);
  }

  /** @param {Cell} cell */
  dropsOf({ column, row }) {
    const { piles } = this.#game.view;
    return this.#game.isBlind ? [] : dropsOf(piles, column, piles[column].length - row);
  }

  /** @param {number} column */
  firstFreeRow(column) {
    const pile = this.#game.view.piles[column];
    return pile.length - runLength(pile);
  }

  /** @param {Cell} cell */
  tap(cell) {
    const best = this.dropsOf(cell).find((drop) => !drop.isIdle);
    const isTheWholeRun = cell.row === this.firstFreeRow(cell.column);
    if (best) this.move(cell, [best.target]);
    else if (isTheWholeRun && this.canCollect(cell.column)) this.collect(cell.column);
    else this.#refuse(cell);
  }

  /**
   * @param {Cell} cell
   * @param {number[]} columns The targets, likeliest first.
   */
  move(cell, columns) {
    const drops = this.dropsOf(cell);
    const [drop] = columns.flatMap((column) => drops.filter(({ target }) => target === column));
    if (!drop) return this.#refuse(cell, columns[0]);
    this.#play({ type: "move", source: drop.source, count: drop.count, target: drop.target });
  }

  /** The columns that end in a completed run. */
  get collectable() {
    const { piles } = this.#game.view;
    const mayCollect = this.#mayMove && this.#game.table.keepsRuns && !this.#game.isBlind;
    return mayCollect ? [...piles.keys()].filter((column) => endsInWholeRun(piles[column])) : [];
  }

  /** @param {number} column */
  canCollect(column) {
    return this.collectable.includes(column);
  }

  /** @param {number} [column] If left out, the only completed run, or the player is asked. */
  collect(column) {
    const columns = this.collectable.filter((one) => one === (column ?? one));
    if (columns.length === 1) {
      this.#play({ type: "collect", column: columns[0] });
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

  /** @param {Step["action"]} action */
  #play(action) {
    this.#screen.clearAdvice();
    this.#game.play(action);
  }

  /**
   * Puts the cards back, and says why.
   * @param {Cell} cell
   * @param {number} [target] None for a tap.
   */
  #refuse(cell, target) {
    this.#screen.clearAdvice();
    this.redraw();
    feedback("error");
    for (const card of this.#screen.board.cardsOf(cell)) card.shake();
    this.#screen.speakOf([cell.column, target ?? cell.column]);
    toast(this.#whyNot(cell, target));
  }

  /**
   * @param {Cell} cell
   * @param {number} [target]
   */
  #whyNot({ column, row }, target) {
    const { piles } = this.#game.view;
    const cards = piles[column].slice(row);
    const onto = target === undefined ? undefined : piles[target].at(-1);
    const matter = target === undefined ? piles.map((pile) => pile.at(-1)) : [onto, ...cards];
    if (this.#game.isBlind || matter.includes(UNKNOWN)) return phrase("waitForCards");
    const top = cardLabel(cards[0]);
    const descends = runLength(cards, fitsOn) === cards.length;
    if (descends && onto && !fitsOn(cards[0], onto)) {
      return phrase("cannotGoOn", { card: top, onto: cardLabel(onto) });
    }
    const held = descends ? runLength(cards) : runLength(cards, fitsOn);
    if (held === cards.length) return phrase("noPlace", { cards: top, column: column + 1 });
    const [under, card] = cards.slice(-held - 1).map(cardLabel);
    return phrase(descends ? "differInSuit" : "notInSequence", { under, card, column: column + 1 });
  }
}
