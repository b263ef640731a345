// The coach: hints and their plans, "Can this still be won?", and the bar with the chance to win.

/** @import {HintAnswer, Step} from "../connection/frames.js" */
/** @import {ToastButton} from "../dialogs/messages.js" */
/** @import {Feature, Page} from "../page.js" */
import { byId } from "../common/dom.js";
import { settings } from "../common/theme.js";
import { phrase, words } from "../common/words.js";
import { confirm } from "../dialogs/dialog.js";
import { toast } from "../dialogs/messages.js";
import { say } from "../table/speech.js";
import { unlessItCosts } from "./puzzles.js";
import { showReview } from "./review.js";

/** In milliseconds. Quick moves in a row are worth only one request for the chance. */
const CHANCE_DELAY = 200;

let chanceTimer = 0;
/** The game and the revision whose chance was last asked for. */
let chanceAskedFor = "";

/** @type {Feature} */
export const analysis = {
  onRefresh(page) {
    const position = `${page.table.game} ${page.table.revision}`;
    if (!settings.showsChance || !page.allows("chance")) {
      byId("chance").hidden = true;
      chanceAskedFor = "";
    } else if (chanceAskedFor !== position) {
      chanceAskedFor = position;
      clearTimeout(chanceTimer);
      chanceTimer = setTimeout(() => updateChanceBar(page), CHANCE_DELAY);
    }
  },

  onAnswer(page, answer) {
    if ("review" in answer) {
      showReview(page, answer.review);
    } else if ("hint" in answer) {
      showHint(page, answer);
    } else if ("solution" in answer) {
      showSolution(page, answer.solution);
    } else if ("back" in answer && answer.back) {
      const goBack = () => page.ask({ type: "undo", count: answer.back });
      toast(answer.text ?? "", [{ label: phrase("goBack"), action: goBack }]);
    } else {
      return false;
    }
    return true;
  },
};

/** @param {Page} page */
export function askForHint(page) {
  unlessItCosts(page, "hint", () => page.ask({ type: "hint" }, { isSearch: true }));
}

/** @param {Page} page */
export function solve(page) {
  useHiddenCards(page, phrase("solve"), () =>
    page.ask({ type: "solve" }, { isSearch: true, isSlow: true }),
  );
}

/**
 * @param {Page} page
 * @param {Step[]} steps
 */
function showSolution(page, steps) {
  showPlan(page, steps, (at) =>
    page.allows("move")
      ? { label: phrase("playToHere"), action: () => page.ask({ type: "follow", count: at + 1 }) }
      : { label: phrase("backToGame"), action: () => page.screen.endPreview() },
  );
}

/** @param {Page} page */
export function check(page) {
  const ask = () => page.ask({ type: "check" }, { isSearch: true, isSlow: true });
  if (page.table.counts) confirm(phrase("check"), phrase("checkWarning"), ask);
  else ask();
}

/**
 * Does something that uses the hidden cards, after asking if that would cost the game its record.
 * @param {Page} page
 * @param {string} title
 * @param {() => unknown} action
 */
export function useHiddenCards(page, title, action) {
  const wouldCost = page.table.counts && page.table.state === "playing";
  if (wouldCost) confirm(title, phrase("hiddenCardsWarning"), action);
  else action();
}

/**
 * Shows one step of a plan on the table, without playing it. The arrows wrap round at either end.
 * @param {Page} page
 * @param {Step[]} steps
 * @param {(step: number) => ToastButton} lastButton What to offer beside the arrows.
 */
export function showPlan(page, steps, lastButton, at = 0) {
  page.screen.preview = steps[at].cards;
  page.screen.draw();
  page.screen.marks.showHint(steps[at].action);
  /** @param {number} by */
  const step = (by) => showPlan(page, steps, lastButton, (at + by + steps.length) % steps.length);
  const previous = {
    label: "‹",
    action: () => step(-1),
    spoken: phrase("previous"),
    staysPut: true,
  };
  const next = { label: "›", action: () => step(1), spoken: phrase("next"), staysPut: true };
  const text = `${at + 1}/${steps.length} · ${steps[at].label}`;
  toast(text, steps.length > 1 ? [previous, next, lastButton(at)] : [lastButton(at)]);
}

/**
 * @param {Page} page
 * @param {HintAnswer} answer
 */
function showHint(page, { hint, steps, planLabel, text = "" }) {
  page.screen.marks.showHint(hint);
  if (hint.type === "move") {
    const card = words.cards[page.game.view.piles[hint.source].at(-hint.count) ?? ""];
    say(phrase("moved", { card, source: hint.source + 1, target: hint.target + 1 }));
  }
  const play = { label: planLabel, action: () => page.ask({ type: "plan" }) };
  const show = { label: phrase("showPlan"), action: () => showPlan(page, steps, () => play) };
  toast(text, planLabel ? [show, play] : [], true);
}

/** @param {Page} page */
async function updateChanceBar(page) {
  const { chance } = await page.socket.request({ type: "chance" });
  if (!chance || chanceAskedFor !== `${chance.game} ${chance.revision}`) return;
  const bar = byId("chance");
  bar.hidden = false;
  bar.textContent = chance.text;
  bar.style.setProperty("--share", `${100 * chance.share}%`);
}
