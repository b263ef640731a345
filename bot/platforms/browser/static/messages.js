// Short messages over the table's foot: a toast, and the state of the link.

import { button, byId, element } from "./dom.js";

/** @typedef {[label: string, action: () => unknown, spoken?: string]} Offer */

let fadeTimer = 0;

/**
 * @param {string} text
 * @param {Offer[]} offers With any, it stays until the table changes.
 */
export function toast(text, offers = [], stays = offers.length > 0) {
  clearToast();
  const buttons = offers.map(([label, action, spoken]) => {
    const made = button(label, () => {
      clearToast();
      byId("table").focus();
      action();
    });
    made.ariaLabel = spoken ?? null;
    return made;
  });
  byId("toast").append(element("p", "", text), ...buttons);
  if (!stays) fadeTimer = setTimeout(clearToast, 2500 + 50 * text.length);
}

export function clearToast() {
  clearTimeout(fadeTimer);
  if (byId("toast").firstChild) byId("toast").replaceChildren();
}

/**
 * @param {string} trouble Empty if there is none.
 * @param {boolean} isFinal Nothing more can be played on this page.
 */
export function showLink(trouble, isFinal = false) {
  const banner = byId("link");
  if (banner.textContent !== trouble) banner.textContent = trouble;
  banner.hidden = !trouble;
  document.body.classList.toggle("ended", isFinal);
  for (const id of ["table", "toolbar"]) byId(id).inert = isFinal;
  if (isFinal) /** @type {HTMLDialogElement} */ (byId("dialog")).close();
}
