// Drawing a view. It is compared with the one before, so whatever changed the table (a drag, an
// undo, a move in the chat), each card slides from where it was.

/** @import {Cell} from "../connection/game.js" */
/** @import {Box, Layout, Spot} from "./layout.js" */
/** @import {View} from "./view.js" */
import { element, reducedMotion } from "../common/dom.js";
import { Card } from "./card.js";
import { layOut, spread } from "./layout.js";
import { DOWN, runLength, UNKNOWN } from "./rules.js";
import { Slots } from "./slots.js";

const DEALING_PAUSE = 40;
const DEALING_FLIGHT = 300;
const BEFORE_FLYING_HOME = 200;
const FLIGHT_HOME = 380;

export class Board {
  /** @type {Card[][]} */
  piles = [];
  /** @type {Layout} */
  layout = layOut(320, 480, 10, 8);
  slots;
  #table;
  #cards = element("div", "cards");
  /** @type {View | null} */
  #view = null;
  #size = { width: 0, height: 0 };

  /**
   * @param {HTMLElement} table
   * @param {{onDeal: () => void, onResize: () => void}} listener
   */
  constructor(table, { onDeal, onResize }) {
    this.#table = table;
    this.slots = new Slots(onDeal);
    table.append(this.slots.node, this.#cards);
    new ResizeObserver(() => {
      const isSame =
        this.#size.width === table.clientWidth && this.#size.height === table.clientHeight;
      if (!this.#view || isSame || !table.isConnected) return;
      this.#measure(this.#view);
      this.#arrange(this.#view, () => null);
      this.slots.draw(this.#view, this.layout, 0);
      onResize();
    }).observe(table);
    const themeAttributes = { attributeFilter: ["data-theme", "data-colours"] };
    new MutationObserver(() => this.#repaint()).observe(document.documentElement, themeAttributes);
  }

  /**
   * Clears the table and deals this view from the stock.
   * @param {View} view
   */
  deal(view) {
    this.#measure(view);
    const stock = asSpot(this.layout.stock);
    this.piles = view.piles.map((pile) => pile.map((code) => new Card(code, stock)));
    this.#cards.replaceChildren(...this.piles.flat().map((card) => card.node));
    const pause = 330 / Math.max(...view.piles.map((pile) => pile.length), 1);
    this.#arrange(view, (_card, column, row) => ({
      delay: (row + column / view.piles.length) * pause,
      duration: 230,
    }));
    this.slots.draw(view, this.layout, 0);
    this.#view = view;
  }

  /** @param {View} view A later view of the game that is showing. */
  show(view) {
    const before = this.#view ?? view;
    const lifted = this.#liftWhatDiffers(view);
    const dealt = new Set();
    view.piles.forEach((codes, column) => {
      const pile = this.piles[column];
      for (const code of codes.slice(pile.length)) {
        const at = lifted.findLastIndex((card) => card.code === code);
        const isFromStock = at < 0 && view.stock < before.stock;
        const source = isFromStock ? this.layout.stock : this.layout.home[view.home.length];
        const card =
          at < 0 ? this.#add(code, source ?? this.layout.stock) : lifted.splice(at, 1)[0];
        if (isFromStock) dealt.add(card);
        pile.push(card);
      }
    });
    this.#arrange(view, (card, column) =>
      dealt.has(card) ? { delay: column * DEALING_PAUSE, duration: DEALING_FLIGHT } : {},
    );
    const homeDelay = this.#sendAway(lifted, before, view);
    this.slots.draw(view, this.layout, homeDelay);
    this.#view = view;
  }

  /**
   * The card that lies at this point once all has come to rest.
   * @param {number} x
   * @param {number} y
   * @returns {Cell | null}
   */
  cellAt(x, y) {
    const { bases, pitch } = this.layout;
    const column = bases.findIndex((base) => Math.abs(x - base.x - base.width / 2) <= pitch / 2);
    const slack = (pitch - bases[0].width) / 2;
    const row = (this.piles[column] ?? []).findLastIndex(
      ({ spot }) =>
        x >= spot.x - slack &&
        x <= spot.x + spot.width + slack &&
        y >= spot.y &&
        y <= spot.y + spot.height,
    );
    return row < 0 ? null : { column, row };
  }

  /** @param {Cell} cell */
  cardsOf({ column, row }) {
    return this.piles[column]?.slice(row) ?? [];
  }

  /**
   * The box of a column's last card, or of its base if it is empty.
   * @param {number} column
   * @returns {Box}
   */
  endOf(column) {
    return this.piles[column].at(-1)?.spot ?? this.layout.bases[column];
  }

  #repaint() {
    for (const card of this.piles.flat()) card.paint();
    if (this.#view) this.slots.draw(this.#view, { ...this.layout }, 0);
  }

  /** @param {View} view */
  #measure(view) {
    const { clientWidth: width, clientHeight: height } = this.#table;
    this.#size = { width, height };
    this.layout = layOut(width, height, view.piles.length, view.runs);
    this.#table.style.setProperty("--width", `${this.layout.bases[0].width}px`);
  }

  /**
   * Leaves in each pile the cards that stay there, turning any that need it.
   * @param {View} view
   * @returns {Card[]} The cards that were taken out.
   */
  #liftWhatDiffers(view) {
    return this.piles.flatMap((pile, column) => {
      const codes = view.piles[column];
      const differsAt = pile.findIndex((card, row) => !couldBeSame(card.code, codes[row]));
      const kept = differsAt < 0 ? pile.length : differsAt;
      for (let row = 0; row < kept; row++) {
        const wasDealt = pile[row].code === UNKNOWN && pile[row].isFlying;
        pile[row].turnTo(codes[row], wasDealt ? column * DEALING_PAUSE : 0);
      }
      return pile.splice(kept);
    });
  }

  /**
   * @param {View} view
   * @param {(card: Card, column: number, row: number) => {delay?: number, duration?: number} | null} motionOf
   */
  #arrange(view, motionOf) {
    this.piles.forEach((pile, column) => {
      const free = runLength(view.piles[column]);
      const { bases, bottom } = this.layout;
      const spots = spread(view.piles[column], free, bases[column], bottom);
      pile.forEach((card, row) => {
        card.label(column, row);
        card.node.classList.toggle("stuck", row < pile.length - free);
        card.moveTo(spots[row], row + 1, motionOf(card, column, row));
      });
    });
  }

  /**
   * Sends the cards that are in no pile to the finished runs, or back into the stock.
   * @param {Card[]} cards
   * @param {View} before
   * @param {View} view
   * @returns {number} Milliseconds until the first is home.
   */
  #sendAway(cards, before, view) {
    const newRuns = view.home.length - before.home.length;
    const pause = Math.min(28, 900 / cards.length);
    cards.reverse().forEach((card, at) => {
      const place = before.home.length + Math.floor((at / cards.length) * newRuns);
      const box = newRuns > 0 ? this.layout.home[place] : this.layout.stock;
      const motion =
        newRuns > 0 ? { delay: BEFORE_FLYING_HOME + at * pause, duration: FLIGHT_HOME } : {};
      card.release();
      card.unlabel();
      const arrival = card.moveTo(asSpot(box), cards.length - at, motion);
      if (arrival) arrival.then(() => card.node.remove());
      else card.node.remove();
    });
    return newRuns > 0 && !reducedMotion.matches ? BEFORE_FLYING_HOME + FLIGHT_HOME : 0;
  }

  /**
   * @param {string} code
   * @param {Box} box
   */
  #add(code, box) {
    const card = new Card(code, asSpot(box));
    this.#cards.append(card.node);
    return card;
  }
}

/**
 * @param {string} one
 * @param {string | undefined} other Undefined if no card lies there.
 */
function couldBeSame(one, other) {
  if (!other) return false;
  return one === other || [one, other].some((code) => code === DOWN || code === UNKNOWN);
}

/**
 * @param {Box} box
 * @returns {Spot}
 */
function asSpot(box) {
  return { ...box, strip: box.height };
}
