// Stepping through a game move by move, with its chance and its slips, or beside the winner's.

/** @import {Mistake, PlayedGame, Review} from "../connection/frames.js" */
/** @import {Page} from "../page.js" */
import { button, element, nonEmpty, svgNode } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { signButton } from "../dialogs/dialog.js";
import { FullScreen } from "../dialogs/full-screen.js";
import { Playback } from "../table/playback.js";
import { askForReview, playOn } from "./review.js";

/** @type {Stepper | undefined} It is made when it is first needed. */
let stepper;

/** @param {Page} page */
export function canCompare(page) {
  return page.table.hasStandings && page.allows("replay");
}

/**
 * @param {Page} page
 * @param {Review} [review]
 */
export async function stepThrough(page, review) {
  const { game, revision } = page.table;
  const { played } = await page.request({ type: "replay", game, revision });
  if (!played) return;
  stepper ??= new Stepper(page);
  stepper.open([["", played]], review);
}

/** @param {Page} page */
export async function compareWithWinner(page) {
  const { game, revision } = page.table;
  const best = await page.request({ type: "bestgame", game });
  const own = best.played && (await page.request({ type: "replay", game, revision }));
  if (!best.played || !own?.played) return;
  stepper ??= new Stepper(page);
  stepper.open([
    [best.title ?? "", best.played],
    [phrase("yourGame"), own.played],
  ]);
}

class Stepper {
  #page;
  #dialog = new FullScreen("stepper");
  #tables = [new Playback(), new Playback()];
  /** @type {Playback[]} Those in use. The last is the player's own. */
  #shown = [];
  #words = element("p", "words");
  #curve = svgNode("svg", {
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  #slider = Object.assign(element("input"), { type: "range", min: "0" });
  #offers = element("div", "offers");
  /** @type {Review | undefined} */
  #review;
  /** Which step of the coach's plan is showing, at a slip. */
  #planStep = 0;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    this.#words.ariaLive = "polite";
    this.#slider.addEventListener("input", () => this.#goTo(this.#moves));
  }

  /**
   * @param {[title: string, played: PlayedGame][]} games
   * @param {Review} [review]
   */
  open(games, review) {
    this.#shown = this.#tables.slice(0, games.length);
    this.#dialog.node.classList.toggle("pair", games.length > 1);
    this.#slider.ariaLabel = phrase("replay");
    this.#dialog.open(
      phrase("replay"),
      this.#page.table.title,
      element("div", "tables", ...this.#shown.map((table) => table.node)),
      element("div", "track", this.#curve, this.#slider),
      this.#words,
      element(
        "div",
        "steps",
        signButton("‹", "previous", () => this.#goTo(this.#moves - 1)),
        this.#offers,
        signButton("›", "next", () => this.#goTo(this.#moves + 1)),
      ),
    );
    for (const [at, [title, played]] of games.entries()) this.#shown[at].load(title, played);
    this.#slider.max = String(Math.max(...games.map(([, played]) => played.moves.length)));
    this.#slider.value = "0";
    this.#useReview(review);
    this.#slider.focus();
    if (!review && this.#isFinal) this.#fetchReview();
  }

  get #moves() {
    return this.#slider.valueAsNumber;
  }

  /** Whether the game cannot go on, so that a review takes nothing from it. */
  get #isFinal() {
    return this.#page.table.state !== "playing" && !this.#page.allows("resume");
  }

  async #fetchReview() {
    const { game, revision } = this.#page.table;
    // Straight to the socket, or the answer would open the review's own dialog.
    const { review } = await this.#page.socket.request({ type: "review", game, revision });
    if (review?.game === this.#page.table.game) this.#useReview(review);
  }

  /** @param {Review | undefined} review */
  #useReview(review) {
    this.#review = review;
    this.#curve.replaceChildren(...(review ? curvePaths(review, Number(this.#slider.max)) : []));
    this.#goTo(this.#moves);
  }

  /** @param {number} moves */
  #goTo(moves) {
    this.#slider.valueAsNumber = moves;
    this.#planStep = 0;
    for (const table of this.#shown) table.showAfter(this.#moves);
    const slip = this.#review?.slips.find((other) => other.moves === this.#moves);
    if (slip) this.#shown.at(-1)?.showStep(slip.steps[0]);
    const place = phrase("moveOf", { count: this.#moves, total: this.#slider.max });
    this.#slider.ariaValueText = place;
    const own = this.#shown.length === 1 && !slip && this.#shown[0].nextLabel(this.#moves);
    const facts = nonEmpty([place, this.#review?.chanceTexts[this.#moves], own]).join(" · ");
    this.#words.replaceChildren(...nonEmpty([element("b", "", facts), slip?.text]));
    this.#words.classList.toggle("slip", Boolean(slip));
    const hadFocus = this.#offers.contains(document.activeElement);
    this.#offers.replaceChildren(...nonEmpty(this.#offersAt(slip)));
    if (hadFocus) ([...this.#offers.querySelectorAll("button")].at(-1) ?? this.#slider).focus();
  }

  /** @param {Mistake | undefined} slip */
  #offersAt(slip) {
    const [page, review] = [this.#page, this.#review];
    /** @type {(label: string, action: () => unknown) => HTMLElement} */
    const leaving = (label, action) =>
      button(label, () => {
        this.#dialog.close();
        action();
      });
    if (!review) return [!this.#isFinal && leaving(phrase("review"), () => askForReview(page))];
    const next = review.slips.find((other) => other.moves > this.#moves) ?? review.slips[0];
    return [
      slip && slip.steps.length > 1 && button(phrase("showPlan"), () => this.#advancePlan(slip)),
      slip && leaving(phrase("resume"), () => playOn(page, review.game, slip.moves)),
      next && next !== slip && button(phrase("nextSlip"), () => this.#goTo(next.moves)),
    ];
  }

  /** @param {Mistake} slip */
  #advancePlan({ steps }) {
    this.#planStep = (this.#planStep + 1) % steps.length;
    const step = steps[this.#planStep];
    this.#shown.at(-1)?.showStep(step);
    this.#words.firstChild?.replaceWith(
      element("b", "", `${this.#planStep + 1}/${steps.length} · ${step.label}`),
    );
  }
}

/**
 * The chance to win as an area, with a line at each slip, in a box of 100 by 100.
 * @param {Review} review
 * @param {number} length How many moves the box spans.
 */
function curvePaths({ first, points, slips }, length) {
  /** @param {number} moves */
  const x = (moves) => ((100 * moves) / Math.max(length, 1)).toFixed(2);
  const chances = [first, ...points.map(([, shown]) => shown)];
  const line = chances.map((chance, moves) => `L${x(moves)} ${(100 - 100 * chance).toFixed(1)}`);
  return [
    svgNode("path", { class: "chance", d: `M0 100${line.join("")}V100z` }),
    svgNode("path", { class: "slips", d: slips.map((slip) => `M${x(slip.moves)} 0V100`).join("") }),
  ];
}
