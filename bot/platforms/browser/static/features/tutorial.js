// The tutorial: a tiny table of its own, on which only the lesson's move can be made.

/** @import {Lesson} from "../connection/frames.js" */
/** @import {Cell} from "../connection/game.js" */
/** @import {Page} from "../page.js" */
import { button, element } from "../common/dom.js";
import { feedback } from "../common/feedback.js";
import { phrase } from "../common/words.js";
import { FullScreen } from "../dialogs/full-screen.js";
import { Board } from "../table/board.js";
import { Dragging } from "../table/drag.js";
import { Marks } from "../table/marks.js";
import { dropsOf } from "../table/rules.js";
import { viewOf } from "../table/view.js";

/** @type {Tutorial | undefined} It is made when it is first needed. */
let tutorial;

/** @param {Page} page */
export async function teach(page) {
  const { lessons } = await page.request({ type: "tutorial" });
  if (!lessons) return;
  tutorial ??= new Tutorial();
  tutorial.open(lessons);
}

class Tutorial {
  #dialog = new FullScreen("stepper tutorial");
  #felt = element("div", "felt");
  #words = element("p", "words");
  #next = button("", () => this.#advance());
  #board = new Board(this.#felt, {
    onDeal: () => this.#lesson.action?.type === "deal" && this.#advance(),
    onResize: () => this.#redraw(),
  });
  /** @type {Marks} */
  #marks = new Marks(this.#felt, this.#board);
  /** @type {Lesson[]} Those that are left. */
  #lessons = [];

  constructor() {
    this.#words.ariaLive = "polite";
    /** @type {ConstructorParameters<typeof Dragging>[3]} */
    const actions = {
      canPickUp: (cell) => this.#dropsOf(cell).length > 0,
      dropsOf: (cell) => this.#dropsOf(cell),
      tap: () => this.#advance(),
      move: (cell, columns) =>
        columns.includes(this.#dropsOf(cell)[0].target) ? this.#advance() : this.#redraw(),
      canCollect: () => false,
      collect() {},
      redraw: () => this.#redraw(),
    };
    new Dragging(this.#felt, this.#board, this.#marks, actions, () => {});
  }

  /** @param {Lesson[]} lessons */
  open(lessons) {
    this.#lessons = lessons;
    const steps = element("div", "steps", element("div", "offers", this.#next));
    this.#dialog.open(phrase("help"), phrase("help"), this.#words, this.#felt, steps);
    this.#board.deal(viewOf(this.#lesson.cards));
    this.#redraw();
    this.#next.focus();
  }

  get #lesson() {
    return this.#lessons[0];
  }

  /** @param {Cell} cell */
  #dropsOf({ column, row }) {
    const { action, cards } = this.#lesson;
    const { piles } = viewOf(cards);
    const count = piles[column].length - row;
    if (action?.type !== "move" || action.source !== column || action.count !== count) return [];
    return dropsOf(piles, column, count).filter(({ target }) => target === action.target);
  }

  #advance() {
    if (!this.#lesson.action) return this.#dialog.close();
    this.#lessons.shift();
    feedback(this.#lesson.action ? "move" : "run");
    this.#redraw();
  }

  #redraw() {
    const { cards, action, text } = this.#lesson;
    this.#board.show(viewOf(cards));
    this.#marks.showHint(action);
    this.#words.textContent = text;
    this.#next.textContent = phrase(action ? "next" : "play");
  }
}
