// A dialog that fills the screen, for what has a table of its own.

/** @import {Child} from "../common/dom.js" */
import { element, nonEmpty } from "../common/dom.js";
import { onBack } from "./back.js";
import { signButton } from "./dialog.js";

export class FullScreen {
  node;

  /** @param {string} className */
  constructor(className) {
    this.node = element("dialog", className);
    this.node.addEventListener("close", () => {
      if (!this.node.open) this.node.replaceChildren();
      if (!document.querySelector("dialog[open]")) onBack(null);
    });
    document.body.append(this.node);
  }

  /**
   * @param {string} name What a screen reader calls it.
   * @param {string} title
   * @param {Child[]} children
   */
  open(name, title, ...children) {
    const close = () => this.close();
    const header = element(
      "div",
      "header",
      element("h2", "", title),
      signButton("×", "close", close),
    );
    this.node.ariaLabel = name;
    this.node.replaceChildren(header, ...nonEmpty(children));
    this.node.showModal();
    onBack(close);
  }

  close() {
    this.node.close();
  }
}
