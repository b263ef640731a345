// The bar along the top of the table that shows the chance to win, for those who turn it on.

/** @import {Socket} from "./socket.js" */
/** @import {Table} from "./connection/frames.js" */
import { byId } from "./dom.js";
import { settings } from "./theme.js";

/** Quick moves in a row are worth only one question. */
const PAUSE = 200;

export class ChanceBar {
  #socket;
  #table;
  #timer = 0;
  #askedAbout = "";

  /**
   * @param {Socket} socket
   * @param {() => Table} table
   */
  constructor(socket, table) {
    this.#socket = socket;
    this.#table = table;
  }

  refresh() {
    const table = this.#table();
    const bar = byId("chance");
    if (!settings.showsChance || !table.allowed.includes("chance")) {
      bar.hidden = true;
      this.#askedAbout = "";
    } else if (this.#askedAbout !== `${table.game} ${table.revision}`) {
      this.#askedAbout = `${table.game} ${table.revision}`;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#ask(), PAUSE);
    }
  }

  async #ask() {
    const { chance } = await this.#socket.request({ type: "chance" });
    if (!chance || this.#askedAbout !== `${chance.game} ${chance.revision}`) return;
    const bar = byId("chance");
    bar.hidden = false;
    bar.textContent = chance.text;
    bar.style.setProperty("--share", `${100 * chance.share}%`);
  }
}
