// Short messages over the table: a toast, and a banner about trouble with the connection.

import { button, byId, element } from "../common/dom.js";

/** @typedef {{label: string, action: () => unknown, spoken?: string}} ToastButton */

let fadeTimer = 0;

/**
 * Shows a message that fades by itself. With buttons, it stays until the table changes.
 * @param {string} text
 * @param {ToastButton[]} buttons
 */
export function toast(text, buttons = [], stays = buttons.length > 0) {
  clearToast();
  const nodes = buttons.map(({ label, action, spoken }) => {
    const made = button(label, () => {
      clearToast();
      byId("table").focus();
      action();
    });
    made.ariaLabel = spoken ?? null;
    return made;
  });
  byId("toast").append(element("p", "", text), ...nodes);
  if (!stays) fadeTimer = setTimeout(clearToast, 2500 + 50 * text.length);
}

export function clearToast() {
  clearTimeout(fadeTimer);
  if (byId("toast").firstChild) byId("toast").replaceChildren();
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
  if (isFinal) /** @type {HTMLDialogElement} */ (byId("dialog")).close();
}
