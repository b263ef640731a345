// The review's dialog: the chance to win move by move, and the choices that cost most.

/** @import {Review} from "../connection/frames.js" */
/** @import {Page} from "../page.js" */
import { element, svgNode } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { buttonRow, closingButton, openGameDialog } from "../dialogs/dialog.js";
import { askForHint, showPlan, useHiddenCards } from "./analysis.js";
import { startGame } from "./casual.js";
import { stepThrough } from "./stepper.js";

/** The edges of the curve's area, in the units of its SVG. */
const [LEFT, TOP, RIGHT, FLOOR] = [34, 26, 310, 146];

/** @param {Page} page */
export function askForReview(page) {
  const ask = () => page.ask({ type: "review" }, { isSearch: true, isSlow: true });
  useHiddenCards(page, phrase("review"), ask);
}

/**
 * Starts a new game from a point in a reviewed one, with the coach's hint.
 * @param {Page} page
 * @param {string} game
 * @param {number} moves
 */
export async function playOn(page, game, moves) {
  const fault = await startGame(page, { type: "playon", game, moves });
  if (!fault) askForHint(page);
}

/**
 * @param {Page} page
 * @param {Review} review
 */
export function showReview(page, review) {
  const mistakes = review.mistakes.flatMap(({ moves, text, label, steps }, at) => {
    const back = { label: phrase("review"), action: () => showReview(page, review) };
    const show = () => showPlan(page, steps, () => back);
    return [
      element("p", "mistake", element("b", "", String(at + 1)), text),
      buttonRow(
        closingButton(phrase("showPlan"), show),
        closingButton(label, () => playOn(page, review.game, moves)),
      ),
    ];
  });
  const legend = ["luck", "choices", "deals"].map((name) => element("span", name, phrase(name)));
  const body = openGameDialog(
    phrase("review"),
    review.points.length > 0 && element("figure", "curve", curve(review), ...legend),
    ...review.summary.split("\n").map((line) => element("p", "", line)),
    review.points.length > 0 &&
      buttonRow(closingButton(phrase("replay"), () => stepThrough(page, review))),
    ...mistakes,
  );
  body.classList.add("review");
  body.scrollTop = 0;
}

/** @param {Review} review */
function curve({ first, points, mistakes, summary }) {
  /** @param {number} moves */
  const x = (moves) => (LEFT + ((RIGHT - LEFT) * moves) / points.length).toFixed(1);
  /** @param {number} chance */
  const y = (chance) => FLOOR - (FLOOR - TOP) * chance;
  // In drawing order. A choice's bar must not hide the good luck that made up for it.
  const paths = { grid: "", deals: "", level: "", choices: "", luck: "" };
  let chance = first;
  points.forEach(([chosen, shown, isDeal], at) => {
    paths.level += `M${x(at)} ${y(chance)}H${x(at + 1)}V${y(chosen)}`;
    if (chosen < chance - 0.004) paths.choices += `M${x(at + 1)} ${y(chance)}V${y(chosen)}`;
    if (shown !== chosen) paths.luck += `M${x(at + 1)} ${y(chosen)}V${y(shown)}`;
    if (isDeal) paths.deals += `M${x(at + 1)} ${TOP}V${FLOOR}`;
    chance = shown;
  });
  const scale = [0, 0.5, 1].map((level) => {
    paths.grid += `M${LEFT} ${y(level)}H${RIGHT}`;
    return svgNode("text", { x: 15, y: y(level) + 4 }, new Text(`${100 * level}%`));
  });
  const badges = mistakes.map((mistake, at) => {
    const [cx, cy] = [x(mistake.moves + 1), y(mistake.chance) - 13];
    const number = svgNode("text", { x: cx, y: cy + 4 }, new Text(String(at + 1)));
    return svgNode("g", { class: "badge" }, svgNode("circle", { cx, cy, r: 9 }), number);
  });
  return svgNode(
    "svg",
    { viewBox: "0 0 320 154", role: "img", "aria-label": summary },
    ...Object.entries(paths).map(([name, d]) => svgNode("path", { class: name, d })),
    ...scale,
    ...badges.reverse(),
  );
}
