// Today's dailies, and the calendar of past ones.

/** @import {DailiesAnswer} from "../connection/frames.js" */
/** @import {Page} from "../page.js" */
import { button, element } from "../common/dom.js";
import { phrase } from "../common/words.js";
import { buttonRow, closingButton, openDialog, twoLines } from "../dialogs/dialog.js";
import { startGame } from "./casual.js";

/**
 * The buttons for the home screen: each of today's dailies, and then the streak and past days.
 * @param {Page} page
 * @param {Partial<DailiesAnswer>} today
 * @param {(label: HTMLElement, show: () => unknown) => HTMLElement} leadingTo
 */
export function dailyButtons(page, { dailies = [], streak = 0, week = [] }, leadingTo) {
  const todays = dailies.map(({ group, title, game, hasBegun }) => {
    const label = twoLines(title, hasBegun ? game : `${game} · ${phrase("dailyWarning")}`);
    return closingButton(label, () => page.request({ type: "daily", group }, { isSlow: true }));
  });
  const days = element(
    "span",
    "week",
    ...week.map(([day, mark]) => element("i", mark, day.slice(8))),
  );
  days.setAttribute("aria-hidden", "true");
  const calendars = dailies.map(({ group, title }, at) => {
    const label = twoLines(
      `${phrase("pastDays")} · ${title}`,
      at === 0 && phrase("dailyStreak", { count: streak }),
    );
    if (at === 0) label.append(days);
    return leadingTo(label, () => showCalendar(page, group));
  });
  return [...todays, ...calendars];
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
