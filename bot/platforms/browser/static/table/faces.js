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

/**
 * The chat picture's busts, on a grid of 100. Each part is a paint and then an oval's centre and
 * radii, or a polygon's corners. Those marked `both` are the right half, and are mirrored.
 */
const HEAD = ["skin oval 50 53 19 23", "edge oval 42 50 2.6 2.6", "edge oval 58 50 2.6 2.6"];
const ROBE = ["ink both 66 72 90 82 98 100", "gold both 68 72 76 77 58 100"];
const COURTS = {
  J: [
    ...ROBE,
    "ink oval 50 52 26 22",
    ...HEAD,
    "edge oval 50 66 6 1.4",
    "gold shape 52 26 62 8 80 0 98 2 86 16 68 28",
    "ink oval 46 27 33 13",
    "gold shape 26 35 73 32 73 39 27 42",
  ],
  Q: [
    "ink oval 50 52 31 32",
    "ink oval 23 74 11 11",
    "ink oval 77 74 11 11",
    "gold both 60 78 78 88 86 100",
    "skin both 57 70 60 80 50 94",
    ...HEAD,
    "edge oval 50 65 5 2",
    "gold both 50 8 57 22 68 14 69 36 50 32",
    "gold oval 32 12 5 5",
    "gold oval 50 6 5 5",
    "gold oval 68 12 5 5",
  ],
  K: [
    ...ROBE,
    "ink oval 50 52 26 18",
    ...HEAD,
    "ink both 50 59 60 60 70 55 68 76 50 96",
    "skin oval 50 68 6 2.5",
    "gold both 50 0 62 20 82 4 73 39",
    "ink oval 50 28 4.5 4.5",
  ],
};

const PAINTS = { gold: "#f0b429", skin: "#ffdeba", edge: "#14161c" };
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

  if (rank in COURTS) return paintCourt(pen, rank, spot);
  const scale = (width * 0.86) / 64;
  pen.translate(width * 0.07, height * 0.96 - 72 * scale);
  pen.scale(scale, scale);
  if (width < LARGE_FROM) pip(pen, suit, 32, 45, 48);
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
 * @param {Spot} spot
 */
function paintCourt(pen, rank, spot) {
  const ink = pen.fillStyle;
  const side = Math.min(spot.width * 0.88, spot.height * 0.9 - rankHeight(spot) - 3);
  pen.translate((spot.width - side) / 2, spot.height * 0.97 - side);
  pen.scale(side / 100, side / 100);
  for (const part of COURTS[/** @type {keyof typeof COURTS} */ (rank)]) {
    const [paint, kind, ...words] = part.split(" ");
    const numbers = words.map(Number);
    pen.fillStyle = PAINTS[/** @type {keyof typeof PAINTS} */ (paint)] ?? ink;
    pen.beginPath();
    if (kind === "oval") {
      pen.ellipse(numbers[0], numbers[1], numbers[2], numbers[3], 0, 0, 2 * Math.PI);
    } else {
      const corners = numbers.flatMap((x, at) => (at % 2 ? [] : [[x, numbers[at + 1]]]));
      const mirrored = kind === "both" ? corners.map(([x, y]) => [100 - x, y]).reverse() : [];
      for (const [x, y] of [...corners, ...mirrored]) pen.lineTo(x, y);
    }
    pen.fill();
  }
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
