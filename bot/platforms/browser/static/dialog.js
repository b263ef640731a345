// The one dialog, and the parts that go into it.

/** @import {Child} from "./dom.js" */
import { button, byId, element, present } from "./dom.js";
import { offerBack } from "./telegram.js";
import { phrase } from "./words.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

dialog.addEventListener("click", (event) => {
  if (event.target === dialog) closeDialog();
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  offerBack(null);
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
  offerBack(closeDialog);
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
export function choice(label, action, className = "") {
  const closeAndAct = () => {
    closeDialog();
    action();
  };
  return button(label, closeAndAct, className);
}

/** @param {Child[]} buttons */
export function actions(...buttons) {
  return element("div", "actions", ...present(buttons));
}

/**
 * @param {string} title
 * @param {string} question
 * @param {() => unknown} action
 */
export function confirm(title, question, action) {
  const answers = actions(
    choice(phrase("cancel"), () => {}),
    choice(title, action, "primary"),
  );
  openDialog(title, element("p", "", question), answers);
}

/**
 * One of several, as radio buttons.
 * @template T
 * @param {string} legend
 * @param {[T, string][]} choices Each a value and its label.
 * @param {unknown} chosen
 * @param {(value: T) => unknown} onChoose
 */
export function options(legend, choices, chosen, onChoose) {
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
