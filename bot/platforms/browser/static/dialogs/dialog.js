// The one dialog, and the parts that go into it.

/** @import {Child} from "../common/dom.js" */
import { button, byId, element, nonEmpty } from "../common/dom.js";
import { ignoreRepeats } from "../common/repeats.js";
import { phrase } from "../common/words.js";
import { onBack } from "./back.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/** @type {(() => unknown) | null} Shows the screen from which this one was reached. */
let goUp = null;
let wasPressedOutside = false;
let game = { id: "", name: "" };

// A selection that is dragged out of a field also ends in a click on the backdrop.
dialog.addEventListener("pointerdown", (event) => {
  wasPressedOutside = event.target === dialog;
});
dialog.addEventListener("click", (event) => {
  if (event.target === dialog && wasPressedOutside) closeDialog();
});
dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  goBack();
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  goUp = null;
  dialog.replaceChildren();
  if (document.querySelector("dialog[open]")) return;
  onBack(null);
  byId("table").focus();
});

/**
 * @param {string} title
 * @param {Child[]} children
 * @returns {HTMLElement} Its body, which is connected for as long as it shows.
 */
export function openDialog(title, ...children) {
  const heading = element("h2", "", title);
  heading.id = "dialog-title";
  const close = signButton("×", "close", closeDialog);
  const back = goUp && signButton("‹", "up", goBack);
  const body = element("div", "body", ...children);
  const isAnother = dialog.querySelector("h2")?.textContent !== title;
  dialog.replaceChildren(element("div", "header", back, heading, close), body);
  delete dialog.dataset.game;
  if (!dialog.open) dialog.showModal();
  const first = body.querySelector("button.primary") ?? body.querySelector("button") ?? close;
  if (!body.querySelector("button, input")) body.tabIndex = 0; // So that keys can scroll it.
  /** @type {HTMLElement} */ (first).focus();
  if (isAnother) ignoreRepeats();
  onBack(goBack);
  return body;
}

/**
 * Like `openDialog`, for one that is about the game that is showing and must not outlast it.
 * @param {string} title
 * @param {Child[]} children
 */
export function openGameDialog(title, ...children) {
  const body = openDialog(title, ...children);
  dialog.dataset.game = game.id;
  return body;
}

/**
 * @param {string} id Of the game that is showing.
 * @param {string} name What a confirmation calls it.
 */
export function dialogsAreAbout(id, name) {
  game = { id, name };
  if (dialog.open && (dialog.dataset.game ?? id) !== id) closeDialog();
}

export function closeDialog() {
  if (dialog.open) {
    ignoreRepeats();
    onBack(null);
  }
  goUp = null;
  dialog.close();
  dialog.replaceChildren();
}

/** @param {(() => unknown) | null} show Where Back leads from the dialogs that follow. */
export function comeBackTo(show) {
  goUp = show;
}

function goBack() {
  const show = goUp;
  goUp = null;
  if (show) show();
  else closeDialog();
}

/**
 * @param {string} sign
 * @param {string} name The key of its phrase.
 * @param {() => unknown} action
 */
export function signButton(sign, name, action) {
  const made = button(sign, action, `sign ${name}`);
  made.setAttribute("aria-label", phrase(name));
  return made;
}

/**
 * A button that closes the dialog and then acts.
 * @param {Child} label
 * @param {() => unknown} action
 */
export function closingButton(label, action, className = "") {
  const closeAndAct = () => {
    closeDialog();
    action();
  };
  return button(label, closeAndAct, className);
}

/** @param {Child[]} buttons */
export function buttonRow(...buttons) {
  return element("div", "actions", ...nonEmpty(buttons));
}

/**
 * @param {string} title
 * @param {string} question
 * @param {() => unknown} action
 */
export function confirm(title, question, action, { isAboutGame = true } = {}) {
  const keep = closingButton(phrase("cancel"), () => {});
  const answers = buttonRow(keep, closingButton(title, action, "primary"));
  const name = isAboutGame && element("p", "note", game.name);
  (isAboutGame ? openGameDialog : openDialog)(title, name, element("p", "", question), answers);
  keep.focus();
}

/**
 * A field with a place beside it for what is wrong with it.
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
export function field(label, input) {
  if (input instanceof HTMLInputElement) input.type = "text";
  const fault = element("p", "fault");
  fault.id = "fault";
  fault.setAttribute("role", "alert");
  input.setAttribute("aria-describedby", fault.id);
  return element("div", "", element("label", "field", label, input), fault);
}

/**
 * A form with one `field`, which Enter submits. It stays as it is until that succeeds.
 * @param {string} label Of its button.
 * @param {() => Promise<string | undefined>} submit Gives what is wrong, if anything.
 * @param {Child[]} children
 */
export function form(label, submit, ...children) {
  const send = element("button", "primary", label);
  const made = element("form", "", ...children, buttonRow(send));
  let isSending = false;
  made.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    const fault = await submit();
    isSending = false;
    if (!made.isConnected) return;
    if (!fault) return closeDialog();
    byId("fault").textContent = fault;
    const input = /** @type {HTMLElement} */ (made.querySelector("[aria-describedby]"));
    input.setAttribute("aria-invalid", "true");
    input.focus();
  });
  return made;
}

/**
 * A group of radio buttons, for choosing one of several values.
 * @template T
 * @param {string} legend
 * @param {[T, string][]} choices Each a value and its label.
 * @param {unknown} chosen
 * @param {(value: T) => unknown} onChoose
 */
export function radioGroup(legend, choices, chosen, onChoose) {
  const labels = choices.map(([value, text]) => {
    const input = Object.assign(element("input"), {
      type: "radio",
      name: legend,
      checked: value === chosen,
    });
    input.addEventListener("change", () => onChoose(value));
    return element("label", "", input, element("span", "", text));
  });
  return element("fieldset", "", element("legend", "", legend), element("div", "", ...labels));
}

/**
 * The buttons that turn the pages of a list, if it has several.
 * @param {{page: number, pages: number}} list
 * @param {(number: number) => unknown} turnTo
 */
export function pageButtons({ page, pages }, turnTo) {
  return (
    pages > 1 &&
    buttonRow(
      page > 1 && button(`‹ ${page - 1}`, () => turnTo(page - 1)),
      page < pages && button(`${page + 1} ›`, () => turnTo(page + 1)),
    )
  );
}

/**
 * A label of two lines, for a button in a list.
 * @param {string} title
 * @param {Child} detail
 */
export function twoLines(title, detail) {
  return element("span", "", element("bdi", "", title), detail && element("small", "", detail));
}
