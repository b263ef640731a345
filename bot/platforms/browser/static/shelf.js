// All on the table but the columns' cards: their bases, the stock, and the finished runs.

/** @import {Layout} from "./layout.js" */
/** @import {Scene} from "./types.js" */
import { Card } from "./card.js";
import { button, element } from "./dom.js";
import { put } from "./layout.js";
import { phrase } from "./words.js";

export class Shelf {
  node = element("div");
  stock;
  #slots = element("div");
  #home = element("div");
  #drawn = { layout: /** @type {Layout | null} */ (null), stock: "", home: "" };

  /** @param {() => void} onDeal */
  constructor(onDeal) {
    this.stock = button("", onDeal, "stock");
    this.stock.tabIndex = -1;
    this.#home.role = "img";
    this.node.append(this.#slots, this.#home, this.stock);
  }

  /**
   * @param {Scene} scene
   * @param {Layout} layout
   * @param {number} homeDelay Milliseconds until the cards that fly home are there.
   */
  draw(scene, layout, homeDelay) {
    const drawn = { layout, stock: `${scene.stock}`, home: scene.home.join("") };
    const isNewLayout = layout !== this.#drawn.layout;
    if (isNewLayout) this.#drawSlots(layout);
    if (isNewLayout || drawn.stock !== this.#drawn.stock) this.#drawStock(scene, layout);
    if (isNewLayout || drawn.home !== this.#drawn.home) this.#drawHome(scene, layout, homeDelay);
    this.stock.ariaLabel = `${phrase("deal")}. ${phrase("dealsLeft")}: ${scene.deals}`;
    this.#home.ariaLabel = `${phrase("runs")}: ${scene.home.length}/${scene.runs}`;
    this.#drawn = drawn;
  }

  /** @param {Layout} layout */
  #drawSlots(layout) {
    const slots = layout.bases.map((base, column) => {
      const slot = element("div", "slot", element("span", "number", String(column + 1)));
      slot.dataset.slot = String(column + 1);
      slot.ariaHidden = "true";
      put(slot, base);
      return slot;
    });
    this.#slots.replaceChildren(...slots);
  }

  /**
   * @param {Scene} scene
   * @param {Layout} layout
   */
  #drawStock(scene, layout) {
    put(this.stock, layout.stock);
    this.stock.dataset.stock = String(scene.stock);
    const fan = Math.min(layout.stock.width * 0.16, layout.stock.width / scene.deals);
    const backs = Array.from({ length: scene.deals }, (_, at) => {
      const back = element("div", "back");
      const behind = scene.deals - 1 - at;
      back.style.translate = layout.isWide
        ? `0 ${(-behind * 14) / Math.max(scene.deals, 4)}px`
        : `${-behind * fan}px`;
      return back;
    });
    this.stock.replaceChildren(...backs);
    if (scene.deals) this.stock.append(element("b", "", String(scene.deals)));
  }

  /**
   * @param {Scene} scene
   * @param {Layout} layout
   * @param {number} delay
   */
  #drawHome(scene, layout, delay) {
    const places = layout.home.map((box) => {
      const place = element("div", "home-place");
      put(place, box);
      return place;
    });
    const kings = scene.home.map((suit, at) => {
      const box = layout.home[at];
      const strip = layout.isWide ? Math.max(9, layout.home[1].y - layout.home[0].y) : box.height;
      const { node } = new Card(`K${suit}`, { ...box, strip });
      const isNew = at >= this.#drawn.home.length;
      if (isNew && delay) node.animate({ opacity: [0, 0] }, delay);
      return node;
    });
    this.#home.replaceChildren(...places.reverse(), ...kings);
  }
}
