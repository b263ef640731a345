// The standings of a tournament or a daily.

/** @import {Standings} from "../connection/frames.js" */
/** @import {Page} from "../page.js" */
import { element, nonEmpty } from "../common/dom.js";
import { withTime } from "../common/time.js";
import { phrase } from "../common/words.js";
import { openGameDialog, pageButtons } from "../dialogs/dialog.js";

/** Reads the standings again, if they are showing. */
export let refreshStandings = async () => {};

/** @param {Page} page */
export function showStandings(page, number = 1) {
  const { game } = page.table;
  const body = openGameDialog(phrase("standings"));
  let drawn = "";
  refreshStandings = async () => {
    if (!body.isConnected) return;
    // Straight to the socket, so that a refresh leaves any other request's "Thinking…" alone.
    const answer = await page.socket.request({ type: "standings", game, page: number });
    const { standings } = answer;
    if (!standings) page.show(answer);
    if (standings && JSON.stringify(standings) !== drawn) {
      drawn = JSON.stringify(standings);
      body.replaceChildren(...drawStandings(page, standings));
    }
  };
  refreshStandings();
}

/**
 * @param {Page} page
 * @param {Standings} standings
 */
function drawStandings(page, standings) {
  const { title, status, at, conditions, rows } = standings;
  const lines = rows.map(({ place, name, result, rating, isOwn }) => {
    const details = [element("small", "", result), rating && element("small", "", rating)];
    const entrant = element("td", "", element("bdi", "", name), ...details);
    return element("tr", isOwn ? "own" : "", element("td", "place", String(place)), entrant);
  });
  return nonEmpty([
    element("h3", "", title),
    element("p", "note", `${withTime(status, at)} ${conditions}`),
    element("table", "standings", ...lines),
    pageButtons(standings, (number) => showStandings(page, number)),
  ]);
}
