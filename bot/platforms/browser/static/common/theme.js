// The theme: the player's choice, or else the chat app's, or else the device's.

/** @import {Settings} from "../connection/frames.js" */
import { forgetColours } from "../table/faces.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersContrast = matchMedia("(prefers-contrast: more)");

/** @type {Settings} */
export let settings = {
  language: "",
  theme: "",
  fourColours: true,
  showsChance: false,
  showsName: false,
  reminder: "",
};
/** @type {boolean | null} */
let isHostDark = null;

/** @param {Settings} next */
export function useSettings(next) {
  settings = next;
  applyTheme();
}

/** @param {unknown} colour Like `#17212b`. */
export function useHostBackground(colour) {
  const channels = /^#(\w\w)(\w\w)(\w\w)$/.exec(String(colour))?.slice(1);
  if (!channels) return;
  const [red, green, blue] = channels.map((pair) => Number.parseInt(pair, 16));
  isHostDark = 0.3 * red + 0.59 * green + 0.11 * blue < 128;
  applyTheme();
}

function applyTheme() {
  const byLight = (isHostDark ?? prefersDark.matches) ? "dark" : "light";
  const root = document.documentElement;
  root.dataset.theme = settings.theme || (prefersContrast.matches ? "contrast" : byLight);
  root.dataset.colours = settings.fourColours ? "four" : "two";
  forgetColours();
}

prefersDark.addEventListener("change", applyTheme);
applyTheme();
