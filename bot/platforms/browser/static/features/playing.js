// What any game has: a newcomer's first move, being stuck, finishing, and the ending.

/** @import {Feature, Page} from "../page.js" */
import { byId, element } from "../common/dom.js";
import { feedback } from "../common/feedback.js";
import { settings } from "../common/theme.js";
import { phrase } from "../common/words.js";
import { buttonRow, closingButton, confirm, openGameDialog } from "../dialogs/dialog.js";
import { toast } from "../dialogs/messages.js";
import { celebrate } from "../table/celebration.js";
import { dropsOf } from "../table/rules.js";
import { say } from "../table/speech.js";
import { showSettings } from "./account.js";
import { check } from "./analysis.js";
import { resign, startGame } from "./casual.js";
import { shareAndRematchButtons } from "./duels.js";
import { showHome } from "./home.js";
import { showMenu } from "./menu.js";
import { isPuzzle, nextPuzzle } from "./puzzles.js";
import { showStandings } from "./ranked.js";
import { askForReview } from "./review.js";
import { canCompare, compareWithWinner } from "./stepper.js";

import { playTogether } from "./together.js";
import { teach } from "./tutorial.js";

/** @type {{body: HTMLElement, lines: string} | undefined} The ending that was last shown. */
let shown;

/** @type {Feature} */
export const playing = {
  onStart(page, welcome) {
    if (welcome.isNewcomer && !welcome.text && !welcome.refusal && !welcome.awaits)
      showFirstMove(page);
    if (page.table.state !== "playing" && !welcome.awaits) showEnding(page);
    else byId("table").focus();
  },

  onRefresh(page) {
    if (shown?.body.isConnected && shown.lines !== page.table.ending?.lines.join())
      showEnding(page);
  },

  onNewPosition(page) {
    if (!page.table.isStuck) return;
    const goBack = { label: phrase("goBack"), action: () => check(page) };
    const end = { label: phrase("resign"), action: () => resign(page) };
    const menu = { label: phrase("menu"), action: () => showMenu(page) };
    toast(
      phrase("stuck"),
      page.table.start ? [menu] : page.allows("check") ? [goBack, end] : [end],
    );
  },

  onEnd(page) {
    const { table } = page;
    const hasWon = table.state === "won";
    if (hasWon) feedback("win");
    say(table.ending?.headline ?? "");
    const pause = hasWon ? celebrate(byId("table"), table.home) : 0;
    setTimeout(() => {
      const isStillShowing = page.table.game === table.game;
      if (isStillShowing && !document.querySelector("dialog[open]")) showEnding(page);
    }, pause);
  },
};

/** @param {Page} page */
export function finish(page) {
  const ask = () => page.ask({ type: "finish" }, { isSearch: true, isSlow: true });
  if (page.table.finishWouldCost) confirm(phrase("finish"), phrase("finishWarning"), ask);
  else ask();
}

/** @param {Page} page */
function showFirstMove(page) {
  if (page.table.revision > 0 || !page.allows("move")) return;
  toast(phrase("firstMove"), [{ label: phrase("teachMe"), action: () => teach(page) }]);
  if (!page.allows("rank_moves")) return;
  const { piles } = page.game.view;
  const [best] = piles.flatMap((_pile, column) => dropsOf(piles, column, 1));
  page.screen.marks.showHint(best ? { type: "move", ...best } : { type: "deal" });
}

/** @param {Page} page */
export function showEnding(page) {
  const { ending, score, hasStandings, isCasual, whyUncounted } = page.table;
  if (!ending) return;
  const mayRemind = ending.isDaily && !settings.reminder;
  /** @type {(label: string, points: string, className?: string) => HTMLElement} */
  const line = (label, points, className) =>
    element("tr", className, element("td", "", label), element("td", "", points));
  const items = ending.items.map(([label, points]) =>
    line(label, points < 0 ? `−${-points}` : `+${points}`),
  );
  const body = openGameDialog(
    ending.headline,
    ...ending.lines.map((text) => element("p", "", text)),
    !isPuzzle(page.table) &&
      element(
        "table",
        "items",
        ...items,
        line(phrase("total"), String(score).replace("-", "−"), "total"),
      ),
    whyUncounted && element("p", "note", whyUncounted),
    ending.seed &&
      element("p", "note", phrase("dealNumber", { seed: ending.seed.replaceAll("\u2060", "") })),
    buttonRow(
      page.allows("resume") && closingButton(phrase("resume"), () => page.ask({ type: "resume" })),
      page.allows("review") && closingButton(phrase("review"), () => askForReview(page)),
      canCompare(page) && closingButton(phrase("bestGame"), () => compareWithWinner(page)),
      mayRemind && closingButton(phrase("remindMe"), () => showSettings(page)),
      ...shareAndRematchButtons(page, ending),
      hasStandings && closingButton(phrase("standings"), () => showStandings(page), "primary"),
      isPuzzle(page.table) && closingButton(phrase("solve"), () => page.ask({ type: "solution" })),
      isPuzzle(page.table) &&
        closingButton(phrase("nextPuzzle"), () => nextPuzzle(page), "primary"),
      page.table.company && closingButton(phrase("playAgain"), () => playTogether(page), "primary"),
      isCasual
        ? closingButton(phrase("playAgain"), () => startGame(page, { type: "new" }), "primary")
        : closingButton(phrase("home"), () => showHome(page)),
    ),
  );
  shown = { body, lines: ending.lines.join() };
}
