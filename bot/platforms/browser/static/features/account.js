// The player's statistics and settings.

/** @import {Progress, SettingsRequest} from "../connection/frames.js" */
/** @import {Switch} from "../common/storage.js" */
/** @import {Feature, Page} from "../page.js" */
import { button, byId, element, svgNode } from "../common/dom.js";
import { isOn, setSwitch, store } from "../common/storage.js";
import { settings } from "../common/theme.js";
import { dateText, phrase, words } from "../common/words.js";
import { buttonRow, closingButton, confirm, openDialog, radioGroup } from "../dialogs/dialog.js";

/** The edges of the chart's area, in the units of its SVG. */
const [LEFT, TOP, RIGHT, FLOOR] = [42, 10, 310, 130];

/** @type {HTMLElement | undefined} */
let settingsBody;

/** @type {Feature} */
export const account = {
  onFrame(page, frame) {
    if (frame.type === "settings" && settingsBody?.isConnected) showSettings(page);
    if (frame.type !== "bye" || frame.why !== "erased") return;
    page.unsent.erase();
    store("localStorage", "session", null);
    for (const name of ["session", "start"]) store("sessionStorage", name, null);
    const parts = [
      "status",
      "company",
      "contest",
      "chance",
      "table",
      "toolbar",
      "notices",
      "toast",
      "speech",
    ];
    for (const id of parts) byId(id).replaceChildren();
  },
};

/** @param {Page} page */
export async function showStatistics(page) {
  const { statistics } = await page.request({ type: "statistics" });
  if (!statistics) return;
  const tallies = statistics.tallies.flatMap(([title, ...lines]) => [
    element("h3", "", title),
    ...lines.map((line) => element("p", "", line)),
  ]);
  const { progress, habit } = statistics;
  const practise = () => page.request({ type: "puzzle", is_own: true });
  const body = openDialog(
    phrase("statistics"),
    ...(progress ? drawProgress(progress) : []),
    habit && element("p", "", habit),
    habit && buttonRow(closingButton(phrase("practise"), practise, "primary")),
    ...(tallies.length > 0 ? tallies : [element("p", "", phrase("noGamesYet"))]),
    statistics.puzzles && element("h3", "", statistics.puzzles),
    element("h3", "", statistics.daily),
  );
  body.classList.add("statistics");
  body.scrollTop = 0;
}

/** @param {Progress} progress */
function drawProgress({ title, inWords, note, wins, accuracy, names, span }) {
  /** @param {number} share */
  const y = (share) => FLOOR - (FLOOR - TOP) * share;
  /** @type {(text: string, x: number, y: number) => SVGElement} */
  const label = (text, x, y) => svgNode("text", { x, y }, new Text(text));
  const pitch = (RIGHT - LEFT) / Math.max(1, wins.length - 1);
  const lines = Object.entries({ wins, accuracy }).flatMap(([name, shares]) => {
    const points = shares.flatMap((share, at) =>
      share === null ? [] : `${RIGHT - (shares.length - 1 - at) * pitch} ${y(share)}`,
    );
    if (points.length === 0) return [];
    return [
      svgNode("path", { class: name, d: `M${points.join("L")}` }),
      svgNode("path", { class: `${name} points`, d: points.map((at) => `M${at}h0.01`).join("") }),
    ];
  });
  const levels = [0, 0.5, 1];
  const chart = svgNode(
    "svg",
    { viewBox: "0 0 320 154", role: "img", "aria-label": inWords },
    svgNode("path", {
      class: "grid",
      d: levels.map((at) => `M${LEFT} ${y(at)}H${RIGHT}`).join(""),
    }),
    ...levels.map((level) => label(`${100 * level}%`, 16, y(level) + 4)),
    label(wins.length > 1 ? dateText(span[0]) : "", LEFT + 20, FLOOR + 19),
    label(dateText(span[1]), RIGHT - 28, FLOOR + 19),
    ...lines,
  );
  const legend = [element("span", "wins", names[0]), element("span", "accuracy", names[1])];
  return [
    element("h3", "", title),
    element("figure", "curve", chart, ...legend),
    element("p", "note", note),
  ];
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
  /** @type {Switch[]} */
  const ofThisDevice = ["clock", "sounds", "haptics"];
  const forget = () => page.request({ type: "forget" });
  const askToForget = () =>
    confirm(phrase("forget"), phrase("forgetWarning"), forget, { isAboutGame: false });
  const body = openDialog(
    phrase("settings"),
    radioGroup(phrase("theme"), words.themes, settings.theme, (theme) => set({ theme })),
    radioGroup(phrase("deck"), decks, settings.fourColours, (four) => set({ four_colours: four })),
    ...ofThisDevice.map((name) =>
      radioGroup(phrase(name), switches, isOn(name), (value) => {
        setSwitch(name, value);
        page.screen.draw();
      }),
    ),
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
    element("div", "list", button(phrase("forget"), askToForget)),
  );
  settingsBody = body;
  /** @type {HTMLElement} */ (body.querySelector("input:checked")).focus();
}
