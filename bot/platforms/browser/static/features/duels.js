// Playing a friend: challenges, duels and rematches, and sharing a result.

/** @import {Ending, Table, WaitingDuel} from "../connection/frames.js" */
/** @import {Page} from "../page.js" */
import { button, element } from "../common/dom.js";
import { phrase } from "../common/words.js";
import {
  buttonRow,
  closingButton,
  confirm,
  field,
  form,
  openDialog,
  twoLines,
} from "../dialogs/dialog.js";
import { startGame } from "./casual.js";

/** @param {Page} page */
export function showFriends(page) {
  const code = Object.assign(element("input"), { maxLength: 200, autocapitalize: "off" });
  const accept = async () => {
    const watched = /\bw_(\w+)/.exec(code.value.replaceAll("\u2060", ""))?.[1];
    if (!watched) return startGame(page, { type: "accept", code: code.value }, { isQuiet: true });
    return (await page.request({ type: "watch", code: watched.slice(0, 64) }, { isQuiet: true }))
      .refusal?.text;
  };
  openDialog(
    phrase("friends"),
    element(
      "div",
      "list",
      page.allows("share") && closingButton(phrase("challenge"), () => askToShare(page)),
      closingButton(phrase("duel"), () => inviteToDuel(page)),
    ),
    form(phrase("accept"), accept, field(phrase("pasteChallenge"), code)),
  );
}

/**
 * The buttons for the home screen: the duels that wait for the player, or for their rival.
 * @param {Page} page
 * @param {WaitingDuel[]} duels
 * @param {(label: HTMLElement, show: () => unknown) => HTMLElement} leadingTo
 */
export function duelButtons(page, duels, leadingTo) {
  return duels.map(({ duel, text, invitation }) => {
    if (!invitation)
      return closingButton(text, () => page.request({ type: "join", contest: duel }));
    return leadingTo(twoLines(text, phrase("waitsForRival")), () =>
      showInvitation(page, duel, invitation),
    );
  });
}

/**
 * @param {Page} page
 * @param {string} duel
 * @param {string} line
 */
function showInvitation(page, duel, line) {
  showLineToCopy(
    phrase("duel"),
    line,
    closingButton(phrase("playThisDeal"), () => page.request({ type: "join", contest: duel })),
    closingButton(phrase("withdraw"), () => page.request({ type: "withdraw", duel })),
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
  if (answer.share && answer.duel) showInvitation(page, answer.duel, answer.share);
}

/**
 * Offers to copy a line. It is shown too, because a chat app's frame may not allow the clipboard.
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement[]} otherButtons
 */
export function showLineToCopy(title, text, ...otherButtons) {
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
  openDialog(title, line, buttonRow(copy, ...otherButtons));
}
