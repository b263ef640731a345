// How to play: the rules, and the keys.

/** @import {Page} from "../page.js" */
import { element } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { buttonRow, closingButton, openDialog } from "../dialogs/dialog.js";
import { COLUMN_KEYS } from "../table/keys.js";
import { teach } from "./tutorial.js";

const KEYS = [
  ["Space, D", "deal"],
  ["H", "hint"],
  ["U, Ctrl+Z", "undo"],
  ["R, Ctrl+Y", "redo"],
  ["← → ↑ ↓", "keyArrows"],
  ["Enter", "keyEnter"],
  [`1…9, ${[...COLUMN_KEYS.slice(9).toUpperCase()].join(", ")}`, "keyColumns"],
  ["C", "keyCollect"],
  ["F", "finish"],
  ["N", "newGame"],
  ["M", "menu"],
];

/**
 * Opens at once with the gist of the rules. The whole of them follows, unless the page is offline.
 * @param {Page} page
 */
export async function showHelp(page) {
  const rules = element("section", "", element("p", "", phrase("helpRules")));
  const rows = KEYS.map(([key, name]) =>
    element("tr", "", element("th", "", key), element("td", "", phrase(name))),
  );
  openDialog(
    phrase("help"),
    element("p", "", phrase("firstMove")),
    buttonRow(closingButton(phrase("teachMe"), () => teach(page), "primary")),
    rules,
    element("h3", "", phrase("keys")),
    element("table", "keys", ...rows),
  );
  const { sections = [] } = await page.socket.request({ type: "rules" });
  if (sections.length > 0) rules.replaceChildren();
  for (const [at, [heading, ...points]] of sections.map((text) => text.split("\n")).entries()) {
    if (at > 0) rules.append(element("h3", "", heading));
    rules.append(...points.map((point) => element("p", "", point)));
  }
}
