// Watching a rival, and a player's say over who watches their own game.

/** @import {WatchersRequest} from "../connection/frames.js" */
/** @import {Feature, Page} from "../page.js" */
import { button, element } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { buttonRow, closingButton, confirm, openDialog } from "../dialogs/dialog.js";
import { toast } from "../dialogs/messages.js";
import { showLineToCopy } from "./duels.js";

let wasWatching = false;

/** @type {Feature} */
export const watching = {
  onNewPosition({ table }) {
    if (wasWatching && !table.isWatched) toast(phrase("stoppedWatching"));
    wasWatching = Boolean(table.isWatched);
  },

  onAnswer: (_page, { refusal }) => refusal?.reason === "would_end_attempt",
};

/**
 * @param {Page} page
 * @param {WatchersRequest["change"]} change
 */
export async function showWatching(page, change = "") {
  const { watching } = await page.request({ type: "watchers", change });
  if (!watching) return;
  const { games, audience, isOpen, link } = watching;
  if (change === "link") return showLineToCopy(phrase("watch"), link);
  openDialog(
    phrase("watch"),
    games.length > 0 && element("p", "", phrase("whoseGame")),
    element(
      "div",
      "list",
      ...games.map(([id, name]) => closingButton(name, () => watch(page, id))),
    ),
    audience && element("p", "", audience),
    audience &&
      buttonRow(
        button(phrase("watchLink"), () => showWatching(page, "link")),
        isOpen && button(phrase("closeWatching"), () => showWatching(page, "close")),
      ),
  );
}

/**
 * @param {Page} page
 * @param {string} game With none, they stop watching.
 */
export async function watch(page, game = "", isSure = false) {
  const { refusal } = await page.request({ type: "watch", game, is_sure: isSure });
  if (refusal?.reason === "would_end_attempt") {
    confirm(phrase("watch"), refusal.text, () => watch(page, game, true));
  }
}
