// Dragging and tapping, by mouse, finger or pen.

/** @import {Board} from "./board.js" */
/** @import {Card} from "./card.js" */
/** @import {Grip} from "./game.js" */
/** @import {Box} from "./layout.js" */
/** @import {Marks} from "./marks.js" */
/** @import {Hands} from "./hands.js" */

/** In pixels. A press that wanders no further is a tap. */
const WOBBLE = 9;
/** A finger that lands this little above the cards that can move was meant for them. */
const FINGER_SLACK = 6;
const DOUBLE_CLICK = { milliseconds: 300, pixels: 2.5 };

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {Grip} grip
 * @property {Card[]} cards
 * @property {Box[]} origins
 * @property {{x: number, y: number}} start
 * @property {{x: number, y: number}} shift
 * @property {boolean} isDrag
 */

export class Dragging {
  #table;
  #board;
  #marks;
  #hands;
  /** @type {Press | null} */
  #press = null;
  #lastTap = { x: 0, y: 0, at: Number.NEGATIVE_INFINITY };

  /**
   * @param {HTMLElement} table
   * @param {Board} board
   * @param {Marks} marks
   * @param {Hands} hands
   */
  constructor(table, board, marks, hands) {
    this.#table = table;
    this.#board = board;
    this.#marks = marks;
    this.#hands = hands;
    table.addEventListener("pointerdown", (event) => this.#onDown(event));
    table.addEventListener("pointermove", (event) => this.#onMove(event));
    table.addEventListener("pointerup", (event) => this.#onUp(event));
    table.addEventListener("pointercancel", (event) => {
      if (event.pointerId === this.#press?.pointer) this.cancel();
    });
    table.addEventListener("contextmenu", (event) => event.preventDefault());
    // Older iPhones scroll and zoom in spite of touch-action.
    table.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    addEventListener("blur", () => this.cancel());
  }

  /** Puts back whatever is held. */
  cancel() {
    if (this.#letGo()?.isDrag) this.#hands.redraw();
  }

  /** The table has been redrawn, perhaps under the player's finger. */
  refresh() {
    const press = this.#press;
    if (!press) return;
    const cards = this.#board.cardsOf(press.grip);
    const isIntact = cards.length === press.cards.length && cards[0] === press.cards[0];
    if (!isIntact) this.cancel();
    else if (press.isDrag) this.#marks.showTargets(this.#hands.dropsOf(press.grip));
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    if (
      this.#press ||
      event.button !== 0 ||
      /** @type {Element} */ (event.target).closest("button")
    )
      return;
    const bounds = this.#table.getBoundingClientRect();
    const grip = this.#gripAt(
      event.clientX - bounds.left,
      event.clientY - bounds.top,
      event.pointerType,
    );
    if (!grip) return;
    const cards = this.#board.cardsOf(grip);
    this.#press = {
      pointer: event.pointerId,
      grip,
      cards,
      origins: cards.map((card) => card.spot),
      start: { x: event.clientX, y: event.clientY },
      shift: { x: 0, y: 0 },
      isDrag: false,
    };
    this.#table.setPointerCapture(event.pointerId);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {string} pointerType
   */
  #gripAt(x, y, pointerType) {
    const exact = this.#board.gripAt(x, y);
    const below = pointerType === "touch" ? this.#board.gripAt(x, y + FINGER_SLACK) : null;
    const grips = [exact, below]
      .filter((grip) => grip !== null)
      .filter((grip) => this.#hands.canGrip(grip));
    return grips.find((grip) => this.#hands.dropsOf(grip).length > 0) ?? grips[0];
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    const press = this.#press;
    if (press?.pointer !== event.pointerId) return;
    press.shift = { x: event.clientX - press.start.x, y: event.clientY - press.start.y };
    if (!press.isDrag) {
      if (Math.hypot(press.shift.x, press.shift.y) <= WOBBLE) return;
      press.isDrag = true;
      this.#marks.showHint(null);
      this.#marks.showTargets(this.#hands.dropsOf(press.grip));
    }
    // Browsers send at most one of these a frame.
    press.cards.forEach((card, at) => {
      card.holdAt(press.origins[at].x + press.shift.x, press.origins[at].y + press.shift.y);
    });
    const legal = this.#hands.dropsOf(press.grip).map((drop) => drop.target);
    this.#marks.aimAt(this.#columnsUnder(press).find((column) => legal.includes(column)));
  }

  /** @param {PointerEvent} event */
  #onUp(event) {
    if (event.pointerId !== this.#press?.pointer) return;
    this.#onMove(event);
    const press = this.#letGo();
    if (!press) return;
    if (!press.isDrag) {
      if (!this.#isSecondClick(event)) this.#hands.tap(press.grip);
      return;
    }
    const columns = this.#columnsUnder(press);
    if (this.#isOverHome(press) && this.#hands.canCollect(press.grip.column)) {
      this.#hands.collect(press.grip.column);
    } else if (columns.length > 0) {
      this.#hands.drop(press.grip, columns);
    } else {
      this.#hands.redraw();
    }
  }

  /**
   * The second half of a double click would land on the card that the first half uncovered.
   * @param {PointerEvent} event
   */
  #isSecondClick(event) {
    const last = this.#lastTap;
    this.#lastTap = { x: event.clientX, y: event.clientY, at: event.timeStamp };
    const isSoon = event.timeStamp - last.at < DOUBLE_CLICK.milliseconds;
    return (
      isSoon && Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_CLICK.pixels
    );
  }

  /**
   * The columns that the held card overlaps, most first, at any height. The pointer's own place
   * plays no part. There are none while the card is still mostly over its own column.
   * @param {Press} press
   */
  #columnsUnder(press) {
    const { bases } = this.#board.layout;
    const { width } = bases[0];
    const held = press.origins[0];
    const centre = held.x + held.width / 2 + press.shift.x;
    const byOverlap = bases
      .map((base, column) => ({
        column,
        overlap: 1 - Math.abs(base.x + width / 2 - centre) / width,
      }))
      .sort((one, other) => other.overlap - one.overlap);
    const [nearest] = byOverlap;
    const isPutBack = nearest.column === press.grip.column && nearest.overlap > 0.7;
    if (isPutBack || nearest.overlap < -0.6) return [];
    return byOverlap
      .filter((place) => place === nearest || place.overlap > 0.05)
      .map((place) => place.column)
      .filter((column) => column !== press.grip.column);
  }

  /** @param {Press} press */
  #isOverHome(press) {
    const { bases, isWide } = this.#board.layout;
    const held = press.origins[0];
    return isWide
      ? held.x + press.shift.x + held.width / 2 < bases[0].x
      : held.y + press.shift.y + held.height / 2 < bases[0].y;
  }

  #letGo() {
    const press = this.#press;
    this.#press = null;
    if (press?.isDrag) {
      for (const card of press.cards) card.release();
      this.#marks.showTargets([]);
    }
    return press;
  }
}
