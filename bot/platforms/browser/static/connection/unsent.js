// The moves that were shown and not yet saved. They are stored, so as to outlast a closed tab.

/** @import {Pending} from "./game.js" */
import { load, store } from "../common/storage.js";

export class Unsent {
  #name;
  /** @type {Set<string>} The games whose stored moves this page answers for. */
  #own = new Set();

  /** @param {string} player Several accounts of a chat app may share one storage. */
  constructor(player) {
    this.#name = `unsent.${player}`;
  }

  /** Takes over what earlier pages left. If one is still open, each move is played only once. */
  adopt() {
    const left = this.#load();
    this.#own = new Set(Object.keys(left));
    return Object.entries(left);
  }

  /**
   * @param {string} game
   * @param {Pending[]} queue
   */
  keep(game, queue) {
    const all = this.#load();
    if (queue.length > 0) {
      this.#own.add(game);
      all[game] = queue;
    } else if (this.#own.delete(game)) {
      delete all[game];
    } else {
      return;
    }
    store("localStorage", this.#name, all);
  }

  erase() {
    store("localStorage", this.#name, null);
  }

  /** @returns {Record<string, Pending[]>} */
  #load() {
    return load("localStorage", this.#name) ?? {};
  }
}
