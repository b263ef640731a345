// Casual games: starting and restarting one, and asking first if that would lose something.

/** @import {Draft} from "../connection/drafts.js" */
/** @import {NewGameRequest} from "../connection/frames.js" */
/** @import {Feature, Page} from "../page.js" */
import { element } from "../common/dom.js";
import { phrase, words } from "../common/words.js";
import { confirm, field, form, openDialog, radioGroup } from "../dialogs/dialog.js";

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
 * @param {{isSlow?: boolean, isQuiet?: boolean}} options As for `Page.request`.
 * @returns {Promise<string | undefined>} Why it did not start at once, if it did not.
 */
export async function startGame(page, draft, options = {}) {
  const { refusal, table, text, awaits } = await page.request(draft, options);
  if (refusal?.reason === "would_drop_game") {
    const dropAndStart = () => page.request({ ...draft, drop: true }, { isSlow: options.isSlow });
    confirm(phrase("start"), refusal.text, dropAndStart, { isAboutGame: page.table.isCasual });
  }
  return table || awaits ? refusal?.text : (refusal?.text ?? text);
}

/** @param {Page} page */
export function restart(page) {
  const { table } = page;
  const hasNothingToLose = table.state !== "playing" || table.revision === 0 || !table.counts;
  if (hasNothingToLose) page.ask({ type: "restart" });
  else confirm(phrase("restart"), phrase("restartWarning"), () => page.ask({ type: "restart" }));
}

/** @param {Page} page */
export function resign(page) {
  confirm(phrase("resign"), phrase("resignWarning"), () => page.ask({ type: "resign" }));
}

/** @param {Page} page */
export function showSeed(page) {
  const ask = () => page.ask({ type: "seed" });
  if (page.table.counts) confirm(phrase("showSeed"), phrase("seedWarning"), ask);
  else ask();
}

/** @param {Page} page */
export function showNewGame(page) {
  const { variant, suits, scoring } = page.table;
  const wanted = /** @type {NewGameRequest} */ ({ type: "new", variant, suits, scoring });
  /** @type {(field: keyof NewGameRequest) => (value: unknown) => unknown} */
  const setterOf = (field) => (value) => Object.assign(wanted, { [field]: value });
  const seed = Object.assign(element("input"), { maxLength: 80, autocapitalize: "off" });
  const begin = () =>
    startGame(
      page,
      { ...wanted, seed: seed.value },
      { isSlow: Boolean(wanted.grade), isQuiet: true },
    );
  const choices = form(
    phrase("start"),
    begin,
    radioGroup(phrase("suits"), words.suits, suits, setterOf("suits")),
    radioGroup(phrase("variant"), words.variants, variant, setterOf("variant")),
    radioGroup(phrase("grade"), words.grades, null, setterOf("grade")),
    radioGroup(phrase("scoring"), words.scorings, scoring, setterOf("scoring")),
    field(phrase("seed"), seed),
  );
  openDialog(phrase("newGame"), choices);
}
