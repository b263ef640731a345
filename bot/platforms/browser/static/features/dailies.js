// Today's dailies, and the calendar of past ones.

/** @import {DailyRow} from "../connection/frames.js" */
/** @import {Page} from "../page.js" */
import { button, element } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { buttonRow, closingButton, openDialog } from "../dialogs/dialog.js";
import { startGame } from "./casual.js";

/**
 * The buttons for the list of games: each daily not yet begun, and each group's past days.
 * @param {Page} page
 * @param {DailyRow[]} dailies
 */
export function dailyButtons(page, dailies) {
  const todays = dailies
    .filter(({ hasBegun }) => !hasBegun)
    .map(({ group, title, game }) => {
      const name = element("bdi", "", title);
      const label = element("span", "", `${phrase("daily")} · `, name, element("small", "", game));
      return closingButton(label, () => page.request({ type: "daily", group }, { isSlow: true }));
    });
  const calendars = dailies.map(({ group, title }) => {
    const label = element("span", "", `${phrase("pastDays")} · `, element("bdi", "", title));
    return closingButton(label, () => showCalendar(page, group));
  });
  return { todays, calendars };
}

/**
 * @param {Page} page
 * @param {string} group
 */
async function showCalendar(page, group, weeksBack = 0) {
  const { calendar } = await page.request({ type: "calendar", group, weeks_back: weeksBack });
  if (!calendar) return;
  const days = calendar.days.map(([day, text]) =>
    closingButton(text, () => startGame(page, { type: "pastdaily", day, group }, { isSlow: true })),
  );
  openDialog(
    phrase("pastDays"),
    element("p", "note", phrase("pastDaysNote")),
    element("div", "list", ...days),
    buttonRow(
      calendar.hasEarlier && button("‹", () => showCalendar(page, group, weeksBack + 1)),
      weeksBack > 0 && button("›", () => showCalendar(page, group, weeksBack - 1)),
    ),
  );
}
