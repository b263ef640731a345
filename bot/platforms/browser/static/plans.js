// Stepping through a plan on the table, without playing it.

/** @import {Offer} from "./messages.js" */
/** @import {Screen} from "./screen.js" */
/** @import {Step} from "./connection/frames.js" */
import { toast } from "./messages.js";
import { phrase } from "./words.js";

/**
 * @param {Screen} screen
 * @param {Step[]} steps
 * @param {Offer} onward What to offer beside each step.
 */
export function showPlan(screen, steps, onward, at = 0) {
  screen.preview = steps[at].cards;
  screen.draw();
  screen.marks.showHint(steps[at].action);
  /** @param {number} step Past either end, it comes round again. */
  const stepper = (step) => () =>
    showPlan(screen, steps, onward, (at + step + steps.length) % steps.length);
  /** @type {Offer[]} */
  const arrows = [
    ["‹", stepper(-1), phrase("previous")],
    ["›", stepper(1), phrase("next")],
  ];
  const text = `${at + 1}/${steps.length} · ${steps[at].label}`;
  toast(text, steps.length > 1 ? [...arrows, onward] : [onward]);
}
