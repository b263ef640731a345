// The game as this page knows it: the table that the server has saved, and the pending actions.
//
// One action at a time is sent, with its id and the revision that it is meant for. The rest wait,
// and each is sent only if the cards then lie as its player saw them. So a player can go on at any
// speed, a move is never played twice or on another table, and one that is not saved is named.

/** @import {View} from "../table/view.js" */
/** @import {AnyUpdate, GameDraft, GameRequest} from "./drafts.js" */
/** @import {Step, Table} from "./frames.js" */
import { after, hiddenIn, isAsSeen, viewOf } from "../table/view.js";

/** @typedef {{column: number, row: number}} Cell A card, with all those that lie on it. */

/**
 * @typedef {object} Pending Something that the player did, and the server has not answered.
 * @property {string} id
 * @property {GameDraft} draft
 * @property {View} [seen] The cards that it was done on, if the screen already shows it done.
 * @property {boolean} [isSearch] Whether later actions may be sent before this one is answered.
 * @property {boolean} [isLeftOver] It comes from an earlier page, which may have saved it.
 * @property {GameRequest} [sent] The request, from the time that it is first sent.
 */

/**
 * @typedef {object} Surroundings
 * @property {(request: GameRequest) => Promise<AnyUpdate>} send It outlasts a lost connection.
 * @property {(game: string, queue: Pending[]) => void} keep Stores the actions that are shown.
 * @property {() => boolean} isHolding Whether the player has cards in hand.
 * @property {(before: Table) => void} onChange
 * @property {(answer: AnyUpdate, pending?: Pending) => void} onAnswer
 * @property {(lost: Pending[], why?: string) => void} onLost No reason means it changed elsewhere.
 */

/** In milliseconds: how long to wait when the server says that moves come too fast. */
const RATE_LIMIT_PAUSE = 3000;
/** No game that can be played on is at this revision. */
const LAST_REVISION = 20_000;
/** The requests that can move cards. */
const MOVES_CARDS = [
  "move",
  "deal",
  "collect",
  "undo",
  "redo",
  "plan",
  "follow",
  "name",
  "restart",
];

export function newId() {
  const parts = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(parts, (part) => part.toString(36)).join("");
}

export class Game {
  /** @type {Table} */
  table;
  /** @type {Pending[]} */
  #queue = [];
  /** @type {{view: View, count: number}[]} Before each saved action of ours that Undo may take back. */
  #past = [];
  /** @type {Table | null} A table that came at a bad moment, and waits. */
  #heldBack = null;
  /** @type {{view: View, past: View[]} | null} Kept until the table or the queue changes. */
  #ahead = null;
  #around;

  /**
   * @param {Table} table
   * @param {Surroundings} around
   */
  constructor(table, around) {
    this.table = table;
    this.#around = around;
  }

  get isSettled() {
    return this.#queue.length === 0;
  }

  /** Whether cards are about to move in a way that only the server knows. */
  get isBlind() {
    return this.#queue.some(({ draft, seen }) => !seen && MOVES_CARDS.includes(draft.type));
  }

  get view() {
    return this.#lookAhead().view;
  }

  /** Whether Undo can be shown at once. */
  get canShowUndo() {
    return !this.isBlind && this.#lookAhead().past.length > 0;
  }

  /**
   * Shows a legal action at once, and has it saved.
   * @param {Step["action"]} action
   */
  play(action) {
    this.#add({ id: newId(), draft: action, seen: this.view });
  }

  /**
   * Queues any other request about this game.
   * @param {GameDraft} draft
   */
  ask(draft, isSearch = false) {
    const isShown = draft.type === "undo" && !draft.count && this.canShowUndo;
    this.#add({ id: newId(), draft, isSearch, seen: isShown ? this.view : undefined });
  }

  /**
   * Goes on with what an earlier page had shown and not saved.
   * @param {Pending[]} queue
   */
  resume(queue) {
    this.#queue = queue.map((pending) => ({ ...pending, isLeftOver: true }));
    return this.#sendQueue();
  }

  /**
   * Takes a table that answers no pending action: it changed elsewhere, or another was opened.
   * @param {Table | null} table By default, the one that was held back.
   */
  receive(table = this.#heldBack) {
    if (!table) return;
    const mustWait =
      !this.isSettled || (table.game !== this.table.game && this.#around.isHolding());
    this.#heldBack = mustWait ? table : null;
    const before = this.table;
    if (!mustWait && this.#take(table)) this.#changed(before);
  }

  /** The view once all that is shown has been saved, and the views that Undo would then give. */
  #lookAhead() {
    this.#ahead ??= this.#playQueue();
    return this.#ahead;
  }

  #playQueue() {
    const { isCasual, keepsRuns, company } = this.table;
    let [view, past] = [viewOf(this.table), this.#past.map((entry) => entry.view)];
    for (const pending of this.#queue) {
      if (!pending.seen || !this.#fits(pending, view)) continue;
      if (pending.draft.type === "undo") {
        view = past.pop() ?? view;
      } else {
        const next = after(view, /** @type {Step["action"]} */ (pending.draft), keepsRuns);
        past = isCasual || company || hiddenIn(next) === hiddenIn(view) ? [...past, view] : [];
        view = next;
      }
    }
    return { view, past };
  }

  /**
   * Whether the cards lie as they did for an action. At a shared table others may move elsewhere.
   * @param {Pending} pending
   * @param {View} view
   */
  #fits({ draft, seen }, view) {
    if (!seen) return true;
    const isLocal = this.table.company && draft.type === "move";
    const columns = isLocal ? [draft.source, draft.target ?? 0] : [...view.piles.keys()];
    return (
      seen.stock === view.stock && columns.every((at) => isAsSeen(view.piles[at], seen.piles[at]))
    );
  }

  /** @param {Pending} pending */
  #add(pending) {
    this.#queue.push(pending);
    if (this.#queue.length === 1) this.#sendQueue();
    else this.#changed(this.table);
  }

  async #sendQueue() {
    while (this.#queue.length > 0) {
      const pending = this.#queue[0];
      pending.sent ??= this.#frameFor(pending);
      this.#changed(this.table);
      if (!pending.sent) {
        this.#settle(pending, { refusal: { reason: "out_of_date", text: "" } });
      } else if (pending.isSearch) {
        this.#around.send(pending.sent).then((answer) => this.#onSearchAnswer(pending, answer));
        this.#queue.shift();
        this.#changed(this.table);
        this.receive();
      } else {
        this.#settle(pending, await this.#sendWithRetries(pending.sent));
      }
    }
  }

  /** @param {GameRequest} frame */
  async #sendWithRetries(frame) {
    for (;;) {
      const answer = await this.#around.send(frame);
      if (answer.refusal?.reason !== "too_many_requests") return answer;
      this.#around.onAnswer(answer);
      await new Promise((resolve) => setTimeout(resolve, RATE_LIMIT_PAUSE));
    }
  }

  /**
   * @param {Pending} pending
   * @returns {GameRequest | undefined} Nothing if the cards no longer lie as its player saw them.
   */
  #frameFor(pending) {
    const { game, revision } = this.table;
    const frame = { ...pending.draft, id: pending.id, game, revision };
    if (!this.#fits(pending, viewOf(this.table))) {
      // It is sent so that it cannot be played, to hear whether it was played before.
      return pending.isLeftOver ? { ...frame, revision: LAST_REVISION } : undefined;
    }
    const isShownUndo = frame.type === "undo" && pending.seen;
    return isShownUndo ? { ...frame, count: this.#past.at(-1)?.count } : frame;
  }

  /**
   * Takes an answered action off the queue. If it was refused, so are those that were made on it.
   * @param {Pending} pending
   * @param {AnyUpdate} answer
   */
  #settle(pending, answer) {
    const { refusal } = answer;
    const isRefused = Boolean(refusal) && refusal?.reason !== "repeated";
    const before = this.table;
    const past = this.#past;
    this.#queue.shift();
    if (answer.table) this.#take(answer.table);
    if (!refusal && pending.seen && pending.sent?.revision === before.revision) {
      this.#past = this.#pastAfter(pending, past, before);
    }
    if (this.#heldBack?.game === this.table.game) this.#take(this.#heldBack);
    const hasLeft = before.game !== this.table.game;
    const dropped = (isRefused && pending.seen) || hasLeft ? this.#queue.splice(0) : [];
    const lost = [...(isRefused ? [pending] : []), ...dropped].filter(({ seen }) => seen);
    this.#changed(before);
    if (this.#heldBack?.game === before.game) this.#heldBack = null;
    this.receive();
    // A listener may queue an action, which must not happen in the midst of #sendQueue's loop.
    queueMicrotask(() => {
      if (lost.length > 0) this.#around.onLost(lost, refusal?.text);
      else if (isRefused || !refusal) this.#around.onAnswer(answer, pending);
    });
  }

  /**
   * @param {Pending} saved
   * @param {{view: View, count: number}[]} past
   * @param {Table} before
   */
  #pastAfter(saved, past, before) {
    if (!this.table.allowed.includes("undo")) return [];
    if (saved.draft.type === "undo") return past.slice(0, -1);
    const count = this.table.revision - before.revision;
    const hasOthersMoves = this.table.company && count !== 1;
    return count > 0 && !hasOthersMoves ? [...past, { view: viewOf(before), count }] : [];
  }

  /**
   * @param {Pending} pending
   * @param {AnyUpdate} answer
   */
  #onSearchAnswer(pending, answer) {
    const isSameGame = pending.sent?.game === this.table.game;
    const isCurrent = isSameGame && pending.sent?.revision === this.table.revision;
    const isWanted = isCurrent && this.isSettled && answer.refusal?.reason !== "repeated";
    if (answer.table && isSameGame) this.receive(answer.table);
    this.#around.onAnswer(isWanted ? answer : {}, pending);
  }

  /**
   * @param {Table} table
   * @returns {boolean} Whether it was taken. One that is older than the current table is not.
   */
  #take(table) {
    if (table.game === this.table.game && table.revision < this.table.revision) return false;
    if (!isSamePosition(table, this.table)) this.#past = [];
    this.table = table;
    return true;
  }

  /** @param {Table} before */
  #changed(before) {
    this.#ahead = null;
    const shown = this.#queue.filter(({ seen }) => seen);
    this.#around.keep(before.game, shown);
    this.#around.onChange(before);
  }
}

/**
 * @param {Table} one
 * @param {Table} other
 */
export function isSamePosition(one, other) {
  return one.game === other.game && one.revision === other.revision;
}
