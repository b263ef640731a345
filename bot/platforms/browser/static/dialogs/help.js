// How to play, and the keys.

import { element } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { COLUMN_KEYS } from "../table/keys.js";
import { openDialog } from "./dialog.js";

export function showHelp() {
  const keys = [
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
  const rows = keys.map(([key, name]) =>
    element("tr", "", element("th", "", key), element("td", "", phrase(name))),
  );
  openDialog(
    phrase("help"),
    element("p", "", phrase("helpRules")),
    element("p", "", phrase("firstMove")),
    element("h3", "", phrase("keys")),
    element("table", "keys", ...rows),
  );
}
