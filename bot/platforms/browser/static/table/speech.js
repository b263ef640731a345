// What a screen reader hears. It is worked out from two tables, so a move in the chat is heard too.

/** @import {View} from "./view.js" */
import { byId, element } from "../common/dom.js";
import { phrase, words } from "../common/words.js";
import { DOWN } from "./rules.js";

const SENTENCES_KEPT = 6;

/** @param {string} text */
export function say(text) {
  if (!text) return;
  const region = byId("speech");
  region.append(element("p", "", text));
  if (region.children.length > SENTENCES_KEPT) region.firstElementChild?.remove();
}

/**
 * @param {string[]} codes
 * @param {number} column
 */
export function sayColumn(codes, column) {
  const downs = codes.filter((code) => code === DOWN).length;
  const parts = [downs && phrase("faceDown", { count: downs }), ...codes.slice(downs).map(nameOf)];
  const cards = parts.filter(Boolean).join(", ");
  say(phrase(cards ? "columnHolds" : "columnEmpty", { column: column + 1, cards }));
}

/**
 * @param {View} before
 * @param {View} after
 */
export function sayChanges(before, after) {
  const changes = after.piles.map((pile, column) =>
    changeIn(before.piles[column], pile, column + 1),
  );
  const sentences = [];
  if (after.stock < before.stock) {
    const cards = changes.flatMap(({ gained }) => gained.slice(-1)).map(nameOf);
    sentences.push(phrase("dealt", { cards: cards.join(", ") }));
  } else if (after.stock > before.stock) {
    sentences.push(phrase("dealTakenBack"));
  } else {
    for (const { column, gained } of changes.filter((change) => change.gained.length > 0)) {
      const source = changes.find(({ lost }) => lost.includes(gained[0]))?.column;
      const card = nameOf(gained[0]);
      sentences.push(
        source
          ? phrase("moved", { card, source, target: column })
          : phrase("columnHolds", { column, cards: card }),
      );
    }
  }
  if (after.home.length > before.home.length) sentences.push(phrase("runCompleted"));
  for (const { column, turned } of changes) {
    sentences.push(...turned.map((code) => phrase("turned", { card: nameOf(code), column })));
  }
  say(sentences.join(" "));
}

/**
 * @param {string[]} old
 * @param {string[]} pile
 * @param {number} column
 */
function changeIn(old, pile, column) {
  const differsAt = old.findIndex(
    (code, row) => !pile[row] || (code !== pile[row] && ![code, pile[row]].includes(DOWN)),
  );
  const kept = differsAt < 0 ? old.length : differsAt;
  const turned = pile.slice(0, kept).filter((code, row) => old[row] === DOWN && code !== DOWN);
  return { column, turned, lost: old.slice(kept), gained: pile.slice(kept) };
}

/** @param {string} code */
function nameOf(code) {
  return words.cards[code] ?? "?";
}
