// What to show: the server's table, with the moves that it has not yet answered.
// Cards are only carried from pile to pile here. Whether they may be is for the server to say.

/** @import {Scene} from "./types.js" */
/** @import {Cards} from "./connection/frames.js" */
/** @import {Wish} from "./game.js" */

export const DOWN = "down";

/**
 * @param {Cards} cards
 * @returns {Scene}
 */
export function sceneOf(cards) {
  return {
    piles: cards.columns.map(({ down, up }) => [
      ...Array(down).fill(DOWN),
      ...(up.match(/../g) ?? []),
    ]),
    free: cards.columns.map((column) => column.free),
    stock: cards.stock,
    deals: cards.deals,
    home: cards.home,
    runs: cards.runs,
  };
}

/**
 * Changes the scene to how it will look if the server agrees.
 * @param {Scene} scene
 * @param {Wish} wish
 */
export function foresee(scene, wish) {
  if (!wish.isShown) return;
  if (wish.grip && wish.targets) {
    const { column, row } = wish.grip;
    const cards = scene.piles[column].splice(row);
    const target = wish.targets[0];
    scene.piles[target].push(...cards);
    // Neither column is dimmed any further until the server says what can move there.
    scene.free[column] = Math.max(1, scene.free[column] - cards.length);
    scene.free[target] += cards.length;
  } else if (wish.fields.type === "deal") {
    const dealtTo = scene.piles.slice(0, scene.stock);
    for (const pile of dealtTo) pile.push(DOWN);
    scene.stock -= dealtTo.length;
    scene.deals = Math.max(0, scene.deals - 1);
  }
}
