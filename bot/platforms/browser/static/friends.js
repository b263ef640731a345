// The dialogs about other people: sharing a result, challenges, duels, and past dailies.

/** @import {Draft} from "./connection/drafts.js" */
/** @import {Desk} from "./menus.js" */
import { actions, choice, confirm, openDialog } from "./dialog.js";
import { button, element } from "./dom.js";
import { phrase } from "./words.js";

/**
 * It asks first if that would drop a game.
 * @param {Desk} desk
 * @param {Draft<"new" | "accept" | "pastdaily" | "playon">} frame
 * @returns {Promise<boolean>} Whether it started at once.
 */
export async function startGame(desk, frame) {
  const { refusal } = await desk.request(frame);
  if (refusal?.reason === "would_drop_game") {
    confirm(phrase("start"), refusal.text, () => desk.request({ ...frame, drop: true }));
  }
  return !refusal;
}

/** @param {Desk} desk */
export function showFriends(desk) {
  const code = Object.assign(element("input"), { maxLength: 200, autocapitalize: "off" });
  const accept = () => startGame(desk, { type: "accept", code: code.value });
  openDialog(
    phrase("friends"),
    element(
      "div",
      "list",
      desk.table().allowed.includes("share") && choice(phrase("challenge"), () => share(desk)),
      choice(phrase("duel"), () => passOn(desk, phrase("duel"), { type: "duel" })),
    ),
    element("label", "field", phrase("pasteChallenge"), code),
    actions(choice(phrase("accept"), accept)),
  );
}

/** @param {Desk} desk */
export function share(desk) {
  const { game, revision, isCasual } = desk.table();
  return passOn(desk, phrase(isCasual ? "challenge" : "share"), { type: "share", game, revision });
}

/**
 * The text is shown as well, because a chat app's frame may not allow the clipboard.
 * @param {Desk} desk
 * @param {string} title
 * @param {Draft<"share" | "duel">} frame
 */
async function passOn(desk, title, frame) {
  const answer = await desk.request(frame);
  const text = answer.share;
  const duel = "duel" in answer && answer.duel;
  if (!text) return;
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
  const play = () => desk.request({ type: "accept", code: `duel_${duel}` });
  openDialog(title, line, actions(copy, duel && choice(phrase("playThisDeal"), play)));
}

/**
 * @param {Desk} desk
 * @param {string} group
 */
export async function showCalendar(desk, group, weeksBack = 0) {
  const { calendar } = await desk.request({ type: "calendar", group, weeks_back: weeksBack });
  if (!calendar) return;
  const days = calendar.days.map(([day, text]) =>
    choice(text, () => startGame(desk, { type: "pastdaily", day, group })),
  );
  openDialog(
    phrase("pastDays"),
    element("p", "note", phrase("pastDaysNote")),
    element("div", "list", ...days),
    actions(
      calendar.hasEarlier && button("‹", () => showCalendar(desk, group, weeksBack + 1)),
      weeksBack > 0 && button("›", () => showCalendar(desk, group, weeksBack - 1)),
    ),
  );
}
