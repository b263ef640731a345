// A game from elsewhere: pasting it, and saying which cards it shows.

/** @import {Question} from "../connection/frames.js" */
/** @import {Feature, Page} from "../page.js" */
import { button, element } from "../common/dom.js";
import { phrase, words } from "../common/words.js";
import { buttonRow, closeDialog, closingButton, openDialog } from "../dialogs/dialog.js";
import { askForHint } from "./analysis.js";

/** The longest position, in bytes as it is sent. It leaves room for the rest of a frame. */
const LONGEST = 8000;

/** @type {Feature} */
export const positions = {
  onAnswer(page, answer, asked) {
    const { question } = page.table;
    if (question) {
      if (answer.table || asked?.type === "name") askForCard(page, question);
    } else if (asked?.type === "name" && asked.cards && !answer.refusal && page.allows("hint")) {
      // Someone who is playing elsewhere came for advice, so a hint follows each new card unasked.
      askForHint(page);
    }
    return false;
  },
};

/** @param {Page} page */
export function showPasteBox(page) {
  const box = Object.assign(element("textarea"), {
    rows: 11,
    wrap: "off",
    spellcheck: false,
    autocapitalize: "off",
    placeholder: "1: ? ? ? KS QH\n2: ? ? 6C 5H\n3: -",
  });
  const fault = element("p", "fault");
  fault.role = "alert";
  const file = Object.assign(element("input"), { type: "file" });
  file.addEventListener("change", async () => {
    const chosen = file.files?.[0];
    if (chosen) box.value = await chosen.slice(0, 2 * LONGEST).text();
  });
  const send = async () => {
    const isTooLong = new Blob([JSON.stringify(box.value)]).size > LONGEST;
    const answer = isTooLong
      ? { fault: phrase("positionTooLong"), refusal: null }
      : await page.request({ type: "position", text: box.value });
    fault.textContent = answer.fault ?? answer.refusal?.text ?? "";
    if (fault.textContent) return;
    closeDialog();
    if (page.allows("hint")) askForHint(page);
  };
  openDialog(
    phrase("position"),
    element("label", "field", phrase("positionHelp"), box),
    element("label", "field", phrase("positionFile"), file),
    fault,
    buttonRow(button(phrase("playThisDeal"), send, "primary")),
  );
  box.focus();
}

/**
 * @param {Page} page
 * @param {Question} question
 */
function askForCard(page, { text, isDeal, cards }) {
  /** @param {string} named */
  const name = (named) => page.ask({ type: "name", cards: named });
  const suits = [...new Set(cards.map(([code]) => code[1]))];
  const rows = suits.map((suit) => {
    const buttons = cards
      .filter(([code]) => code[1] === suit)
      .map(([code, label]) =>
        Object.assign(
          closingButton(label, () => name(code), `of-${suit}`),
          { ariaLabel: words.cards[code] },
        ),
      );
    return element("div", "named-cards", ...buttons);
  });
  const row = Object.assign(element("input"), { maxLength: 200, autocapitalize: "characters" });
  const send = closingButton(phrase("deal"), () => name(row.value || "?"), "primary");
  row.addEventListener("keydown", (event) => {
    if (event.key === "Enter") send.click();
  });
  openDialog(
    text,
    ...rows,
    isDeal && element("label", "field", phrase("nameRow"), row),
    buttonRow(
      closingButton(phrase("goBack"), () => name("")),
      isDeal && send,
    ),
  );
}
