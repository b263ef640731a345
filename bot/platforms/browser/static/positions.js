// A game from elsewhere: pasting it, and saying which cards it shows.

/** @import {Desk} from "./menus.js" */
/** @import {Question} from "./connection/frames.js" */
import { actions, choice, closeDialog, openDialog } from "./dialog.js";
import { button, element } from "./dom.js";
import { phrase, words } from "./words.js";

/** In bytes as it is sent, which leaves room for the rest of a frame. */
const LONGEST = 8000;

/** @param {Desk} desk */
export function showPasteBox(desk) {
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
      : await desk.request({ type: "position", text: box.value });
    fault.textContent = answer.fault ?? answer.refusal?.text ?? "";
    if (fault.textContent) return;
    closeDialog();
    if (desk.table().allowed.includes("hint")) desk.ask({ type: "hint" });
  };
  openDialog(
    phrase("position"),
    element("label", "field", phrase("positionHelp"), box),
    element("label", "field", phrase("positionFile"), file),
    fault,
    actions(button(phrase("playThisDeal"), send, "primary")),
  );
  box.focus();
}

/**
 * @param {Desk} desk
 * @param {Question} question
 */
export function askForCard(desk, { text, isDeal, cards }) {
  /** @param {string} named */
  const name = (named) => desk.ask({ type: "name", cards: named });
  const suits = [...new Set(cards.map(([code]) => code[1]))];
  const rows = suits.map((suit) => {
    const buttons = cards
      .filter(([code]) => code[1] === suit)
      .map(([code, label]) =>
        Object.assign(
          choice(label, () => name(code), `of-${suit}`),
          { ariaLabel: words.cards[code] },
        ),
      );
    return element("div", "named-cards", ...buttons);
  });
  const row = Object.assign(element("input"), { maxLength: 200, autocapitalize: "characters" });
  const send = choice(phrase("deal"), () => name(row.value || "?"), "primary");
  row.addEventListener("keydown", (event) => {
    if (event.key === "Enter") send.click();
  });
  openDialog(
    text,
    ...rows,
    isDeal && element("label", "field", phrase("nameRow"), row),
    actions(
      choice(phrase("goBack"), () => name("")),
      isDeal && send,
    ),
  );
}
