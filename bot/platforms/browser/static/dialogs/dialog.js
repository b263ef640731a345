// The one dialog, and the parts that go into it.

/** @import {Child} from "../common/dom.js" */
import { button, byId, element, nonEmpty } from "../common/dom.js";
import { setBackButton } from "../common/telegram.js";
import { phrase } from "../common/words.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

dialog.addEventListener("click", (event) => {
  if (event.target === dialog) closeDialog();
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  setBackButton(null);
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
  const close = button("×", closeDialog, "close");
  close.ariaLabel = phrase("close");
  const body = element("div", "body", ...children);
  dialog.replaceChildren(element("header", "", heading, close), body);
  if (!dialog.open) dialog.showModal();
  const first = body.querySelector("button.primary") ?? body.querySelector("button") ?? close;
  /** @type {HTMLElement} */ (first).focus();
  setBackButton(closeDialog);
  return body;
}

export function closeDialog() {
  dialog.close();
  dialog.replaceChildren();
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
export function confirm(title, question, action) {
  const answers = buttonRow(
    closingButton(phrase("cancel"), () => {}),
    closingButton(title, action, "primary"),
  );
  openDialog(title, element("p", "", question), answers);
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
