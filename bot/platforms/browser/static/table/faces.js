// The cards' faces. All is drawn here, so they are sharp at any size and need no font.
// Each is one canvas: as SVG, a hundred cards made every frame of a drag slow on a cheap phone.

/** @import {Spot} from "./layout.js" */
import { clamp } from "./layout.js";

/** Strokes in a box 10 wide and 14 tall; the ten's is 15 wide. */
const RANKS = {
  A: "M.8 13 5 1l4.2 12M2.3 9.4h5.4",
  2: "M1.5 4.2C1.5 0 8.5-.1 8.5 4.3 8.5 7.5 1.5 9.5 1.4 13h7.4",
  3: "M1.7 1h6.6L4.2 5.8C10.2 5.4 10 13 4.9 13 3 13 1.8 12.2 1.2 11",
  4: "M7 13V1L.8 9.6h8.7",
  5: "M8.2 1H2.5l-.6 5.4C4.5 4.3 8.7 5.3 8.7 9.1 8.7 13.8 2.6 14 1.3 11.2",
  6: "M7.7 1.5C3.5-.3 1.3 3.5 1.3 8.6 1.3 14.5 8.7 14.4 8.7 9.2 8.7 4.4 2.2 4.4 1.4 8.4",
  7: "M1.2 1h7.6L3.8 13",
  8: "M5 6.5C.7 6.5.7 1 5 1s4.3 5.5 0 5.5C0 6.5 0 13 5 13s5-6.5 0-6.5z",
  9: "M2.3 12.5C6.5 14.3 8.7 10.5 8.7 5.4 8.7-.5 1.3-.4 1.3 4.8 1.3 9.6 7.8 9.6 8.6 5.6",
  T: "M.8 2.6 3 1v12M10.5 1C5.7 1 5.7 13 10.5 13s4.8-12 0-12z",
  J: "M7.8 1v8.3C7.8 14.3 1.6 14.2 1.6 9.8",
  Q: "M4.9 1C-.3 1-.3 12.6 4.9 12.6S10.1 1 4.9 1zM5.4 9.2l4 4.2",
  K: "M1.6 1v12M8.7 1 1.6 8.4M4.2 5.9 9 13",
};

/** Filled, in a box of 20. */
const SUITS = {
  S: "M10 0C7 4.5 1 7.5 1 12a4.3 4.3 0 0 0 7.8 2.5C8.6 17 7.8 18.7 6 20h8c-1.8-1.3-2.6-3-2.8-5.5A4.3 4.3 0 0 0 19 12c0-4.5-6-7.5-9-12z",
  H: "M10 19.5C7.5 15 .3 11.5.3 6a5 5 0 0 1 9.7-1.5A5 5 0 0 1 19.7 6c0 5.5-7.2 9-9.7 13.5z",
  D: "M10 0Q13.5 5.5 18 10 13.5 14.5 10 20 6.5 14.5 2 10 6.5 5.5 10 0z",
  C: "M10 .3a4.4 4.4 0 0 0-3.2 7.4 4.4 4.4 0 1 0 2.2 6.4C8.8 17 7.8 18.8 6 20h8c-1.8-1.2-2.8-3-3-5.9a4.4 4.4 0 1 0 2.2-6.4A4.4 4.4 0 0 0 10 .3z",
};

/** For each rank: how far down the pips of each side are, then those of the middle. */
const PIPS = {
  2: [[], [0, 1]],
  3: [[], [0, 0.5, 1]],
  4: [[0, 1], []],
  5: [[0, 1], [0.5]],
  6: [[0, 0.5, 1], []],
  7: [[0, 0.5, 1], [0.25]],
  8: [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  9: [[0, 0.333, 0.667, 1], [0.5]],
  T: [
    [0, 0.333, 0.667, 1],
    [0.167, 0.833],
  ],
};

/** Each part is a paint and a path, in a box 64 wide and 72 tall. */
const FACE = [
  ["robe", "M6 72c0-17 10-23 26-23s26 6 26 23z"],
  ["gold", "M19 51c3 7 23 7 26 0l-4-3H23z"],
  ["skin", "M21 25h22v13c0 15-22 15-22 0z"],
  ["line", "M27 33v2M37 33v2M29 42q3 2 6 0"],
];
const COURTS = {
  J: [
    ["hair", "M18 24h28v17H18z"],
    ...FACE,
    ["gold", "M38 18C40 8 48 4 56 4c-2 8-8 14-16 16z"],
    ["robe", "M15 26c0-15 30-17 34-2l-3 4H19z"],
  ],
  Q: [
    ["hair", "M14 54c4-12-1-33 18-33s14 21 18 33z"],
    ...FACE,
    ["gold", "M20 27 17 13l9 6 6-12 6 12 9-6-3 14q-12-4-24 0z"],
  ],
  K: [
    ...FACE,
    ["beard", "M21 36c3 4 7 3 11 2 4 1 8 2 11-2 1 10-5 17-11 20-6-3-12-10-11-20z"],
    ["line", "M29 44h6"],
    ["gold", "M19 27 15 7l10 9 7-13 7 13 10-9-4 20z"],
  ],
};

const PAINTS = { gold: "#f0b429", skin: "#ffdeba", hair: "#8a5426", beard: "#ececec" };
const OUTLINE = "#2a2018";
const INKS = { S: "--spades", H: "--hearts", D: "--diamonds", C: "--clubs" };
/** A narrower card has one big suit sign in place of its pips. */
const LARGE_FROM = 56;

/** @type {Map<string, string>} */
const colours = new Map();

/** Call this when the theme changes, and then paint every card again. */
export function forgetColours() {
  colours.clear();
}

/** @param {string} name */
function colour(name) {
  if (!colours.has(name)) colours.set(name, getComputedStyle(document.body).getPropertyValue(name));
  return colours.get(name) ?? "";
}

/**
 * How tall a rank is drawn. It shrinks to fit the strip of the card that shows.
 * @param {Spot} spot
 */
export function rankHeight({ width, strip }) {
  const roomy = width < LARGE_FROM ? clamp(width * 0.56 + 2, 11, 19) : Math.max(19, width * 0.22);
  return clamp(Math.floor((strip - 2.5) * 2) / 2, 1, roomy);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} code Like `9S`.
 * @param {Spot} spot
 */
export function paintFace(canvas, [rank, suit], spot) {
  const { width, height } = spot;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  // That option keeps it off the GPU, where each canvas would be a layer of its own.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) return;
  pen.scale(canvas.width / width, canvas.height / height);
  pen.fillStyle = pen.strokeStyle = colour(INKS[/** @type {keyof typeof INKS} */ (suit)]);
  pen.lineCap = pen.lineJoin = "round";
  paintCorners(pen, rank, suit, spot);

  const scale = (width * 0.86) / 64;
  pen.translate(width * 0.07, height * 0.96 - 72 * scale);
  pen.scale(scale, scale);
  if (width < LARGE_FROM) pip(pen, suit, 32, 45, 48);
  else if (rank in COURTS) paintCourt(pen, rank, suit);
  else paintPips(pen, rank, suit);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} rank
 * @param {string} suit
 * @param {Spot} spot
 */
function paintCorners(pen, rank, suit, spot) {
  const { width } = spot;
  const tall = rankHeight(spot);
  const top = Math.max(1, Math.min(width * 0.06, (spot.strip - tall) / 2 - 0.3));
  const isTen = rank === "T";
  const wide = isTen ? Math.min(width * 0.5, tall * 1.12) : Math.min(width * 0.39, tall * 0.78);
  // The path is squeezed rather than the pen, so that a narrow rank keeps an even stroke.
  const place = new DOMMatrix()
    .translate(width * (isTen ? 0.04 : 0.07), top)
    .scale(wide / (isTen ? 15 : 10), tall / 14);
  const strokes = new Path2D();
  strokes.addPath(new Path2D(RANKS[/** @type {keyof typeof RANKS} */ (rank)]), place);
  pen.lineWidth = Math.max(1.35, Math.min(tall * 0.15, width * 0.075));
  pen.stroke(strokes);
  const size = Math.min(width * 0.42, tall + 0.4);
  pip(pen, suit, width * 0.96 - size / 2, top + tall / 2, size);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} rank
 * @param {string} suit
 */
function paintCourt(pen, rank, suit) {
  const ink = pen.fillStyle;
  pen.strokeStyle = OUTLINE;
  for (const [paint, outline] of COURTS[/** @type {keyof typeof COURTS} */ (rank)]) {
    const path = new Path2D(outline);
    pen.fillStyle = PAINTS[/** @type {keyof typeof PAINTS} */ (paint)] ?? ink;
    pen.lineWidth = paint === "line" ? 1.6 : 1.1;
    if (paint !== "line") pen.fill(path);
    if (paint !== "robe") pen.stroke(path);
  }
  pen.fillStyle = colour("--paper");
  pip(pen, suit, 32, 64, 11);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} rank
 * @param {string} suit
 */
function paintPips(pen, rank, suit) {
  if (rank === "A") return pip(pen, suit, 32, 34, 40);
  const [sides, middle] = PIPS[/** @type {keyof typeof PIPS} */ (rank)];
  for (const x of [14, 32, 50]) {
    for (const down of x === 32 ? middle : sides) pip(pen, suit, x, 9 + down * 54, 15.5);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} suit
 * @param {number} x Of its centre.
 * @param {number} y
 * @param {number} size
 */
function pip(pen, suit, x, y, size) {
  pen.save();
  pen.translate(x - size / 2, y - size / 2);
  pen.scale(size / 20, size / 20);
  pen.fill(new Path2D(SUITS[/** @type {keyof typeof SUITS} */ (suit)]));
  pen.restore();
}
