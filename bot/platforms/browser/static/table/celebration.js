// A fountain of cards for a win.

import { element, reducedMotion } from "../common/dom.js";
import { Card } from "./card.js";

const CARDS = 44;
const STEPS = 16;

/**
 * @param {HTMLElement} table
 * @param {string[]} suits
 * @returns {number} Milliseconds until it is worth covering with the score.
 */
export function celebrate(table, suits) {
  if (reducedMotion.matches) return 0;
  const { clientWidth: width, clientHeight: height } = table;
  const size = Math.max(34, Math.min(width, height) / 9);
  const spot = {
    x: width / 2 - size / 2,
    y: height + size,
    width: size,
    height: size * 1.42,
    strip: size,
  };
  const fountain = element("div", "marks");
  const flights = Array.from({ length: CARDS }, (_, at) => {
    const { node } = new Card("A23456789TJQK"[at % 13] + (suits[at % suits.length] ?? "S"), spot);
    const reach = (Math.random() - 0.5) * width * 1.5;
    const peak = height * (0.6 + Math.random() * 0.5);
    const spin = (Math.random() - 0.5) * 900;
    const transform = Array.from({ length: STEPS + 1 }, (_, step) => {
      const time = step / STEPS;
      const y = spot.y - 4 * peak * time * (1 - time);
      return `translate(${spot.x + reach * time}px, ${y}px) rotate(${spin * time}deg)`;
    });
    fountain.append(node);
    return node.animate({ transform }, { duration: 1900, delay: 450 + at * 55 }).finished;
  });
  table.append(fountain);
  Promise.allSettled(flights).then(() => fountain.remove());
  return 1700;
}
