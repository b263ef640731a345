// The list of the player's games, and starring or exporting the one that is showing.

/** @import {GameRow, GamesRequest} from "../connection/frames.js" */
/** @import {Page} from "../page.js" */
import { button, element } from "../common/dom.js";
import { dateText, phrase } from "../common/words.js";
import { closingButton, openDialog, pageButtons, radioGroup, twoLines } from "../dialogs/dialog.js";
import { useHiddenCards } from "./analysis.js";
import { showLineToCopy } from "./duels.js";

/** @typedef {Omit<GamesRequest, "type" | "id">} Wanted */

/**
 * Lists the games that are on, and then the earlier games.
 * @param {Page} page
 * @param {Wanted} wanted
 */
export async function showGames(page, wanted = {}) {
  const isFirst = !wanted.only && !wanted.variant && (wanted.page ?? 1) === 1;
  const { games } = await page.request({ type: "games", ...wanted });
  if (!games) return;
  /** @param {boolean} isOn */
  const rows = (isOn) =>
    games.rows.filter((row) => (row.state === "on") === isOn).map((row) => rowButton(page, row));
  const earlier = rows(false);
  const body = openDialog(
    phrase("games"),
    !isFirst && filters(page, wanted, games.variants),
    element("div", "list", ...rows(true)),
    isFirst && earlier.length > 0 && filters(page, wanted, games.variants),
    element("div", "list earlier", ...earlier),
    games.rows.length === 0 && element("p", "", phrase("noSuchGames")),
    pageButtons(games, (number) => showGames(page, { ...wanted, page: number })),
  );
  body.scrollTop = 0;
}

/** @param {Page} page */
export function toggleStar(page) {
  page.ask({ type: "star", is_starred: !page.table.isStarred });
}

/** @param {Page} page */
export function exportGame(page) {
  useHiddenCards(page, phrase("export"), async () => {
    const { game, revision, variant } = page.table;
    const { file } = await page.request({ type: "export", game, revision });
    if (!file) return;
    const save = () => {
      const href = `data:application/json,${encodeURIComponent(file)}`;
      Object.assign(element("a"), { href, download: `${variant}.json` }).click();
    };
    showLineToCopy(phrase("export"), file, button(phrase("download"), save));
  });
}

/**
 * @param {Page} page
 * @param {GameRow} row
 */
export function rowButton(page, { game, title, result, at, state }) {
  const label = twoLines(title, `${dateText(at)} · ${result}`);
  const open = () => page.request({ type: "open", game });
  return closingButton(label, open, game === page.table.game ? `current ${state}` : state);
}

/**
 * @param {Page} page
 * @param {Wanted} wanted
 * @param {[string, string][]} variants
 */
function filters(page, { only = "", variant = "" }, variants) {
  /** @type {[Wanted["only"], string][]} */
  const kinds = [
    ["", phrase("all")],
    ["wins", phrase("wins")],
    ["contests", phrase("contests")],
    ["starred", "★"],
  ];
  /** @type {[string, string][]} */
  const named = [["", phrase("all")], ...variants];
  const made = element(
    "div",
    "filters",
    radioGroup(phrase("whichGames"), kinds, only, (only) => showGames(page, { only, variant })),
    variants.length > 1 &&
      radioGroup(phrase("variant"), named, variant, (variant) =>
        showGames(page, { only, variant }),
      ),
  );
  made.querySelectorAll("input")[kinds.length - 1].ariaLabel = phrase("starred");
  return made;
}
