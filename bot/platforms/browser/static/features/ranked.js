// The standings of a tournament or a daily.

/** @import {Standings} from "../connection/frames.js" */
/** @import {Page} from "../page.js" */
import { button, element, nonEmpty } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { buttonRow, openDialog } from "../dialogs/dialog.js";

const STANDINGS_PAUSE = 3000;

/**
 * Shows one page of the standings, and keeps it up to date for as long as it is open.
 * @param {Page} page
 */
export async function showStandings(page, number = 1) {
  const { game } = page.table;
  const body = openDialog(phrase("standings"));
  let drawn = "";
  while (body.isConnected && body.closest("dialog[open]")) {
    // Straight to the socket, so that a refresh leaves any other request's "Thinking…" alone.
    const answer = await page.socket.request({ type: "standings", game, page: number });
    const { standings } = answer;
    if (!standings) page.show(answer);
    if (standings && JSON.stringify(standings) !== drawn) {
      drawn = JSON.stringify(standings);
      body.replaceChildren(...drawStandings(page, standings));
    }
    await new Promise((resolve) => setTimeout(resolve, STANDINGS_PAUSE));
  }
}

/**
 * @param {Page} page
 * @param {Standings} standings
 */
function drawStandings(page, { title, status, conditions, rows, page: number, pages }) {
  const lines = rows.map(({ place, name, result, rating, isOwn }) => {
    const details = [element("small", "", result), rating && element("small", "", rating)];
    const entrant = element("td", "", element("bdi", "", name), ...details);
    return element("tr", isOwn ? "own" : "", element("td", "place", String(place)), entrant);
  });
  return nonEmpty([
    element("h3", "", title),
    element("p", "note", `${status} ${conditions}`),
    element("table", "standings", ...lines),
    pages > 1 &&
      buttonRow(
        number > 1 && button(`‹ ${number - 1}`, () => showStandings(page, number - 1)),
        number < pages && button(`${number + 1} ›`, () => showStandings(page, number + 1)),
      ),
  ]);
}
