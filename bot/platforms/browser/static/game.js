// The game as this page knows it: the table that the server has saved, and a queue of wishes.
//
// One wish at a time is sent, with an id and the revision that it is meant for. The rest wait, and
// each is matched to the server's list of drops only when its turn comes. So a player can go on at
// any speed, and a move is never played twice or on a table that they did not see.

/** @import {GameDraft, GameRequest} from "./connection/drafts.js" */
/** @import {Answer, Drop, Scene} from "./types.js" */
/** @import {Table} from "./connection/frames.js" */
/** @import {Socket} from "./socket.js" */
import { DOWN, foresee, sceneOf } from "./scenes.js";
import { newId } from "./socket.js";
import { keep, recall } from "./storage.js";
import { phrase } from "./words.js";

/** @typedef {{column: number, row: number}} Grip A card, and so all those that lie on it. */

/**
 * @typedef {object} Wish
 * @property {GameDraft} fields
 * @property {Grip} [grip]
 * @property {string} [card] What they saw at the grip.
 * @property {number[]} [targets] Likeliest first. With a grip and none, the best place is meant.
 * @property {boolean} [isShown] The screen already shows it done.
 * @property {boolean} [wasAhead] It was shown done before the server could say if it may be.
 * @property {GameRequest} [sent]
 */

/**
 * @typedef {object} Listener
 * @property {(before: Table) => void} onChange
 * @property {(answer: Answer, wish?: Wish) => void} onAnswer
 */

/** Their answers may take seconds, and moves need not wait for them. */
const SEARCHES = ["hint", "check", "review", "finish"];
const PAUSE_AT_THE_LIMIT = 3000;

export class Game {
  /** @type {Table} */
  table;
  /** @type {Wish[]} */
  #queue = [];
  /** @type {Table | null} It arrived while a wish was on its way, and waits for the answer. */
  #heldBack = null;
  /** @type {Wish[]} */
  #leftOver = recall("sessionStorage", "queue") ?? [];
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
    const wishes = this.#leftOver;
    if (wishes[0]?.sent?.game !== this.table.game) return;
    for (const wish of wishes) this.#add({ ...wish, isShown: false });
  }

  get isSettled() {
    return this.#queue.length === 0;
  }

  /** @returns {Scene} */
  get scene() {
    const scene = sceneOf(this.table);
    for (const wish of this.#queue) foresee(scene, wish);
    return scene;
  }

  /** Cards that were tapped, and wait to hear where they go. */
  get waitingGrips() {
    return this.#queue.flatMap((wish) =>
      wish.grip && !wish.isShown && !wish.sent ? [wish.grip] : [],
    );
  }

  /**
   * Where these cards may go; nowhere is known while the screen is ahead of the server.
   * @param {Grip} grip
   */
  dropsOf(grip) {
    return this.isSettled ? this.#savedDropsOf(grip) : [];
  }

  /**
   * @param {Grip} grip
   * @param {number[]} [targets]
   */
  move(grip, targets) {
    const card = this.scene.piles[grip.column][grip.row];
    this.#add({
      fields: { type: "move", source: grip.column },
      grip,
      card,
      targets,
      isShown: Boolean(targets),
    });
  }

  /**
   * The server works out how many cards go, as for a move that is typed in the chat.
   * @param {number} source
   * @param {number} target
   */
  moveAnyCards(source, target) {
    this.ask({ type: "move", source, target });
  }

  deal() {
    const isLikely = this.isSettled ? this.table.canDeal : this.scene.stock > 0;
    this.#add({ fields: { type: "deal" }, isShown: isLikely });
  }

  /**
   * Any other request about this game.
   * @param {GameDraft} fields
   */
  ask(fields) {
    this.#add({ fields });
  }

  /**
   * A table that is no answer to a wish: it was changed elsewhere, or another game was opened.
   * @param {Table} table
   */
  receive(table) {
    if (this.isSettled) this.#adopt(table);
    else this.#heldBack = table;
  }

  /** @param {Wish} wish */
  #add(wish) {
    this.#queue.push({ ...wish, wasAhead: wish.isShown && !this.isSettled });
    if (this.#queue.length === 1) this.#work();
    else this.#changed(this.table);
  }

  async #work() {
    while (this.#queue.length > 0) {
      const wish = this.#queue[0];
      wish.sent ??= this.#frameFor(wish);
      this.#changed(this.table);
      if (!wish.sent) {
        this.#settle(wish, { refusal: { reason: null, text: phrase("cardHasMoved") } });
      } else if (SEARCHES.includes(wish.sent.type)) {
        this.#socket.request(wish.sent).then((answer) => this.#hearSearch(wish, answer));
        this.#queue.shift();
        this.#changed(this.table);
      } else {
        this.#settle(wish, await this.#sendPatiently(wish.sent));
      }
    }
  }

  /** @param {GameRequest} frame */
  async #sendPatiently(frame) {
    for (;;) {
      const answer = await this.#socket.request(frame);
      if (answer.refusal?.reason !== "too_many_requests") return answer;
      this.#listener.onAnswer(answer);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_AT_THE_LIMIT));
    }
  }

  /**
   * @param {Wish} wish
   * @returns {GameRequest | undefined} None if its card is no longer where they saw it.
   */
  #frameFor(wish) {
    const frame = {
      ...wish.fields,
      id: newId(),
      game: this.table.game,
      revision: this.table.revision,
    };
    if (!wish.grip || frame.type !== "move") return frame;
    const pile = sceneOf(this.table).piles[wish.grip.column];
    const card = pile[wish.grip.row];
    if (!card || (wish.card !== DOWN && wish.card !== card)) return undefined;
    const target = choose(this.#savedDropsOf(wish.grip), wish.targets);
    // A move with no drop is sent all the same, to hear why not.
    const aimedAt = target ?? wish.targets?.[0] ?? null;
    wish.isShown = target !== undefined;
    if (target !== undefined) wish.targets = [target];
    return {
      ...frame,
      count: pile.length - wish.grip.row,
      target: aimedAt,
    };
  }

  /**
   * @param {Wish} wish
   * @param {Answer} answer
   */
  #settle(wish, answer) {
    const reason = answer.refusal?.reason;
    const isRepeat = reason === "repeated";
    const isOvertaken = reason === "out_of_date" || reason === "no_game";
    // What they did next was meant for a table that has not come about.
    const spoilsTheRest = isOvertaken || (answer.refusal && !isRepeat && wish.wasAhead);
    this.#queue.splice(0, spoilsTheRest ? this.#queue.length : 1);
    const before = this.table;
    if (answer.table) this.#take(answer.table);
    const answered = this.table;
    if (this.#heldBack) this.#take(this.#heldBack);
    if (!isSamePosition(answered, this.table) || before.game !== this.table.game) this.#queue = [];
    this.#heldBack = null;
    this.#changed(before);
    // Whoever hears of it may add a wish, which must not happen in the midst of the loop above.
    if (!isRepeat) queueMicrotask(() => this.#listener.onAnswer(answer, wish));
  }

  /**
   * @param {Wish} wish
   * @param {Answer} answer
   */
  #hearSearch(wish, answer) {
    const isSameGame = wish.sent?.game === this.table.game;
    const isCurrent = isSameGame && this.isSettled && wish.sent?.revision === this.table.revision;
    if (answer.table && isSameGame) this.receive(answer.table);
    const isWanted = isCurrent && answer.refusal?.reason !== "repeated";
    this.#listener.onAnswer(isWanted ? answer : {}, wish);
  }

  /** @param {Table} table */
  #adopt(table) {
    const before = this.table;
    if (this.#take(table)) this.#changed(before);
  }

  /**
   * @param {Table} table
   * @returns {boolean} False if it is older than the one in hand.
   */
  #take(table) {
    if (table.game === this.table.game && table.revision < this.table.revision) return false;
    this.table = table;
    return true;
  }

  /** @param {Table} before */
  #changed(before) {
    keep("sessionStorage", "queue", this.#queue);
    this.#listener.onChange(before);
  }

  /** @param {Grip} grip */
  #savedDropsOf({ column, row }) {
    const { down, up } = this.table.columns[column];
    const count = down + up.length / 2 - row;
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
function choose(drops, targets) {
  if (targets) return targets.find((target) => drops.some((drop) => drop.target === target));
  return drops.find((drop) => !drop.isIdle)?.target;
}
