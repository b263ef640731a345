// The page's own shapes. Those of the frames are in connection/frames.d.ts.

/** @import {CheckAnswer, HintAnswer, PageUpdate, ReviewAnswer, SettingsAnswer, StandingsAnswer, Step} from "./connection/frames.js" */

/** @typedef {{source: number, count: number, target: number, cost: number, isIdle: boolean}} Drop */

/**
 * @typedef {object} Scene What is on the screen, which may be ahead of the server.
 * @property {string[][]} piles Each card's code, or "down".
 * @property {number[]} free
 * @property {number} stock
 * @property {number} deals
 * @property {string[]} home
 * @property {number} runs
 */

/** @typedef {Step["action"]} Action */

/** @typedef {PageUpdate & Partial<Omit<CheckAnswer & HintAnswer & ReviewAnswer & SettingsAnswer & StandingsAnswer, "type">>} Answer */

export {};
