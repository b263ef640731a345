// The page once it has a game. Features send their requests through it, and hear its events.

/** @import {AnyUpdate, Draft, GameDraft, RequestType} from "./connection/drafts.js" */
/** @import {Permit, Refusal, Table, Welcome} from "./connection/frames.js" */
/** @import {Cell, PendingAction} from "./connection/game.js" */
/** @import {Socket} from "./connection/socket.js" */
/** @import {Controls} from "./table/screen.js" */
import { byId } from "./common/dom.js";
import { store } from "./common/storage.js";
import { vibrate } from "./common/telegram.js";
import { useSettings } from "./common/theme.js";
import { phrase, useWords, words } from "./common/words.js";
import { Game, isSamePosition } from "./connection/game.js";
import { toast } from "./dialogs/messages.js";
import { Screen } from "./table/screen.js";
import { say, sayChanges } from "./table/speech.js";
import { viewOf } from "./table/view.js";

/**
 * @typedef {object} Feature The events that a feature may listen to.
 * @property {(page: Page, welcome: Welcome) => void} [onStart] The first table is showing.
 * @property {(page: Page) => void} [onRefresh] The table or the settings may have changed.
 * @property {(page: Page) => void} [onNewPosition] A move was saved, or another game was opened.
 * @property {(page: Page) => void} [onEnd] The game that is showing has just ended.
 * @property {(page: Page, answer: AnyUpdate, asked?: GameDraft) => boolean} [onAnswer] Returns true
 *   if it has shown the answer's text or refusal itself.
 */

export class Page {
  game;
  socket;
  screen;
  /** The id of the race whose start the player is waiting for, if any. */
  awaitedRace = "";
  /** What the page was opened with. */
  firstStart;
  #features;

  /**
   * @param {Socket} socket
   * @param {Welcome} welcome
   * @param {Feature[]} features
   * @param {(page: Page) => Controls} controlsFor
   */
  constructor(socket, welcome, features, controlsFor) {
    this.socket = socket;
    this.firstStart = socket.start;
    this.#features = features;
    this.game = new Game(welcome.table, socket, {
      onChange: (before) => this.#onChange(before),
      onAnswer: (answer, pending) => this.#onAnswer(answer, pending),
    });
    this.screen = new Screen(this.game, controlsFor(this));
    this.show(welcome);
    this.#onNewPosition();
    for (const feature of features) feature.onStart?.(this, welcome);
    this.game.resume();
  }

  get table() {
    return this.game.table;
  }

  /** @param {Permit} permit */
  allows(permit) {
    return this.table.allowed.includes(permit);
  }

  /**
   * Queues a request about the game that is showing, behind the moves that are not yet saved.
   * @param {GameDraft} draft
   * @param {{isSearch?: boolean, isSlow?: boolean}} options Later moves do not wait for the answer
   *   to a search. A slow request shows "Thinking…" until it is answered.
   */
  ask(draft, { isSearch = false, isSlow = false } = {}) {
    this.screen.clearAdvice();
    this.screen.preview = null;
    this.game.ask(draft, isSearch);
    if (isSlow) toast(phrase("thinking"), [], true);
  }

  /**
   * Sends a request at once, and shows its answer before returning it.
   * @template {RequestType} Type
   * @param {Draft<Type>} draft
   */
  async request(draft, { isSlow = false } = {}) {
    if (isSlow) toast(phrase("thinking"), [], true);
    const answer = await this.socket.request(draft);
    this.show(answer);
    return answer;
  }

  /**
   * Shows the welcome, or the answer to a request that did not go through the game's queue.
   * @param {AnyUpdate} update
   */
  show(update) {
    if ("words" in update) {
      if (update.words.language !== words.language) this.screen.clearAdvice();
      useWords(update.words);
      useSettings(update.settings);
    }
    if (update.awaits) this.awaitedRace = update.awaits;
    if (update.table) this.game.receive(update.table);
    for (const feature of this.#features) feature.onRefresh?.(this);
    // Whoever sent the request asks the player about dropping a game, and a repeat is no news.
    const reason = update.refusal?.reason;
    if (reason !== "would_drop_game" && reason !== "repeated") this.#onAnswer(update);
  }

  /** @param {Table} before */
  #onChange(before) {
    const { table } = this;
    const isSameGame = before.game === table.game;
    const hasMoved = !isSamePosition(before, table);
    if (hasMoved) {
      this.screen.preview = null;
      this.screen.clearAdvice();
    }
    this.screen.draw();
    for (const feature of this.#features) feature.onRefresh?.(this);
    if (!isSameGame) say(table.title);
    else if (hasMoved) sayChanges(viewOf(before), viewOf(table));
    if (hasMoved) this.#onNewPosition();
    const hasJustEnded = isSameGame && before.state === "playing" && table.state !== "playing";
    if (hasJustEnded) for (const feature of this.#features) feature.onEnd?.(this);
  }

  #onNewPosition() {
    if (this.table.game === this.awaitedRace) this.awaitedRace = "";
    const showing = this.table.start ?? `game_${this.table.game}`;
    this.socket.start = this.awaitedRace ? `join_${this.awaitedRace}` : showing;
    store("sessionStorage", "start", this.socket.start);
    for (const feature of this.#features) feature.onNewPosition?.(this);
  }

  /**
   * @param {AnyUpdate} answer
   * @param {PendingAction} [pending]
   */
  #onAnswer(answer, pending) {
    if (byId("toast").textContent === phrase("thinking")) this.screen.clearAdvice();
    for (const feature of this.#features) {
      if (feature.onAnswer?.(this, answer, pending?.draft)) return;
    }
    if (answer.refusal) this.#showRefusal(answer.refusal, pending?.cell);
    else if (answer.text) toast(answer.text, [], Boolean(answer.awaits));
  }

  /**
   * @param {Refusal} refusal
   * @param {Cell} [cell] The cards that were not allowed to move.
   */
  #showRefusal(refusal, cell) {
    vibrate("error");
    if (cell) for (const card of this.screen.board.cardsOf(cell)) card.shake();
    const fill = () => this.ask({ type: "deal", fill: true });
    toast(refusal.text, refusal.canFill ? [{ label: phrase("fillAndDeal"), action: fill }] : []);
  }
}
