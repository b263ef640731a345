// The server's clock, and times in words.

import { words } from "./words.js";

let serverAhead = 0;

/** @param {number} now By the server's clock, in seconds since 1970. */
export function setClock(now) {
  serverAhead = now - performance.now() / 1000;
}

/** A phone's own clock may be wrong, so this goes by the server's. */
export function now() {
  return serverAhead + performance.now() / 1000;
}

/** @param {number} seconds Gives such as `4:07` or `12:04:07`. */
export function durationText(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const parts = hours ? [hours, minutes, whole % 60] : [minutes, whole % 60];
  return parts.map((part, at) => String(part).padStart(at ? 2 : 1, "0")).join(":");
}

/**
 * Puts a time, in the device's own zone, in place of `{time}`.
 * @param {string} text
 * @param {number} at
 */
export function withTime(text, at) {
  const language = words.language.replace("_", "-");
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = {
    weekday: "short",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "numeric",
  };
  return text.replace("{time}", new Date(1000 * at).toLocaleString(language, parts));
}

/** @type {Map<HTMLElement, () => string>} */
const ticking = new Map();

/**
 * Keeps an element's text up to date, for as long as it is on the page.
 * @param {HTMLElement} node
 * @param {() => string} text
 */
export function tick(node, text) {
  node.textContent = text();
  ticking.set(node, text);
  return node;
}

setInterval(() => {
  for (const [node, text] of ticking) {
    if (!node.isConnected) ticking.delete(node);
    else if (node.textContent !== text()) node.textContent = text();
  }
}, 500);
