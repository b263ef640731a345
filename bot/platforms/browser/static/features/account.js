// The player's statistics and settings.

/** @import {SettingsRequest} from "../connection/frames.js" */
/** @import {Page} from "../page.js" */
import { element } from "../common/dom.js";
import { settings } from "../common/theme.js";
import { phrase, words } from "../common/words.js";
import { openDialog, radioGroup } from "../dialogs/dialog.js";

/** @param {Page} page */
export async function showStatistics(page) {
  const { statistics } = await page.request({ type: "statistics" });
  if (!statistics) return;
  const tallies = statistics.tallies.flatMap(([title, ...lines]) => [
    element("h3", "", title),
    ...lines.map((line) => element("p", "", line)),
  ]);
  const bars = statistics.recent.map(({ runs, of, moves }) => {
    const bar = element("i", runs === of ? "won" : "");
    bar.style.height = `${2 + (58 * runs) / of}px`;
    const above = element("small", "", `${runs}/${of}`);
    return element("div", "", above, bar, element("small", "", String(moves)));
  });
  openDialog(
    phrase("statistics"),
    ...(tallies.length > 0 ? tallies : [element("p", "", phrase("noGamesYet"))]),
    statistics.puzzles && element("h3", "", statistics.puzzles),
    element("h3", "", statistics.daily),
    bars.length > 0 && element("p", "note", phrase("recent")),
    bars.length > 0 && element("div", "chart", ...bars),
  );
}

/** @param {Page} page */
export function showSettings(page) {
  /** @param {Omit<SettingsRequest, "type" | "id">} change */
  const set = (change) => page.request({ type: "settings", ...change });
  /** @param {string} language */
  const setLanguage = async (language) => {
    await set({ language });
    if (!body.isConnected) return;
    showSettings(page);
    /** @type {HTMLElement | null} */ (
      document.querySelector("fieldset:last-of-type input:checked")
    )?.focus();
  };
  /** @type {[boolean, string][]} */
  const decks = [
    [true, phrase("fourColours")],
    [false, phrase("twoColours")],
  ];
  /** @type {[boolean, string][]} */
  const switches = [
    [true, phrase("yes")],
    [false, phrase("no")],
  ];
  const hours = new Set(["", "12:00", "19:00", "21:00", settings.reminder]);
  /** @type {[string, string][]} */
  const reminders = [...hours].map((hour) => [hour, hour || phrase("remindersOff")]);
  const body = openDialog(
    phrase("settings"),
    radioGroup(phrase("theme"), words.themes, settings.theme, (theme) => set({ theme })),
    radioGroup(phrase("deck"), decks, settings.fourColours, (four) => set({ four_colours: four })),
    radioGroup(phrase("chanceBar"), switches, settings.showsChance, (isOn) =>
      set({ shows_chance: isOn }),
    ),
    radioGroup(phrase("showsName"), switches, settings.showsName, (isOn) =>
      set({ shows_name: isOn }),
    ),
    radioGroup(phrase("reminders"), reminders, settings.reminder, (reminder) =>
      set({ reminder, zone: Intl.DateTimeFormat().resolvedOptions().timeZone }),
    ),
    radioGroup(phrase("language"), words.languages, settings.language, setLanguage),
    element("p", "note", phrase("machineTranslated")),
  );
}
