// What arrives unasked: a lobby, a contest's time and leaders, and offers of other games.

/** @import {Contest, ContestNews, Offer} from "../connection/frames.js" */
/** @import {Feature, Page} from "../page.js" */
import { button, byId, element, nonEmpty } from "../common/dom.js";
import { feedback } from "../common/feedback.js";
import { durationText, now, tick } from "../common/time.js";
import { phrase } from "../common/words.js";
import { buttonRow, closeDialog, closingButton, openDialog } from "../dialogs/dialog.js";
import { notice } from "../dialogs/messages.js";
import { refreshStandings, showStandings } from "./ranked.js";

const RACERS_SHOWN = 4;

/** @type {Omit<ContestNews, "type">} */
let news = {};
/** The id of the lobby to show as soon as there is news of it. */
let awaited = "";
/** @type {{id: string, body: HTMLElement} | null} */
let lobbyShown = null;
/** @type {Map<string, HTMLElement>} By the id of what each offers. */
const offers = new Map();
let drawn = "";

/** @type {Feature} */
export const live = {
  onFrame(page, frame) {
    if (frame.type === "offer") offer(page, frame);
    if (frame.type !== "contests" && frame.type !== "welcome") return;
    news = frame.type === "contests" ? frame : {};
    if (frame.type === "welcome") return;
    drawStrip(page);
    refreshStandings();
    const isOpen = lobbyShown?.body.isConnected;
    if (news.lobby && (isOpen || news.lobby.id === awaited)) showLobby(page, news.lobby);
    else if (isOpen) closeDialog();
  },

  onAnswer(page, { awaits }) {
    if (awaits) awaited = awaits;
    if (awaits && news.lobby?.id === awaits) showLobby(page, news.lobby);
    return false;
  },

  onNewPosition(page) {
    offers.get(page.table.game)?.remove();
    drawStrip(page);
  },
};

/**
 * Only someone who is looking at a lobby is taken to its game. Anyone else is asked.
 * @param {Page} page
 * @param {Offer} offered
 */
function offer(page, { text, action, target }) {
  const take = () => {
    if (action === "rematch") page.request({ type: "duel", rivalry: target }, { isSlow: true });
    else if (action === "open") page.request({ type: "open", game: target });
    else page.request({ type: "join", contest: target });
  };
  feedback("news");
  offers.get(target)?.remove();
  if (lobbyShown?.body.isConnected && lobbyShown.id === target) {
    closeDialog();
    page.request({ type: "join", contest: target });
  } else if (target !== page.table.game) {
    const label = phrase(action === "join" ? "play" : action);
    offers.set(target, notice(text, [{ label, action: take }]));
  }
}

/**
 * @param {Page} page
 * @param {Contest} lobby
 */
function showLobby(page, lobby) {
  const { id, title, entrants, count, isRace } = lobby;
  const isReady = entrants.some((entrant) => entrant.isOwn && entrant.isReady);
  const names = entrants.map(({ name, isReady, isOwn }) => {
    const cells = [
      element("td", "", element("bdi", "", name)),
      element("td", "", isReady && `✓ ${phrase("ready")}`),
    ];
    return element("tr", isOwn ? "own" : "", ...cells);
  });
  const parts = nonEmpty([
    element("h3", "", title),
    countdown(element("p", "countdown"), "startsIn", lobby),
    element("table", "items", ...names),
    count > entrants.length && element("p", "note", `+${count - entrants.length}`),
    buttonRow(
      closingButton(phrase("leave"), () => page.request({ type: "leave" })),
      isRace &&
        !isReady &&
        button(phrase("ready"), () => page.request({ type: "ready", contest: id }), "primary"),
    ),
  ]);
  awaited = "";
  lobbyShown = { id, body: openDialog(phrase("lobby"), ...parts) };
  if (isReady || !isRace)
    /** @type {HTMLElement} */ (byId("dialog").querySelector(".close")).focus();
}

/** @param {Page} page */
function drawStrip(page) {
  const { lobby } = news;
  const playing = news.playing?.id === page.table.game && news.playing.until ? news.playing : null;
  const wanted = JSON.stringify([lobby, playing, phrase("lobby")]);
  if (wanted === drawn) return;
  drawn = wanted;
  const rows = nonEmpty([
    lobby &&
      row(lobby, "startsIn", `${phrase("lobby")} · ${lobby.title}`, () => showLobby(page, lobby)),
    playing && rowOfGame(page, playing),
  ]);
  if (byId("contest").contains(document.activeElement)) byId("table").focus();
  byId("contest").replaceChildren(...rows);
  byId("contest").hidden = rows.length === 0;
}

/**
 * @param {Page} page
 * @param {Contest} contest
 */
function rowOfGame(page, contest) {
  const { entrants, count, rival } = contest;
  const own = entrants.find((entrant) => entrant.isOwn);
  const place = own ? phrase("placeOf", { place: own.place, count }) : "";
  const text = rival ? phrase("against", { name: rival }) : place;
  const others = entrants
    .filter((one) => (rival ? one.name === rival : !one.isOwn))
    .slice(0, RACERS_SHOWN - 1);
  const racers = entrants
    .filter((one) => one.isOwn || others.includes(one))
    .map(({ name, share, isOwn }) => {
      const made = element("bdi", isOwn ? "mine" : "", name);
      made.style.setProperty("--share", `${100 * share}%`);
      return made;
    });
  const made = row(contest, "endsIn", text, () => showStandings(page));
  made.append(element("span", "racers", ...racers));
  return made;
}

/**
 * @param {Contest} contest
 * @param {string} timePhrase
 * @param {string} text
 * @param {() => unknown} action
 */
function row(contest, timePhrase, text, action) {
  const made = button(element("span", "", text), action);
  made.append(countdown(element("span"), timePhrase, contest));
  return made;
}

/**
 * @param {HTMLElement} node
 * @param {string} key
 * @param {Contest} contest
 */
function countdown(node, key, { until }) {
  return tick(node, () => phrase(key, { time: durationText((until ?? 0) - now()) }));
}
