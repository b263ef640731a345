// The rules, for the cards that can be seen. A test holds them to the engine, which still decides.

/** @typedef {string[][]} Piles Each card is its code, such as `9S`, or `DOWN` or `UNKNOWN`. */
/** @typedef {{source: number, count: number, target: number}} Move */
/** @typedef {Move & {cost: number, isIdle: boolean}} Drop Idle means a whole column to a gap. */

export const DOWN = "down";
/** A card that has been turned or dealt, and that the server has yet to name. */
export const UNKNOWN = "unknown";

const RANKS = "A23456789TJQK";
const MOST_GAPS_USED = 4;

/**
 * From 1 for an Ace, or NaN for a card that cannot be seen, which then fits nothing.
 * @param {string | undefined} card
 */
function rankOf(card) {
  return card?.length === 2 ? RANKS.indexOf(card[0]) + 1 : Number.NaN;
}

/** @type {(card: string, onto: string | undefined) => boolean} */
export const fitsOn = (card, onto) => rankOf(card) + 1 === rankOf(onto);
/** @type {(card: string, onto: string | undefined) => boolean} */
const isLinked = (card, onto) => fitsOn(card, onto) && card[1] === onto?.[1];

/**
 * How many cards at the end of a pile move as one or, by another test, only descend.
 * @param {string[]} pile
 */
export function runLength(pile, holds = isLinked) {
  let length = Math.min(pile.length, 1);
  while (length < pile.length && holds(pile[pile.length - length], pile.at(-length - 1))) length++;
  return length;
}

/** @param {string[]} pile */
export function endsInWholeRun(pile) {
  return runLength(pile) === RANKS.length;
}

/**
 * Gaps that cannot be filled do not stop a deal.
 * @param {Piles} piles
 */
export function gapsStopADeal(piles) {
  return piles.some((pile) => pile.length === 0) && piles.flat().length >= piles.length;
}

/**
 * Everywhere that the last cards of a column may be put down, the best place first.
 * @param {Piles} piles
 * @param {number} source
 * @param {number} count
 * @returns {Drop[]}
 */
export function dropsOf(piles, source, count) {
  const pile = piles[source];
  const card = pile[pile.length - count];
  if (!rankOf(card) || count > runLength(pile, fitsOn)) return [];
  /** @param {string[]} onto Its own suit's longest run, then another's shortest, then a gap. */
  const order = (onto) => {
    if (onto.length === 0) return 100;
    return isLinked(card, onto.at(-1)) ? -runLength(onto) : runLength(onto);
  };
  return piles
    .flatMap((onto, target) => {
      if (onto.length > 0 && !fitsOn(card, onto.at(-1))) return [];
      const cost = stepsOf(piles, { source, count, target }).length;
      const isIdle = onto.length === 0 && count === pile.length;
      return cost ? [{ source, count, target, cost, isIdle }] : [];
    })
    .sort((one, other) => order(piles[one.target]) - order(piles[other.target]));
}

/**
 * The single moves that take a sequence to its target, by way of gaps and spare cards if its suits
 * are mixed. There are none if room is short, and they stop at one that completes a run.
 * @param {Piles} piles
 * @param {Move} move
 * @returns {Move[]}
 */
export function stepsOf(piles, { source, count, target }) {
  const cards = piles[source].slice(-count);
  const spares = cards.map((card) =>
    piles.findLastIndex((pile, at) => at !== source && at !== target && fitsOn(card, pile.at(-1))),
  );
  /** @type {Map<string, {cost: number, split: number, inGap: boolean}>} */
  const known = new Map();

  /**
   * The cheapest way to carry the cards from `top` up to `end`, with this many other gaps.
   * @type {(top: number, end: number, gaps: number, frees: boolean, fills: boolean) =>
   *   {cost: number, split: number, inGap: boolean}}
   */
  const cheapest = (top, end, gaps, frees, fills) => {
    const key = [top, end, gaps, frees, fills].join();
    let best = known.get(key);
    if (best) return best;
    const isOneRun = runLength(cards.slice(top, end)) === end - top;
    best = { cost: isOneRun ? 1 : Number.POSITIVE_INFINITY, split: 0, inGap: false };
    for (let split = top + 1; split < end && !isOneRun; split++) {
      for (const inGap of [false, true]) {
        if (inGap ? gaps === 0 : spares[split] < 0) continue;
        const left = gaps - Number(inGap);
        const cost =
          cheapest(split, end, left + Number(fills), false, inGap).cost +
          cheapest(top, split, left, frees, fills).cost +
          cheapest(split, end, left + Number(frees), inGap, false).cost;
        if (cost < best.cost) best = { cost, split, inGap };
      }
    }
    known.set(key, best);
    return best;
  };

  /**
   * @type {(top: number, end: number, from: number, to: number, gaps: number[], frees: boolean,
   *   fills: boolean) => Move[]}
   */
  const carry = (top, end, from, to, gaps, frees, fills) => {
    const { cost, split, inGap } = cheapest(top, end, gaps.length, frees, fills);
    if (!split) return cost === 1 ? [{ source: from, count: end - top, target: to }] : [];
    const [aside, left] = inGap ? [gaps[0], gaps.slice(1)] : [spares[split], gaps];
    return [
      ...carry(split, end, from, aside, fills ? [...left, to] : left, false, inGap),
      ...carry(top, split, from, to, left, frees, fills),
      ...carry(split, end, aside, to, frees ? [...left, from] : left, inGap, false),
    ];
  };

  const gaps = piles.flatMap((pile, at) => (pile.length > 0 || at === target ? [] : at));
  const [frees, fills] = [count === piles[source].length, piles[target].length === 0];
  const steps = carry(0, count, source, target, gaps.slice(0, MOST_GAPS_USED), frees, fills);
  const trial = piles.map((pile) => [...pile]);
  const completes = steps.findIndex((step) => endsInWholeRun(shift(trial, step)));
  return completes < 0 ? steps : steps.slice(0, completes + 1);
}

/**
 * Moves cards from one pile to another, and returns the other.
 * @param {Piles} piles
 * @param {Move} move
 */
export function shift(piles, { source, count, target }) {
  piles[target].push(...piles[source].splice(-count));
  return piles[target];
}
