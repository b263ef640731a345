// The second half of a double tap, or a repeated key, must not act on what the first has changed.

/** In milliseconds. */
export const DOUBLE_TAP = 350;

let ignoredUntil = 0;

/** Call this when a press has changed what lies under the finger, or what has the focus. */
export function ignoreRepeats() {
  ignoredUntil = Date.now() + DOUBLE_TAP;
}

/** @param {Event} event */
function stopIfRepeated(event) {
  const isKey = event instanceof KeyboardEvent;
  const isTyping = /** @type {Element} */ (event.target).matches?.("textarea, input[type=text]");
  if (isTyping || !event.isTrusted || (isKey && event.key !== "Enter" && event.key !== " ")) return;
  if (Date.now() < ignoredUntil || (isKey && event.repeat)) {
    event.stopImmediatePropagation();
    event.preventDefault();
  }
}

for (const type of ["pointerdown", "click", "keydown"])
  addEventListener(type, stopIfRepeated, true);
