// The queue of actions, against a server whose answers each test gives by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../../static/connection/game.js";

const FIRST = { type: "move", source: 0, count: 1, target: 1 };
const SECOND = { type: "move", source: 2, count: 1, target: 3 };

function tableOf(revision, ups, more = {}) {
  const columns = ups.map((up) => ({ down: 0, up }));
  const cards = { columns, stock: 0, deals: 0, home: [], runs: 8 };
  return { game: "a", revision, allowed: ["move", "undo"], isCasual: true, ...cards, ...more };
}

const START = tableOf(0, ["8S", "9H", "4D", "5D"]);
const AFTER_FIRST = tableOf(1, ["", "9H8S", "4D", "5D"]);

function begin(table = START) {
  const seen = { sent: [], lost: [], kept: [], isHolding: false };
  let resolve;
  seen.game = new Game(table, {
    send(request) {
      seen.sent.push(request);
      return new Promise((given) => {
        resolve = given;
      });
    },
    keep(_game, queue) {
      seen.kept = structuredClone(queue);
    },
    isHolding: () => seen.isHolding,
    onChange() {},
    onAnswer() {},
    onLost: (lost, why) => seen.lost.push([lost.map(({ draft }) => draft), why]),
  });
  seen.answer = (answer) => {
    resolve(answer);
    return new Promise(setImmediate);
  };
  return seen;
}

test("Undo shows at once, and takes back as many moves as the drag cost", async () => {
  const { game, sent, answer } = begin();
  game.play(FIRST);
  game.ask({ type: "undo" });
  assert.deepEqual(game.view.piles, [["8S"], ["9H"], ["4D"], ["5D"]]);
  await answer({ table: { ...AFTER_FIRST, revision: 3 } });
  assert.deepEqual([sent[1].type, sent[1].count, sent[1].revision], ["undo", 3, 3]);
  assert.equal(game.canShowUndo, false);
});

test("in a contest, Undo is not shown over a turned card", () => {
  const table = { ...structuredClone(START), isCasual: false };
  table.columns[0].down = 1;
  const { game } = begin(table);
  game.play(FIRST);
  assert.deepEqual([game.view.piles[0], game.canShowUndo], [["unknown"], false]);
});

test("a refused move is named, with those that were made after it", async () => {
  const { game, sent, lost, answer } = begin();
  game.play(FIRST);
  game.play(SECOND);
  await answer({ refusal: { reason: "attempt_over", text: "Over." } });
  assert.deepEqual([sent.length, lost], [1, [[[FIRST, SECOND], "Over."]]]);
});

for (const [where, company, count] of [
  ["one's own table", undefined, 1],
  ["a shared table", {}, 2],
]) {
  test(`after a move from elsewhere in other columns at ${where}, ${count} are sent`, async () => {
    const { game, sent, lost, answer } = begin({ ...START, company });
    game.play(FIRST);
    game.play(SECOND);
    game.receive(tableOf(2, ["9H8S", "", "4D", "5D"], { company }));
    await answer({ table: { ...AFTER_FIRST, company } });
    assert.deepEqual([sent.length, lost.length], [count, 2 - count]);
  });
}

test("moves that an earlier page did save are not called lost, and cannot be played again", async () => {
  const earlier = begin();
  earlier.game.play(FIRST);
  earlier.game.play(SECOND);
  const later = begin(tableOf(2, ["", "9H8S", "", "5D4D"]));
  later.game.resume(earlier.kept);
  for (const _move of earlier.kept)
    await later.answer({ refusal: { reason: "repeated", text: "" } });
  assert.deepEqual(
    later.sent.map(({ id }) => id),
    earlier.kept.map(({ id }) => id),
  );
  assert.ok(later.sent.every(({ revision }) => revision !== 2));
  assert.deepEqual([later.lost, later.kept], [[], []]);
});

test("another game waits until the cards in hand are put down", () => {
  const page = begin();
  page.isHolding = true;
  page.game.receive({ ...START, game: "b" });
  assert.equal(page.game.table.game, "a");
  page.isHolding = false;
  page.game.receive();
  assert.equal(page.game.table.game, "b");
});
