// The cards to show, and how an action changes them before the server has answered.

/** @import {Cards, Step} from "../connection/frames.js" */
import { DOWN, endsInWholeRun, shift, stepsOf, UNKNOWN } from "./rules.js";

/** @typedef {Omit<Cards, "columns"> & {piles: string[][]}} View */

/**
 * @param {Cards} cards
 * @returns {View}
 */
export function viewOf({ columns, stock, deals, home, runs }) {
  const piles = columns.map(({ down, up }) => [
    ...Array(down).fill(DOWN),
    ...(up.match(/../g) ?? []),
  ]);
  return { piles, stock, deals, home, runs };
}

/**
 * The view after a legal action. Each card that it would show is `UNKNOWN`.
 * @param {View} before
 * @param {Step["action"]} action
 * @param {boolean} keepsRuns
 * @returns {View}
 */
export function after(before, action, keepsRuns) {
  const view = { ...before, piles: before.piles.map((pile) => [...pile]), home: [...before.home] };
  /** @param {string[]} pile */
  const collect = (pile) => view.home.push(pile.splice(-13)[0][1]);
  if (action.type === "move") {
    for (const step of stepsOf(before.piles, action)) {
      const onto = shift(view.piles, step);
      if (!keepsRuns && endsInWholeRun(onto)) collect(onto);
    }
  } else if (action.type === "collect") {
    collect(view.piles[action.column]);
  } else {
    const dealtTo = view.piles.slice(0, view.stock);
    for (const pile of dealtTo) pile.push(UNKNOWN);
    view.stock -= dealtTo.length;
    view.deals -= 1;
  }
  for (const pile of view.piles) if (pile.at(-1) === DOWN) pile[pile.length - 1] = UNKNOWN;
  return view;
}

/**
 * Whether the server's pile is the one that the player saw, as far as they could see it.
 * @param {string[]} pile
 * @param {string[]} seen
 */
export function isAsSeen(pile, seen) {
  return (
    pile.length === seen.length && seen.every((card, row) => [pile[row], UNKNOWN].includes(card))
  );
}

/** @param {View} view */
export function hiddenIn({ piles, stock }) {
  return stock + piles.flat().filter((card) => card === DOWN).length;
}
