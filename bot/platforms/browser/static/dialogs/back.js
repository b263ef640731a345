// The phone's Back button and Telegram's. They leave the page only when nothing is open on it.

import { setBackButton } from "../common/telegram.js";

/** In a frame, the history is that of the chat app. */
const hasOwnHistory = window === top;

/** @type {(() => void) | null} */
let goBack = null;

/** @param {(() => void) | null} action What Back does from now on. */
export function onBack(action) {
  goBack = action;
  setBackButton(action);
  if (action && hasOwnHistory && !history.state?.isSpare) history.pushState({ isSpare: true }, "");
}

addEventListener("popstate", () => {
  if (history.state?.isSpare || location.hash.startsWith("#key=")) return;
  if (!goBack) return history.back(); // The spare entry was that of a dialog which has closed.
  goBack();
  onBack(goBack);
});
