"""What players with one planted bad habit are told: python -m benchmarks.habits [PLAYERS]

Each plays ten games like the coach but for the habit. The baseline has no habit.
"""

import asyncio
import sys
import tempfile
from collections import Counter
from pathlib import Path

from bot.players.games import SavedGame
from bot.players.habits import note_review, worst_habit
from bot.storage import open_store
from bot.storage.records import Transaction
from bot.workers import searches
from engine.coaching import Habit
from engine.tactics.reviews import review_of, turns_of
from tests.support.habits import game_with_habit


async def told(store, habit, suits, player):
    records = Transaction(store, "unsaved")
    for number in range(10):
        game = game_with_habit(habit, f"player {player} game {number}", suits)
        turns = turns_of(game)
        await note_review(
            records, SavedGame.begin(game), review_of(turns, list(map(searches.judge, turns)), 0)
        )
    worst = await worst_habit(records)
    return worst and worst.habit


async def main(folder, players):
    store = await open_store(None, Path(folder))
    print("| Planted habit | Suits | Told it | Told another | Told none |\n|---|---|---|---|---|")
    for habit in (Habit.EARLY_DEAL, Habit.LOST_GAP, Habit.OFF_SUIT, None):
        for suits in (2, 4):
            found = Counter([await told(store, habit, suits, n) for n in range(players)])
            none, same = found.pop(None, 0), found.pop(habit, 0)
            print(
                f"| {habit or 'Baseline'} | {suits} | {same} | {found.total()} | {none} |",
                flush=True,
            )
    await store.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(folder, int(sys.argv[1]) if sys.argv[1:] else 3))
