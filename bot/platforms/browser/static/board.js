// Drawing a scene. It is compared with the one before, so whatever changed the table (a drag, an
// undo, a move in the chat), each card slides from where it was.

/** @import {Grip} from "./game.js" */
/** @import {Box, Layout, Spot} from "./layout.js" */
/** @import {Scene} from "./types.js" */
import { Card } from "./card.js";
import { element, prefersStillness } from "./dom.js";
import { layOut, spread } from "./layout.js";
import { DOWN } from "./scenes.js";
import { Shelf } from "./shelf.js";

const DEALING_PAUSE = 22;
const BEFORE_FLYING_HOME = 200;
const FLIGHT_HOME = 380;

export class Board {
  /** @type {Card[][]} */
  piles = [];
  /** @type {Layout} */
  layout = layOut(320, 480, 10, 8);
  shelf;
  #table;
  #cards = element("div", "cards");
  /** @type {Scene | null} */
  #scene = null;
  #size = { width: 0, height: 0 };

  /**
   * @param {HTMLElement} table
   * @param {{onDeal: () => void, onResize: () => void}} listener
   */
  constructor(table, { onDeal, onResize }) {
    this.#table = table;
    this.shelf = new Shelf(onDeal);
    table.append(this.shelf.node, this.#cards);
    new ResizeObserver(() => {
      const isSame =
        this.#size.width === table.clientWidth && this.#size.height === table.clientHeight;
      if (!this.#scene || isSame) return;
      this.#measure(this.#scene);
      this.#arrange(this.#scene, () => null);
      this.shelf.draw(this.#scene, this.layout, 0);
      onResize();
    }).observe(table);
    const themeAttributes = { attributeFilter: ["data-theme", "data-colours"] };
    new MutationObserver(() => this.#repaint()).observe(document.documentElement, themeAttributes);
  }

  /**
   * Clears the table and deals this scene from the stock.
   * @param {Scene} scene
   */
  deal(scene) {
    this.#measure(scene);
    const stock = asSpot(this.layout.stock);
    this.piles = scene.piles.map((pile) => pile.map((code) => new Card(code, stock)));
    this.#cards.replaceChildren(...this.piles.flat().map((card) => card.node));
    const pause = 330 / Math.max(...scene.piles.map((pile) => pile.length), 1);
    this.#arrange(scene, (_card, column, row) => ({
      delay: (row + column / scene.piles.length) * pause,
      duration: 230,
    }));
    this.shelf.draw(scene, this.layout, 0);
    this.#scene = scene;
  }

  /** @param {Scene} scene The same game as is showing. */
  show(scene) {
    const before = this.#scene ?? scene;
    const lifted = this.#liftWhatDiffers(scene);
    const dealt = new Set();
    scene.piles.forEach((codes, column) => {
      const pile = this.piles[column];
      for (const code of codes.slice(pile.length)) {
        const at = lifted.findLastIndex((card) => card.code === code);
        const isFromStock = at < 0 && scene.stock < before.stock;
        const source = isFromStock ? this.layout.stock : this.layout.home[scene.home.length];
        const card =
          at < 0 ? this.#add(code, source ?? this.layout.stock) : lifted.splice(at, 1)[0];
        if (isFromStock) dealt.add(card);
        pile.push(card);
      }
    });
    this.#arrange(scene, (card, column) => ({
      delay: dealt.has(card) ? column * DEALING_PAUSE : 0,
    }));
    const homeDelay = this.#sendAway(lifted, before, scene);
    this.shelf.draw(scene, this.layout, homeDelay);
    this.#scene = scene;
  }

  /**
   * The card that lies at this point once all has come to rest.
   * @param {number} x
   * @param {number} y
   * @returns {Grip | null}
   */
  gripAt(x, y) {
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

  /** @param {Grip} grip */
  cardsOf({ column, row }) {
    return this.piles[column]?.slice(row) ?? [];
  }

  /**
   * Its last card, or its base.
   * @param {number} column
   * @returns {Box}
   */
  endOf(column) {
    return this.piles[column].at(-1)?.spot ?? this.layout.bases[column];
  }

  #repaint() {
    for (const card of this.piles.flat()) card.paint();
    if (this.#scene) this.shelf.draw(this.#scene, { ...this.layout }, 0);
  }

  /** @param {Scene} scene */
  #measure(scene) {
    const { clientWidth: width, clientHeight: height } = this.#table;
    this.#size = { width, height };
    this.layout = layOut(width, height, scene.piles.length, scene.runs);
    this.#table.style.setProperty("--width", `${this.layout.bases[0].width}px`);
  }

  /**
   * Leaves in each pile the cards that stay there, turning any that need it.
   * @param {Scene} scene
   * @returns {Card[]} The rest.
   */
  #liftWhatDiffers(scene) {
    return this.piles.flatMap((pile, column) => {
      const codes = scene.piles[column];
      let kept = 0;
      while (
        kept < pile.length &&
        kept < codes.length &&
        couldBeSame(pile[kept].code, codes[kept])
      ) {
        pile[kept].turnTo(codes[kept]);
        kept += 1;
      }
      return pile.splice(kept);
    });
  }

  /**
   * @param {Scene} scene
   * @param {(card: Card, column: number, row: number) => {delay?: number, duration?: number} | null} motionOf
   */
  #arrange(scene, motionOf) {
    this.piles.forEach((pile, column) => {
      const free = scene.free[column];
      const spots = spread(
        scene.piles[column],
        free,
        this.layout.bases[column],
        this.layout.bottom,
      );
      pile.forEach((card, row) => {
        card.label(column, row);
        card.node.classList.toggle("stuck", row < pile.length - free);
        card.moveTo(spots[row], row + 1, motionOf(card, column, row));
      });
    });
  }

  /**
   * Cards that are in no pile go home, or back into the stock.
   * @param {Card[]} cards
   * @param {Scene} before
   * @param {Scene} scene
   * @returns {number} Milliseconds until the first is home.
   */
  #sendAway(cards, before, scene) {
    const newRuns = scene.home.length - before.home.length;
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
    return newRuns > 0 && !prefersStillness.matches ? BEFORE_FLYING_HOME + FLIGHT_HOME : 0;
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
 * @param {string} other
 */
function couldBeSame(one, other) {
  return one === other || one === DOWN || other === DOWN;
}

/**
 * @param {Box} box
 * @returns {Spot}
 */
function asSpot(box) {
  return { ...box, strip: box.height };
}
