// One card on the screen: its face, its place, and how it gets there.

/** @import {Spot} from "./layout.js" */
import { element, reducedMotion } from "../common/dom.js";
import { phrase, words } from "../common/words.js";
import { paintFace, rankHeight } from "./faces.js";
import { setBox } from "./layout.js";
import { DOWN, UNKNOWN } from "./rules.js";

const FLYING_LAYER = 1000;
const EASING = "cubic-bezier(.2, .7, .3, 1)";

export class Card {
  node = element("div", "card");
  code;
  /** @type {Spot} */
  spot;
  /** Whether it is being dragged, in which case the drag says where it is. */
  isHeld = false;
  #look = "";
  #layer = 0;
  /** @type {Animation | null} */
  #flight = null;
  /** @type {{x: number, y: number}} */
  #at;

  /**
   * @param {string} code
   * @param {Spot} spot
   */
  constructor(code, spot) {
    this.spot = spot;
    this.#at = spot;
    this.code = code;
    setBox(this.node, spot);
    this.paint();
  }

  get isFlying() {
    return this.#flight?.playState === "running";
  }

  /**
   * @param {string} code
   * @param {number} delay In milliseconds.
   */
  turnTo(code, delay = 0) {
    if (code === this.code) return;
    this.code = code;
    this.paint();
    if (reducedMotion.matches || code === UNKNOWN) return;
    const frames = { transform: ["scaleX(0)", "scaleX(1)"] };
    this.node.firstElementChild?.animate(frames, {
      duration: 170,
      delay,
      easing: "ease-out",
      fill: "backwards",
    });
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  label(column, row) {
    const name = words.cards[this.code];
    setAttribute(this.node, "data-card", name ? this.code : DOWN);
    setAttribute(this.node, "data-column", String(column + 1));
    setAttribute(this.node, "data-row", String(row + 1));
    setAttribute(this.node, "role", name ? "img" : "none");
    if (name)
      setAttribute(this.node, "aria-label", phrase("cardAt", { card: name, column: column + 1 }));
    else this.node.removeAttribute("aria-label");
  }

  /** Removes the attributes of a card that has left the columns. */
  unlabel() {
    for (const name of ["data-card", "data-column", "data-row", "aria-label", "role"]) {
      this.node.removeAttribute(name);
    }
    this.node.className = "card";
  }

  /**
   * @param {Spot} spot
   * @param {number} layer
   * @param {{delay?: number, duration?: number} | null} motion Null puts it there at once.
   * @returns {Promise<unknown> | undefined} Its arrival, if that takes time.
   */
  moveTo(spot, layer, motion) {
    const old = this.spot;
    const isSameSize =
      old.width === spot.width && old.height === spot.height && old.strip === spot.strip;
    const isThere = this.#at.x === spot.x && this.#at.y === spot.y;
    this.spot = spot;
    if (this.isHeld || (isThere && isSameSize && layer === this.#layer)) return undefined;
    const { isFlying } = this;
    const from = isFlying ? getComputedStyle(this.node).transform : this.node.style.transform;
    const travels = isFlying || Math.abs(this.#at.x - spot.x) > 1;
    this.#at = spot;
    this.#layer = layer;
    setBox(this.node, spot);
    this.node.style.zIndex = String(layer);
    this.paint();
    if (isThere) return undefined;
    this.#flight?.cancel();
    if (!motion || reducedMotion.matches) return undefined;
    this.#flight = this.node.animate(
      { transform: [from, this.node.style.transform] },
      { duration: 190, ...motion, easing: EASING, fill: "backwards" },
    );
    if (travels) this.#flyAbove(this.#flight, layer);
    return this.#flight.finished.catch(() => {});
  }

  /** Shows that it is pressed. What that takes to paint is then done before any drag begins. */
  lift() {
    this.node.classList.add("lifted");
    this.node.style.zIndex = String(2 * FLYING_LAYER + this.#layer);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  holdAt(x, y) {
    if (!this.isHeld) {
      this.isHeld = true;
      this.#flight?.cancel();
      this.node.classList.add("held");
      this.lift();
    }
    this.#at = { x, y };
    this.node.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** Ends a press or a drag. The card stays where it is until it is next told to move. */
  release() {
    this.isHeld = false;
    this.#layer = -1;
    this.node.classList.remove("held", "lifted");
  }

  shake() {
    if (reducedMotion.matches) return;
    const offsets = [0, -4, 4, -3, 0].map((x) => `translateX(${x}px)`);
    this.node.firstElementChild?.animate({ transform: offsets }, 260);
  }

  /**
   * @param {Animation} flight
   * @param {number} layer
   */
  #flyAbove(flight, layer) {
    this.node.style.zIndex = String(FLYING_LAYER + layer);
    flight.onfinish = () => {
      this.node.style.zIndex = String(this.#layer);
    };
  }

  /** Paints it, unless it already looks right. */
  paint() {
    const { code, spot } = this;
    const { theme, colours } = document.documentElement.dataset;
    const size = [spot.width, spot.height, rankHeight(spot), devicePixelRatio];
    const look = code === DOWN || code === UNKNOWN ? DOWN : [code, theme, colours, ...size].join();
    if (look === this.#look) return;
    this.#look = look;
    if (look === DOWN) {
      this.node.replaceChildren(element("div", "back"));
    } else {
      const canvas = this.node.querySelector("canvas") ?? element("canvas", "face");
      paintFace(canvas, code, spot);
      if (!canvas.parentNode) this.node.replaceChildren(canvas);
    }
  }
}

/**
 * Sets an attribute only if it differs, because setting one always makes the browser restyle.
 * @param {HTMLElement} node
 * @param {string} name
 * @param {string} value
 */
function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}
