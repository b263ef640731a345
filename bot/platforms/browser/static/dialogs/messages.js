// Short messages: a toast, notices that stay until they are dismissed, and trouble with the link.

import { button, byId, element } from "../common/dom.js";
import { ignoreRepeats } from "../common/repeats.js";
import { phrase } from "../common/words.js";

/** @typedef {{label: string, action: () => unknown, spoken?: string, staysPut?: boolean}} ToastButton */

const MOST_NOTICES = 2;

let fadeTimer = 0;

/**
 * Shows a message that fades by itself. With buttons, it stays until the table changes.
 * @param {string} text
 * @param {ToastButton[]} buttons One that `staysPut` is in the next toast too, and keeps the focus.
 */
export function toast(text, buttons = [], stays = buttons.length > 0) {
  const node = byId("toast");
  const focused = node.contains(document.activeElement) && document.activeElement?.textContent;
  clearTimeout(fadeTimer);
  node.replaceChildren(...partsOf(text, buttons, clearToast));
  if (focused) {
    const same = [...node.querySelectorAll("button")].find((one) => one.textContent === focused);
    (same ?? byId("table")).focus();
  }
  if (!stays) fadeTimer = setTimeout(clearToast, 2500 + 50 * text.length);
}

export function clearToast() {
  clearTimeout(fadeTimer);
  if (!byId("toast").firstChild) return;
  keepFocusFrom(byId("toast"));
  byId("toast").replaceChildren();
}

/**
 * Shows something that the player must not miss, until they dismiss it.
 * @param {string} text
 * @param {ToastButton[]} buttons
 */
export function notice(text, buttons = []) {
  const node = element("div", "message");
  const dismiss = () => {
    keepFocusFrom(node);
    node.remove();
  };
  node.append(...partsOf(text, buttons, dismiss));
  byId("notices").append(node);
  const offers = [...byId("notices").children].filter((one) => one.children.length > 2);
  if (offers.length > MOST_NOTICES) offers[0].remove();
  return node;
}

/**
 * @param {string} text
 * @param {ToastButton[]} buttons
 * @param {() => void} dismiss
 */
function partsOf(text, buttons, dismiss) {
  const close = { label: "×", spoken: phrase("close"), action() {}, staysPut: false };
  const nodes = [...buttons, close].map(({ label, action, spoken, staysPut }) => {
    const press = () => {
      if (!staysPut) {
        dismiss();
        ignoreRepeats();
      }
      action();
    };
    const made = button(label, press, label === "×" ? "dismiss" : "");
    if (spoken) made.setAttribute("aria-label", spoken);
    return made;
  });
  return [element("p", "", text), ...nodes];
}

/** @param {HTMLElement} leaving */
function keepFocusFrom(leaving) {
  if (leaving.contains(document.activeElement)) byId("table").focus();
}

/**
 * @param {string} trouble Empty if there is none.
 * @param {boolean} isFinal Whether nothing more can be played on this page.
 */
export function showTrouble(trouble, isFinal = false) {
  const banner = byId("link");
  if (banner.textContent !== trouble) banner.textContent = trouble;
  banner.hidden = !trouble;
  banner.classList.remove("unstarted");
  document.body.classList.toggle("ended", isFinal);
  for (const id of ["table", "toolbar"]) byId(id).inert = isFinal;
  if (!isFinal) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  if (isInstalled && !banner.querySelector("input")) banner.append(linkField());
}

/** An installed page has no address bar, and on an iPhone none of the browser's storage. */
function linkField() {
  const input = element("input");
  input.placeholder = input.ariaLabel = phrase("pasteLink");
  input.addEventListener("input", () => {
    location.hash = input.value.match(/#key=\S+/)?.[0] ?? "";
  });
  return input;
}
