// The game as this page knows it: the table that the server has saved, and the pending actions.
//
// One action at a time is sent, with an id and the revision that it is meant for. The rest wait,
// and each is matched to the server's drops only when its turn comes. So a player can go on at
// any speed, and a move is never played twice or on a table that they did not see.

/** @import {AnyUpdate, GameDraft, GameRequest} from "./drafts.js" */
/** @import {Table} from "./frames.js" */
/** @import {Socket} from "./socket.js" */
import { load, store } from "../common/storage.js";
import { phrase } from "../common/words.js";
import { DOWN, predict, viewOf } from "../table/view.js";
import { newId } from "./socket.js";

/** @typedef {{column: number, row: number}} Cell A card, with all those that lie on it. */

/**
 * @typedef {object} Drop Somewhere that the last `count` cards of a column may be put down.
 * @property {number} source
 * @property {number} count
 * @property {number} target
 * @property {number} cost How many moves it takes.
 * @property {boolean} isIdle Whether it only swaps a whole column for an empty one.
 */

/**
 * @typedef {object} PendingAction Something that the player did, and the server has not answered.
 * @property {GameDraft} draft
 * @property {Cell} [cell] The cards that are to move.
 * @property {string} [card] The card that the player saw in that cell.
 * @property {number[]} [targets] Where they may go, likeliest first. None means their best place.
 * @property {boolean} [isSearch] Whether later actions may be sent before this one is answered.
 * @property {boolean} [isShown] Whether the screen already shows it done.
 * @property {boolean} [wasAhead] Whether it was shown done before its drops were known.
 * @property {GameRequest} [sent] The request, from the time that it is first sent.
 */

/**
 * @typedef {object} Listener
 * @property {(before: Table) => void} onChange
 * @property {(answer: AnyUpdate, pending?: PendingAction) => void} onAnswer
 */

/** In milliseconds: how long to wait when the server says that moves come too fast. */
const RATE_LIMIT_PAUSE = 3000;

export class Game {
  /** @type {Table} */
  table;
  /** @type {PendingAction[]} */
  #queue = [];
  /** @type {Table | null} A table that came while an action was unanswered, and waits for it. */
  #heldBack = null;
  /** @type {PendingAction[]} */
  #fromLastLoad = load("sessionStorage", "pending") ?? [];
  #socket;
  #listener;

  /**
   * @param {Table} table
   * @param {Socket} socket
   * @param {Listener} listener
   */
  constructor(table, socket, listener) {
    this.table = table;
    this.#socket = socket;
    this.#listener = listener;
  }

  /** Goes on with whatever was unanswered when the page was last unloaded. */
  resume() {
    if (this.#fromLastLoad[0]?.sent?.game !== this.table.game) return;
    for (const pending of this.#fromLastLoad) this.#add({ ...pending, isShown: false });
  }

  get isSettled() {
    return this.#queue.length === 0;
  }

  get view() {
    const view = viewOf(this.table);
    for (const pending of this.#queue) predict(view, pending);
    return view;
  }

  /** The cards that were tapped, and whose target is not yet known. */
  get waitingCells() {
    return this.#queue.flatMap((pending) =>
      pending.cell && !pending.isShown && !pending.sent ? [pending.cell] : [],
    );
  }

  /**
   * Where these cards may go. The list is empty while the screen is ahead of the server.
   * @param {Cell} cell
   */
  dropsOf(cell) {
    return this.isSettled ? this.#savedDropsOf(cell) : [];
  }

  /**
   * @param {Cell} cell
   * @param {number[]} [targets]
   */
  move(cell, targets) {
    const card = this.view.piles[cell.column][cell.row];
    const isShown = Boolean(targets);
    this.#add({ draft: { type: "move", source: cell.column }, cell, card, targets, isShown });
  }

  deal() {
    const isLikely = this.isSettled ? this.table.canDeal : this.view.stock > 0;
    this.#add({ draft: { type: "deal" }, isShown: isLikely });
  }

  /**
   * Queues any other request about this game.
   * @param {GameDraft} draft
   */
  ask(draft, isSearch = false) {
    this.#add({ draft, isSearch });
  }

  /**
   * Takes a table that answers no pending action: it changed elsewhere, or another was opened.
   * @param {Table} table
   */
  receive(table) {
    const before = this.table;
    if (!this.isSettled) this.#heldBack = table;
    else if (this.#take(table)) this.#changed(before);
  }

  /** @param {PendingAction} pending */
  #add(pending) {
    this.#queue.push({ ...pending, wasAhead: pending.isShown && !this.isSettled });
    if (this.#queue.length === 1) this.#sendQueue();
    else this.#changed(this.table);
  }

  async #sendQueue() {
    while (this.#queue.length > 0) {
      const pending = this.#queue[0];
      pending.sent ??= this.#frameFor(pending);
      this.#changed(this.table);
      if (!pending.sent) {
        this.#settle(pending, { refusal: { reason: null, text: phrase("cardHasMoved") } });
      } else if (pending.isSearch) {
        this.#socket.request(pending.sent).then((answer) => this.#onSearchAnswer(pending, answer));
        this.#queue.shift();
        this.#changed(this.table);
      } else {
        this.#settle(pending, await this.#sendWithRetries(pending.sent));
      }
    }
  }

  /** @param {GameRequest} frame */
  async #sendWithRetries(frame) {
    for (;;) {
      const answer = await this.#socket.request(frame);
      if (answer.refusal?.reason !== "too_many_requests") return answer;
      this.#listener.onAnswer(answer);
      await new Promise((resolve) => setTimeout(resolve, RATE_LIMIT_PAUSE));
    }
  }

  /**
   * @param {PendingAction} pending
   * @returns {GameRequest | undefined} Nothing if its card is no longer where the player saw it.
   */
  #frameFor(pending) {
    const { game, revision } = this.table;
    const frame = { ...pending.draft, id: newId(), game, revision };
    if (!pending.cell || frame.type !== "move") return frame;
    const pile = viewOf(this.table).piles[pending.cell.column];
    const card = pile[pending.cell.row];
    if (!card || (pending.card !== DOWN && pending.card !== card)) return undefined;
    const target = chooseTarget(this.#savedDropsOf(pending.cell), pending.targets);
    // A move with no drop is sent all the same, to hear why not.
    const aimedAt = target ?? pending.targets?.[0] ?? null;
    pending.isShown = target !== undefined;
    if (target !== undefined) pending.targets = [target];
    return { ...frame, count: pile.length - pending.cell.row, target: aimedAt };
  }

  /**
   * Takes an answered action off the queue, with any later ones that no longer make sense.
   * @param {PendingAction} pending
   * @param {AnyUpdate} answer
   */
  #settle(pending, answer) {
    const reason = answer.refusal?.reason;
    const isRepeat = reason === "repeated";
    const isOutdated = reason === "out_of_date" || reason === "no_game";
    // What the player did next was meant for a table that has not come about.
    const dropsTheRest = isOutdated || (answer.refusal && !isRepeat && pending.wasAhead);
    this.#queue.splice(0, dropsTheRest ? this.#queue.length : 1);
    const before = this.table;
    if (answer.table) this.#take(answer.table);
    const answered = this.table;
    if (this.#heldBack) this.#take(this.#heldBack);
    if (before.game !== this.table.game) this.#queue = [];
    // Others are expected to move at a shared table, and each move is checked against its card.
    else if (!isSamePosition(answered, this.table))
      this.#queue = this.#queue.filter((later) => this.table.company && later.cell);
    this.#heldBack = null;
    this.#changed(before);
    // The listener may queue an action, which must not happen in the midst of #sendQueue's loop.
    if (!isRepeat) queueMicrotask(() => this.#listener.onAnswer(answer, pending));
  }

  /**
   * @param {PendingAction} pending
   * @param {AnyUpdate} answer
   */
  #onSearchAnswer(pending, answer) {
    const isSameGame = pending.sent?.game === this.table.game;
    const isCurrent = isSameGame && pending.sent?.revision === this.table.revision;
    const isWanted = isCurrent && this.isSettled && answer.refusal?.reason !== "repeated";
    if (answer.table && isSameGame) this.receive(answer.table);
    this.#listener.onAnswer(isWanted ? answer : {}, pending);
  }

  /**
   * @param {Table} table
   * @returns {boolean} Whether it was taken. One that is older than the current table is not.
   */
  #take(table) {
    if (table.game === this.table.game && table.revision < this.table.revision) return false;
    this.table = table;
    return true;
  }

  /** @param {Table} before */
  #changed(before) {
    store("sessionStorage", "pending", this.#queue);
    this.#listener.onChange(before);
  }

  /** @param {Cell} cell */
  #savedDropsOf({ column, row }) {
    const { down, up } = this.table.columns[column];
    const faceUp = up.length / 2; // Each card has two letters.
    const count = down + faceUp - row;
    return allDrops(this.table).filter((drop) => drop.source === column && drop.count === count);
  }
}

/**
 * @param {Table} one
 * @param {Table} other
 */
export function isSamePosition(one, other) {
  return one.game === other.game && one.revision === other.revision;
}

/**
 * The table's drops, with named fields. They travel as arrays, which keeps each frame small.
 * @param {Table} table
 * @returns {Drop[]}
 */
export function allDrops(table) {
  return table.drops.map(([source, count, target, cost, isIdle]) => {
    return { source, count, target, cost, isIdle };
  });
}

/**
 * @param {Drop[]} drops
 * @param {number[] | undefined} targets
 */
function chooseTarget(drops, targets) {
  if (targets) return targets.find((target) => drops.some((drop) => drop.target === target));
  return drops.find((drop) => !drop.isIdle)?.target;
}
