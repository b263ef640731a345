// A game from elsewhere: pasting it, and saying which cards it shows.

/** @import {Question} from "../connection/frames.js" */
/** @import {Feature, Page} from "../page.js" */
import { element } from "../common/dom.js";
import { phrase, words } from "../common/words.js";
import {
  buttonRow,
  closingButton,
  field,
  form,
  openDialog,
  openGameDialog,
} from "../dialogs/dialog.js";
import { askForHint } from "./analysis.js";

/** The longest position, in bytes as it is sent. It leaves room for the rest of a frame. */
const LONGEST = 8000;

/** What was last in the paste box, until it starts a game. */
let pasted = "";
/** What was last typed for a question, until that is answered. */
let typed = "";

/** @type {Feature} */
export const positions = {
  onAnswer(page, answer, asked) {
    const { question } = page.table;
    if (question) {
      if (!answer.refusal) typed = "";
      if (answer.table || asked?.type === "name") askForCard(page, question, answer.refusal?.text);
      return asked?.type === "name";
    }
    if (asked?.type === "name" && asked.cards && !answer.refusal && page.allows("hint")) {
      // Someone who is playing elsewhere came for advice, so a hint follows each new card unasked.
      askForHint(page);
    }
    return false;
  },
};

/** @param {Page} page */
export function showPasteBox(page) {
  const box = Object.assign(element("textarea"), {
    value: pasted,
    rows: 11,
    wrap: "off",
    spellcheck: false,
    autocapitalize: "off",
    placeholder: "1: ? ? ? KS QH\n2: ? ? 6C 5H\n3: -",
  });
  box.addEventListener("input", () => {
    pasted = box.value;
  });
  const file = Object.assign(element("input"), { type: "file" });
  file.addEventListener("change", async () => {
    const chosen = file.files?.[0];
    if (chosen) box.value = await chosen.slice(0, 2 * LONGEST).text();
  });
  const send = async () => {
    const isTooLong = new Blob([JSON.stringify(box.value)]).size > LONGEST;
    const answer = isTooLong
      ? { fault: phrase("positionTooLong"), refusal: null }
      : await page.request({ type: "position", text: box.value }, { isQuiet: true });
    const fault = answer.fault ?? answer.refusal?.text;
    if (fault) return fault;
    pasted = "";
    if (page.allows("hint")) askForHint(page);
    return undefined;
  };
  const fields = [
    field(phrase("positionHelp"), box),
    element("label", "field", phrase("positionFile"), file),
  ];
  openDialog(phrase("position"), form(phrase("playThisDeal"), send, ...fields));
  box.focus();
}

/**
 * @param {Page} page
 * @param {Question} question
 * @param {string} fault What was wrong with the last answer.
 */
function askForCard(page, { text, isDeal, cards }, fault = "") {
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
  const input = Object.assign(element("input"), {
    value: typed,
    maxLength: 200,
    autocapitalize: "characters",
  });
  const send = async () => {
    typed = input.value;
    name(typed || "?");
    return undefined;
  };
  const body = openGameDialog(
    text,
    ...rows,
    form(phrase(isDeal ? "deal" : "next"), send, field(isDeal ? phrase("nameRow") : text, input)),
    buttonRow(closingButton(phrase("goBack"), () => name(""))),
  );
  /** @type {HTMLElement} */ (body.querySelector(".fault")).textContent = fault;
  // On a phone the field's keyboard would cover the cards to tap.
  if (fault || matchMedia("(any-pointer: fine)").matches) input.focus();
}
