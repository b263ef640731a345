// The page once it has a game. Features send their requests through it, and hear its events.

/** @import {AnswerTo, AnyUpdate, Draft, GameDraft, RequestType} from "./connection/drafts.js" */
/** @import {Permit, Refusal, ServerFrame, Table, Welcome} from "./connection/frames.js" */
/** @import {Pending} from "./connection/game.js" */
/** @import {Socket} from "./connection/socket.js" */
/** @import {Controls} from "./table/screen.js" */
import { byId } from "./common/dom.js";
import { feedback } from "./common/feedback.js";
import { store } from "./common/storage.js";
import { useSettings } from "./common/theme.js";
import { setClock } from "./common/time.js";
import { cardLabel, phrase, useWords, words } from "./common/words.js";
import { Game, isSamePosition } from "./connection/game.js";
import { Unsent } from "./connection/unsent.js";
import { dialogsAreAbout } from "./dialogs/dialog.js";
import { notice, toast } from "./dialogs/messages.js";
import { Screen } from "./table/screen.js";
import { say, sayChanges } from "./table/speech.js";
import { viewOf } from "./table/view.js";

/**
 * @typedef {object} Feature The events that a feature may listen to.
 * @property {(page: Page, welcome: Welcome) => void} [onStart] The first table is showing.
 * @property {(page: Page) => void} [onRefresh] The table or the settings may have changed.
 * @property {(page: Page) => void} [onNewPosition] A move was saved, or another game was opened.
 * @property {(page: Page) => void} [onEnd] The game that is showing has just ended.
 * @property {(page: Page, frame: ServerFrame) => void} [onFrame] The server has sent one unasked.
 * @property {(page: Page, answer: AnyUpdate, asked?: GameDraft) => boolean} [onAnswer] Returns true
 *   if it has shown the answer's text or refusal itself.
 */

export class Page {
  game;
  socket;
  screen;
  unsent;
  /** What the page was opened with. */
  firstStart;
  #features;
  /** What a reload would open. */
  #stored = "";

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
    this.unsent = new Unsent(welcome.player);
    this.game = this.#gameOf(welcome.table, {
      onChange: (before) => this.#onChange(before),
      onAnswer: (answer, pending) => this.#onAnswer(answer, pending),
    });
    this.screen = new Screen(this.game, controlsFor(this));
    this.show(welcome);
    this.#onNewPosition();
    for (const feature of features) feature.onStart?.(this, welcome);
    for (const [game, queue] of this.unsent.adopt()) this.#saveLeftOver(game, queue);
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
    const isShown = draft.type === "undo" && !draft.count && this.game.canShowUndo;
    if (!isShown && !this.socket.isOnline) return toast(phrase("needsConnection"));
    this.screen.clearAdvice();
    this.screen.preview = null;
    this.game.ask(draft, isSearch);
    if (isSlow) toast(phrase("thinking"), [], true);
  }

  /**
   * Sends a request at once, and shows its answer before returning it. If it `isQuiet`, the caller
   * shows what went wrong.
   * @template {RequestType} Type
   * @param {Draft<Type>} draft
   */
  async request(draft, { isSlow = false, isQuiet = false } = {}) {
    if (!this.socket.isOnline) {
      /** @type {AnswerTo<Type>} */
      const offline = /** @type {any} */ ({
        refusal: { reason: null, text: phrase("needsConnection") },
      });
      if (!isQuiet) this.show(offline);
      return offline;
    }
    if (isSlow) toast(phrase("thinking"), [], true);
    const answer = await this.socket.request(draft);
    this.show(isQuiet ? { ...answer, text: answer.table && answer.text, refusal: null } : answer);
    return answer;
  }

  /** @param {ServerFrame} frame One that answers no request. */
  hear(frame) {
    if (frame.type === "welcome") this.show(frame);
    else if (frame.type === "settings") this.#useSettings(frame);
    else if (frame.type === "table") this.game.receive(frame.table);
    for (const feature of this.#features) feature.onFrame?.(this, frame);
  }

  /**
   * Shows the welcome, or the answer to a request that did not go through the game's queue.
   * @param {AnyUpdate} update
   */
  show(update) {
    if ("words" in update) this.#useSettings(update);
    if ("now" in update) setClock(update.now);
    if (update.table) this.game.receive(update.table);
    for (const feature of this.#features) feature.onRefresh?.(this);
    // Whoever sent the request asks the player about dropping a game, and a repeat is no news.
    const reason = update.refusal?.reason;
    if (reason !== "would_drop_game" && reason !== "repeated") this.#onAnswer(update);
  }

  /**
   * @param {Table} table
   * @param {Pick<ConstructorParameters<typeof Game>[1], "onChange" | "onAnswer">} listener
   */
  #gameOf(table, listener) {
    return new Game(table, {
      ...listener,
      send: (request) => this.socket.request(request),
      keep: (game, queue) => this.unsent.keep(game, queue),
      isHolding: () => this.screen.isHolding,
      onLost: tellLost,
    });
  }

  /**
   * Saves the moves that an earlier page showed, whether or not their game is the one showing.
   * @param {string} id
   * @param {Pending[]} queue
   */
  async #saveLeftOver(id, queue) {
    if (id === this.table.game) return this.game.resume(queue);
    const { looked, refusal } = await this.socket.request({ type: "look", game: id });
    if (!looked) {
      this.unsent.keep(id, []);
      return tellLost(queue, refusal?.text);
    }
    await this.#gameOf(looked, { onChange() {}, onAnswer() {} }).resume(queue);
  }

  /** @param {Pick<Welcome, "settings" | "words">} update */
  #useSettings(update) {
    if (update.words.language !== words.language) this.screen.clearAdvice();
    useWords(update.words);
    useSettings(update.settings);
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
    const { game, start, title, revision } = this.table;
    dialogsAreAbout(game, `${title} · ${phrase("moves")} ${revision}`);
    const reopens = start ?? `game_${game}`;
    if (reopens !== this.#stored) store("sessionStorage", "start", reopens);
    this.socket.start = this.#stored = reopens;
    for (const feature of this.#features) feature.onNewPosition?.(this);
  }

  /**
   * @param {AnyUpdate} answer
   * @param {Pending} [pending]
   */
  #onAnswer(answer, pending) {
    if (byId("toast").textContent === phrase("thinking")) this.screen.clearAdvice();
    for (const feature of this.#features) {
      if (feature.onAnswer?.(this, answer, pending?.draft)) return;
    }
    if (answer.refusal) this.showRefusal(answer.refusal);
    else if (answer.text) toast(answer.text, [], pending?.draft.type === "seed");
  }

  /** @param {Pick<Refusal, "text" | "canFill">} refusal */
  showRefusal({ text, canFill }) {
    feedback("error");
    const fill = () => this.ask({ type: "deal", fill: true });
    toast(text, canFill ? [{ label: phrase("fillAndDeal"), action: fill }] : []);
  }
}

/**
 * @param {Pending[]} lost Actions that were shown as made.
 * @param {string} [why]
 */
function tellLost(lost, why) {
  const labels = lost.map(({ draft, seen }) => {
    if (draft.type === "collect") return phrase("collect", { column: draft.column + 1 });
    if (draft.type !== "move") return phrase(draft.type);
    const card = seen?.piles[draft.source].at(-(draft.count ?? 1)) ?? "";
    return `${draft.source + 1}→${(draft.target ?? 0) + 1} ${cardLabel(card)}`;
  });
  feedback("error");
  notice(`${phrase("notSaved", { moves: labels.join(", ") })} ${why || phrase("movedElsewhere")}`);
}
