// The line above the table, and the toolbar.

/** @import {Table} from "../connection/frames.js" */
import { button, byId, element, svgNode } from "../common/dom.js";
import { ignoreRepeats } from "../common/repeats.js";
import { isOn } from "../common/storage.js";
import { durationText, now, tick } from "../common/time.js";
import { phrase } from "../common/words.js";

/**
 * @typedef {object} Tool A button of the toolbar.
 * @property {string} name The key of its phrase, and its class.
 * @property {string} icon Strokes in a box of 24, as an SVG path.
 * @property {() => unknown} action
 * @property {boolean} isEnabled A dimmed tool still acts, so that the server can say why not.
 */

export class Bars {
  #drawn = "";
  #moves = element("b");
  #score = element("b");
  #clock = element("b");
  #tools = "";

  /**
   * @param {Table} table
   * @param {Tool[]} tools
   */
  draw(table, tools) {
    this.#moves.textContent = String(table.revision);
    this.#score.textContent = String(table.score);
    const names = tools.map((tool) => tool.name);
    // The phrase is here to notice a change of language.
    const drawn = JSON.stringify([names, table.title, table.counts, table.toBeat, phrase("moves")]);
    if (drawn !== this.#drawn) this.#rebuild(table, tools);
    this.#drawn = drawn;
    if (this.#tools && this.#tools !== names.join()) ignoreRepeats();
    this.#tools = names.join();
    const [began, stops] = table.clock ?? [0, 0];
    tick(this.#clock, () => durationText(Math.min(now(), stops ?? now()) - began));
    this.#clock.hidden = !isOn("clock");
    this.#clock.title = phrase("time");
    tools.forEach(({ isEnabled }, at) => {
      byId("toolbar").children[at].ariaDisabled = String(!isEnabled);
    });
  }

  /**
   * @param {Table} table
   * @param {Tool[]} tools
   */
  #rebuild(table, tools) {
    const note = !table.counts && element("small", "", ` · ${phrase("doesNotCount")}`);
    byId("status").replaceChildren(
      element("h1", "", table.toBeat || table.title, note),
      element("span", "", `${phrase("moves")} `, this.#moves),
      element("span", "", `${phrase("score")} `, this.#score),
      this.#clock,
    );
    byId("table").ariaLabel = phrase("table");
    if (byId("toolbar").contains(document.activeElement)) byId("table").focus();
    byId("toolbar").replaceChildren(...tools.map((tool) => this.#buttonFor(tool)));
  }

  /** @param {Tool} tool */
  #buttonFor({ name, icon, action }) {
    const picture = svgNode(
      "svg",
      { viewBox: "0 0 24 24", "aria-hidden": "true" },
      svgNode("path", { d: icon }),
    );
    const made = button(picture, action, name);
    made.append(element("span", "", phrase(name)));
    // A click must not take the focus, or Space would press this again instead of dealing.
    made.addEventListener("mousedown", (event) => event.preventDefault());
    return made;
  }
}
