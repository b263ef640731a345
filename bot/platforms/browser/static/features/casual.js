// Casual games: starting and restarting one, and asking first if that would lose something.

/** @import {Draft} from "../connection/drafts.js" */
/** @import {NewGameRequest} from "../connection/frames.js" */
/** @import {Feature, Page} from "../page.js" */
import { element } from "../common/dom.js";
import { phrase, words } from "../common/words.js";
import { buttonRow, closingButton, confirm, openDialog, radioGroup } from "../dialogs/dialog.js";

/** @type {Feature} */
export const casual = {
  onAnswer(page, { refusal }) {
    if (refusal?.reason !== "would_drop_game") return false;
    confirm(phrase("restart"), refusal.text, () => page.ask({ type: "restart", drop: true }));
    return true;
  },
};

/**
 * Starts a game. If that would end a streak or settle a challenge, the player is asked first.
 * @param {Page} page
 * @param {Draft<"new" | "accept" | "pastdaily" | "playon">} draft
 * @returns {Promise<boolean>} Whether it started at once.
 */
export async function startGame(page, draft, options = { isSlow: false }) {
  const { refusal } = await page.request(draft, options);
  if (refusal?.reason === "would_drop_game") {
    const dropAndStart = () => page.request({ ...draft, drop: true }, options);
    confirm(phrase("start"), refusal.text, dropAndStart);
  }
  return !refusal;
}

/** @param {Page} page */
export function restart(page) {
  const { table } = page;
  const hasNothingToLose = table.state !== "playing" || table.revision === 0 || !table.counts;
  if (hasNothingToLose) page.ask({ type: "restart" });
  else confirm(phrase("restart"), phrase("restartWarning"), () => page.ask({ type: "restart" }));
}

/** @param {Page} page */
export function showNewGame(page) {
  const { variant, suits, scoring } = page.table;
  const wanted = /** @type {NewGameRequest} */ ({ type: "new", variant, suits, scoring });
  /** @type {(field: keyof NewGameRequest) => (value: unknown) => unknown} */
  const setterOf = (field) => (value) => Object.assign(wanted, { [field]: value });
  const seed = Object.assign(element("input"), { maxLength: 80, autocapitalize: "off" });
  const begin = () =>
    startGame(page, { ...wanted, seed: seed.value }, { isSlow: Boolean(wanted.grade) });
  const start = closingButton(phrase("start"), begin, "primary");
  seed.addEventListener("keydown", (event) => {
    if (event.key === "Enter") start.click();
  });
  openDialog(
    phrase("newGame"),
    radioGroup(phrase("suits"), words.suits, suits, setterOf("suits")),
    radioGroup(phrase("variant"), words.variants, variant, setterOf("variant")),
    radioGroup(phrase("grade"), words.grades, null, setterOf("grade")),
    radioGroup(phrase("scoring"), words.scorings, scoring, setterOf("scoring")),
    element("label", "field", phrase("seed"), seed),
    buttonRow(start),
  );
}
