// All on the table but the columns' cards: their bases, the stock, and the finished runs.

/** @import {Layout} from "./layout.js" */
/** @import {View} from "./view.js" */
import { button, element } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { Card } from "./card.js";
import { setBox } from "./layout.js";

export class Slots {
  node = element("div");
  stock;
  #bases = element("div");
  #home = element("div");
  #drawn = { layout: /** @type {Layout | null} */ (null), stock: "", home: "" };

  /** @param {() => void} onDeal */
  constructor(onDeal) {
    this.stock = button("", onDeal, "stock");
    this.stock.tabIndex = -1;
    this.#home.setAttribute("role", "img");
    this.node.append(this.#bases, this.#home, this.stock);
  }

  /**
   * @param {View} view
   * @param {Layout} layout
   * @param {number} homeDelay Milliseconds until the cards that fly home are there.
   */
  draw(view, layout, homeDelay) {
    const drawn = { layout, stock: `${view.stock}`, home: view.home.join("") };
    const isNewLayout = layout !== this.#drawn.layout;
    if (isNewLayout) this.#drawBases(layout);
    if (isNewLayout || drawn.stock !== this.#drawn.stock) this.#drawStock(view, layout);
    if (isNewLayout || drawn.home !== this.#drawn.home) this.#drawHome(view, layout, homeDelay);
    this.stock.ariaLabel = `${phrase("deal")}. ${phrase("dealsLeft")}: ${view.deals}`;
    this.#home.ariaLabel = `${phrase("runs")}: ${view.home.length}/${view.runs}`;
    this.#drawn = drawn;
  }

  /** @param {Layout} layout */
  #drawBases(layout) {
    const slots = layout.bases.map((base, column) => {
      const slot = element("div", "slot", element("span", "number", String(column + 1)));
      slot.dataset.slot = String(column + 1);
      slot.ariaHidden = "true";
      setBox(slot, base);
      return slot;
    });
    this.#bases.replaceChildren(...slots);
  }

  /**
   * @param {View} view
   * @param {Layout} layout
   */
  #drawStock(view, layout) {
    setBox(this.stock, layout.stock);
    this.stock.dataset.stock = String(view.stock);
    const fan = Math.min(layout.stock.width * 0.16, layout.stock.width / view.deals);
    const backs = Array.from({ length: view.deals }, (_, at) => {
      const back = element("div", "back");
      const behind = view.deals - 1 - at;
      back.style.translate = layout.isWide
        ? `0 ${(-behind * 14) / Math.max(view.deals, 4)}px`
        : `${-behind * fan}px`;
      return back;
    });
    this.stock.replaceChildren(...backs);
    if (view.deals) this.stock.append(element("b", "", String(view.deals)));
  }

  /**
   * @param {View} view
   * @param {Layout} layout
   * @param {number} delay
   */
  #drawHome(view, layout, delay) {
    const places = layout.home.map((box) => {
      const place = element("div", "home-place");
      setBox(place, box);
      return place;
    });
    const kings = view.home.map((suit, at) => {
      const box = layout.home[at];
      const strip = layout.isWide ? Math.max(9, layout.home[1].y - layout.home[0].y) : box.height;
      const { node } = new Card(`K${suit}`, { ...box, strip });
      const isNew = at >= this.#drawn.home.length;
      if (isNew && delay) {
        node.animate({ opacity: [0, 0] }, delay);
        const glow = ["0 0 0 0 #ffc430", "0 0 24px 22px #ffc43000"];
        node.animate(
          { boxShadow: glow },
          { delay: delay + 350, duration: 700, easing: "ease-out" },
        );
      }
      return node;
    });
    this.#home.replaceChildren(...places.reverse(), ...kings);
  }
}
