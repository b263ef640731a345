// Where everything goes, in pixels, for a table of any size. It never scrolls.

import { DOWN } from "./rules.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {Box & {strip: number}} Spot `strip` is how much of the card's top shows. */

/**
 * @typedef {object} Layout
 * @property {Box[]} bases Where each column's first card lies.
 * @property {number} pitch From one column to the next.
 * @property {number} bottom
 * @property {Box} stock
 * @property {Box[]} home
 * @property {boolean} isWide The stock and the finished runs are beside the columns, not below.
 */

const NUMBERS_HEIGHT = 14;
/** With a thinner strip than this a rank cannot be read, so the column goes on in a second lane. */
const THINNEST_STRIP = 10.5;
const NARROWEST_TO_SPLIT = 28;
/** A card's height over its width, when its column has no room to spare. */
const SHORT_CARD = 1.52;

/**
 * @param {number} width
 * @param {number} height
 * @param {number} columns
 * @param {number} runs
 * @returns {Layout}
 */
export function layOut(width, height, columns, runs) {
  const isWide = width > 1.2 * height;
  const margin = clamp(width * 0.008, 2, 14);
  const lanes = columns + (isWide ? 1.2 : 0);
  const tallestCard = height / (isWide ? 4.3 : 6);
  const pitch = Math.min((width - 2 * margin) / lanes, (tallestCard / 1.42) * 1.12);
  const gap = clamp(pitch * 0.1 - 1.2, 1.5, 16);
  // Narrow cards grow longer on a tall screen, where they are then easier to hit.
  const shape = pitch < 45 ? clamp(height / pitch / 7.5, SHORT_CARD, 2) : 1.42;
  const card = { width: pitch - gap, height: (pitch - gap) * shape };
  const left = (width - lanes * pitch + gap) / 2;
  const stockAndRuns = isWide
    ? stockAndRunsBeside(left, card, height - margin, runs)
    : stockAndRunsBelow(left, width - left, card, height, runs);
  const top = margin + NUMBERS_HEIGHT;
  const first = left + (lanes - columns) * pitch;
  return {
    bases: Array.from({ length: columns }, (_, at) => ({ x: first + at * pitch, y: top, ...card })),
    pitch,
    bottom: isWide ? height - margin : stockAndRuns.stock.y - 5,
    isWide,
    ...stockAndRuns,
  };
}

/**
 * @param {number} left
 * @param {number} right
 * @param {{width: number, height: number}} card
 * @param {number} height
 * @param {number} runs
 */
function stockAndRunsBelow(left, right, card, height, runs) {
  const width = Math.max(card.width, 30);
  const size = { width, height: width * 1.42, y: height - width * 1.42 - 5 };
  const stock = { x: right - width - 3, ...size };
  const room = stock.x - 2.2 * width - left;
  const step = Math.min(width + 3, room / (runs - 1));
  return {
    stock,
    home: Array.from({ length: runs }, (_, at) => ({ x: left + 3 + at * step, ...size })),
  };
}

/**
 * @param {number} x
 * @param {{width: number, height: number}} card
 * @param {number} bottom
 * @param {number} runs
 */
function stockAndRunsBeside(x, card, bottom, runs) {
  const stock = { x, y: NUMBERS_HEIGHT + 14, ...card };
  const first = stock.y + card.height * 1.25;
  const step = Math.min(card.height * 0.3, (bottom - first - card.height) / (runs - 1));
  return {
    stock,
    home: Array.from({ length: runs }, (_, at) => ({ x, y: first + at * step, ...card })),
  };
}

/**
 * Where each card of a column lies. When room is short, face-down cards give it up first, and the
 * cards that can move last.
 * @param {string[]} pile
 * @param {number} free
 * @param {Box} whole The first card's place, at its full length.
 * @param {number} bottom
 * @returns {Spot[]}
 */
export function spread(pile, free, whole, bottom) {
  const firstUp = pile.findIndex((card) => card !== DOWN);
  const downs = firstUp < 0 ? Math.max(0, pile.length - 1) : firstUp;
  const ups = Math.max(0, pile.length - 1 - downs);
  const isShort = downs * 7 + ups * 26 + whole.height < bottom - whole.y;
  const base = isShort
    ? whole
    : { ...whole, height: Math.min(whole.height, whole.width * SHORT_CARD) };
  const room = bottom - base.y - base.height;
  // A short column on an upright phone fans out, towards the thumb, over two thirds of the room.
  const usual = Math.min(Math.max(26, base.width * 0.33), base.width * (room > 300 ? 0.78 : 0.6));
  const share = base.width < 45 && room > 300 ? (room * 0.66) / (ups + downs * 0.75 || 1) : 0;
  const roomy = clamp(share, usual, Math.max(usual, base.height * 0.5));
  const tightest = Math.min(2.5, room / 3 / (downs || 1));
  const widest = Math.max(clamp(base.width * 0.2, 7, 13), Math.min(share, roomy) * 0.75);
  const downStep = clamp((room - ups * roomy) / (downs || 1), tightest, widest);
  const left = room - downs * downStep;
  const even = Math.min(roomy, left / (ups || 1));
  if (ups > 2 && even < THINNEST_STRIP && base.width >= NARROWEST_TO_SPLIT) {
    return inTwoLanes(pile.length, downs, tightest, base, bottom);
  }
  const frees = clamp(free - 1, 0, ups);
  const stucks = ups - frees;
  const readable = Math.min(even, Math.max(14, base.width * 0.24));
  const stuckStep = clamp((left - frees * roomy) / (stucks || 1), readable, roomy);
  const freeStep = Math.min(roomy, (left - stucks * stuckStep) / (frees || 1));
  const steps = [
    ...repeat(downStep, downs),
    ...repeat(stuckStep, stucks),
    ...repeat(freeStep, frees),
  ];
  return stack(base, steps).slice(0, pile.length);
}

/**
 * @param {number} length
 * @param {number} downs
 * @param {number} downStep
 * @param {Box} base
 * @param {number} bottom
 */
function inTwoLanes(length, downs, downStep, base, bottom) {
  const lane = { ...base, width: base.width / 2, height: base.height * 0.55 };
  const onTheLeft = Math.floor((length - downs) / 2);
  const onTheRight = length - downs - onTheLeft;
  const step = (bottom - base.y - lane.height - downs * downStep) / (onTheRight - 1);
  return [
    ...stack(lane, [...repeat(downStep, downs), ...repeat(step, onTheLeft - 1)]),
    ...stack({ ...lane, x: base.x + lane.width }, repeat(step, onTheRight - 1)),
  ];
}

/**
 * Lays cards one below another, so there is one card more than there are steps.
 * @param {Box} first
 * @param {number[]} steps
 * @returns {Spot[]}
 */
function stack(first, steps) {
  let y = first.y;
  return [...steps, first.height].map((strip) => {
    const spot = { ...first, y, strip };
    y += strip;
    return spot;
  });
}

/**
 * @param {number} value
 * @param {number} times
 * @returns {number[]}
 */
function repeat(value, times) {
  return Array(times).fill(value);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * Places an element in a box, on whole pixels of the screen so that its edges are sharp.
 * @param {HTMLElement} item
 * @param {Box} box
 */
export function setBox(item, box) {
  const [x, y, width, height] = [box.x, box.y, box.width, box.height].map(
    (length) => `${Math.round(length * devicePixelRatio) / devicePixelRatio}px`,
  );
  Object.assign(item.style, { transform: `translate(${x}, ${y})`, width, height });
}
