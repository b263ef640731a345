// The page's rules give what the engine gives. tests/bot/page/test_logic.py writes the positions.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { dropsOf, endsInWholeRun, gapsStopADeal } from "../../static/table/rules.js";
import { after, isAsSeen, viewOf } from "../../static/table/view.js";

const positions = readFileSync(process.env.POSITIONS, "utf8").split("\n").map(JSON.parse);

test("the same drops, in the same order and at the same cost", () => {
  for (const { cards, drops } of positions) {
    const { piles } = viewOf(cards);
    const found = piles.flatMap((pile, source) =>
      pile.flatMap((_, at) => dropsOf(piles, source, at + 1)),
    );
    const rows = found.map((drop) => [
      drop.source,
      drop.count,
      drop.target,
      drop.cost,
      drop.isIdle,
    ]);
    assert.deepEqual(rows, drops, JSON.stringify(cards));
  }
});

test("the same deals and runs to collect", () => {
  for (const { cards, canDeal, dealsOntoGaps, collectable } of positions) {
    const { piles, stock } = viewOf(cards);
    assert.equal(stock > 0 && (dealsOntoGaps || !gapsStopADeal(piles)), canDeal);
    assert.deepEqual(
      [...piles.keys()].filter((at) => endsInWholeRun(piles[at])),
      collectable,
    );
  }
});

test("the same table after an action, but for the cards that it shows", () => {
  for (const { cards, action, keepsRuns, next } of positions) {
    const [shown, saved] = [after(viewOf(cards), action, keepsRuns), viewOf(next)];
    // A card that is dealt or turned may complete a run, which nobody can foresee.
    if (action.type === "deal" && saved.home.length > shown.home.length) continue;
    const about = JSON.stringify([cards, action]);
    assert.ok(
      saved.piles.every((pile, at) => isAsSeen(pile, shown.piles[at])),
      about,
    );
    assert.deepEqual({ ...shown, piles: null }, { ...saved, piles: null }, about);
  }
});
