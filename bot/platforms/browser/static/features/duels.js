// Playing a friend: challenges, duels and rematches, and sharing a result.

/** @import {Ending, Table} from "../connection/frames.js" */
/** @import {Page} from "../page.js" */
import { button, element } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { buttonRow, closingButton, confirm, openDialog } from "../dialogs/dialog.js";
import { startGame } from "./casual.js";

/** @param {Page} page */
export function showFriends(page) {
  const code = Object.assign(element("input"), { maxLength: 200, autocapitalize: "off" });
  const accept = () => startGame(page, { type: "accept", code: code.value });
  openDialog(
    phrase("friends"),
    element(
      "div",
      "list",
      page.allows("share") && closingButton(phrase("challenge"), () => askToShare(page)),
      closingButton(phrase("duel"), () => inviteToDuel(page)),
    ),
    element("label", "field", phrase("pasteChallenge"), code),
    buttonRow(closingButton(phrase("accept"), accept)),
  );
}

/**
 * The buttons that share a finished game and that ask for a rematch, where it allows them.
 * @param {Page} page
 * @param {Ending} ending
 */
export function shareAndRematchButtons(page, { canShare, rivalry }) {
  const rematch = () => page.request({ type: "duel", rivalry }, { isSlow: true });
  return [
    canShare && closingButton(shareLabel(page.table), () => share(page)),
    rivalry && closingButton(phrase("rematch"), rematch),
  ];
}

/** @param {Table} table */
function shareLabel(table) {
  return phrase(table.isCasual ? "challenge" : "share");
}

/** @param {Page} page */
function askToShare(page) {
  if (!page.table.counts || page.table.state !== "playing") share(page);
  else confirm(phrase("challenge"), phrase("challengeWarning"), () => share(page));
}

/** @param {Page} page */
async function share(page) {
  const { table } = page;
  const answer = await page.request({ type: "share", game: table.game, revision: table.revision });
  if (answer.share) showLineToCopy(shareLabel(table), answer.share);
}

/** @param {Page} page */
async function inviteToDuel(page) {
  const answer = await page.request({ type: "duel" }, { isSlow: true });
  if (!answer.share) return;
  const play = () => page.request({ type: "accept", code: `duel_${answer.duel}` });
  showLineToCopy(phrase("duel"), answer.share, closingButton(phrase("playThisDeal"), play));
}

/**
 * Offers to copy a line. It is shown too, because a chat app's frame may not allow the clipboard.
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement} [otherButton]
 */
export function showLineToCopy(title, text, otherButton) {
  const line = element("p", "pass-on", text);
  const copy = button(
    phrase("copy"),
    async () => {
      getSelection()?.selectAllChildren(line);
      await navigator.clipboard?.writeText(text).then(
        () => copy.replaceChildren(phrase("copied")),
        () => {},
      );
    },
    "primary",
  );
  openDialog(title, line, buttonRow(copy, otherButton));
}
