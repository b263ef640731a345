// The ratings and the season of the player's groups, and the world's.

/** @import {LeaderboardRequest} from "../connection/frames.js" */
/** @import {Page} from "../page.js" */
import { element } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { openDialog, pageButtons, radioGroup } from "../dialogs/dialog.js";

/**
 * @param {Page} page
 * @param {Omit<LeaderboardRequest, "type" | "id">} wanted
 */
export async function showLeaderboard(page, wanted = {}) {
  const { leaderboard } = await page.request({ type: "leaderboard", ...wanted });
  if (!leaderboard) return;
  const { group = "", period = "week" } = wanted;
  /** @type {[typeof period, string][]} */
  const periods = [
    ["week", phrase("thisWeek")],
    ["all", phrase("allTime")],
    ["season", phrase("season")],
  ];
  const lines = leaderboard.rows.map(({ place, name, points, isOwn }) => {
    const cells = [
      element("td", "place", String(place)),
      element("td", "", element("bdi", "", name)),
    ];
    return element("tr", isOwn ? "own" : "", ...cells, element("td", "place", String(points)));
  });
  openDialog(
    phrase("leaderboard"),
    leaderboard.groups.length > 1 &&
      radioGroup(phrase("whichGroup"), leaderboard.groups, group, (group) =>
        showLeaderboard(page, { group, period }),
      ),
    radioGroup(phrase("whichTable"), periods, period, (period) =>
      showLeaderboard(page, { group, period }),
    ),
    lines.length > 0
      ? element("table", "standings", ...lines)
      : element("p", "", phrase("noRatings")),
    pageButtons(leaderboard, (number) => showLeaderboard(page, { group, period, page: number })),
  );
}
