// The page's words. They come from the server, in the player's language.

/** @import {Setup, Words} from "../connection/frames.js" */
import { byId } from "./dom.js";

/** @type {Setup} */
export const setup = JSON.parse(byId("setup").textContent ?? "");

export let words = setup.words;

/** @param {Words} next */
export function useWords(next) {
  words = next;
  document.documentElement.lang = next.language.replace("_", "-");
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function phrase(key, values = {}) {
  return words.phrases[key].replace(/\{(\w+)\}/g, (_whole, name) => String(values[name]));
}

/** @param {number} at In seconds since 1970. */
export function dateText(at) {
  const date = new Date(1000 * at);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(words.language.replace("_", "-"), {
    year,
    month: "short",
    day: "numeric",
  });
}

/** @param {string} code Gives such as `10♠`. */
export function cardLabel([rank, suit]) {
  return (rank === "T" ? "10" : rank) + "♠♥♦♣"["SHDC".indexOf(suit)];
}
