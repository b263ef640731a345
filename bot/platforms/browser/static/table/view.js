// The cards to show: the server's table, changed by the actions that it has not yet answered.
// Cards are only carried from pile to pile here. Whether they may be is for the server to say.

/** @import {Cards} from "../connection/frames.js" */
/** @import {PendingAction} from "../connection/game.js" */

/** @typedef {Omit<Cards, "columns"> & {piles: string[][], free: number[]}} View */

/** In a pile, each card is its code, or this if it is face down. */
export const DOWN = "down";

/**
 * @param {Cards} cards
 * @returns {View}
 */
export function viewOf({ columns, stock, deals, home, runs }) {
  const piles = columns.map(({ down, up }) => {
    const faceUp = up.match(/../g) ?? [];
    return [...Array(down).fill(DOWN), ...faceUp];
  });
  return { piles, free: columns.map((column) => column.free), stock, deals, home, runs };
}

/**
 * Changes the view to how it will look if the server agrees.
 * @param {View} view
 * @param {PendingAction} pending
 */
export function predict(view, pending) {
  if (!pending.isShown) return;
  if (pending.cell && pending.targets) {
    const { column, row } = pending.cell;
    const cards = view.piles[column].splice(row);
    const target = pending.targets[0];
    view.piles[target].push(...cards);
    // Neither column is dimmed any further until the server says what can move there.
    view.free[column] = Math.max(1, view.free[column] - cards.length);
    view.free[target] += cards.length;
  } else if (pending.draft.type === "deal") {
    const dealtTo = view.piles.slice(0, view.stock);
    for (const pile of dealtTo) pile.push(DOWN);
    view.stock -= dealtTo.length;
    view.deals = Math.max(0, view.deals - 1);
  }
}
