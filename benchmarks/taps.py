"""Taps per move for someone who follows won games with buttons: python -m benchmarks.taps FILE

FILE is a table file of wins. The baseline is a bot that always asks for a column and a target.
"""

import asyncio
import itertools
import sys
import tempfile
from collections import Counter
from pathlib import Path

from bot.chat.requests import Request
from bot.chat.router import Router
from bot.cli.table_files import load_tables
from bot.players.games import SavedGame
from bot.players.identity import Chat, User
from bot.players.keys import PLAYER, game_name, player_space
from bot.players.player import Player
from bot.storage import open_store
from bot.storage.records import Transaction
from engine.moves import Move
from tests.support.tapping import button_for


async def follow(router, table, name):
    user, chat, numbers = User("bench", name, name), Chat("bench", name), itertools.count()
    records, saved = (
        Transaction(router.play.services.store, player_space(user.key)),
        SavedGame.begin(table.game),
    )
    records.put(game_name(saved.id), saved)
    records.put(PLAYER, Player(casual=saved.id))
    await records.commit()
    reply, taps = await router.handle(Request("start", user, chat, "board")), 0
    for action in table.moves:
        is_played = False
        while not is_played:
            buttons = {button.label: button.data for row in reply.buttons for button in row}
            label, is_played = button_for(buttons, action)
            reply = await router.handle(
                Request.tapped(str(next(numbers)), user, chat, buttons[label])
            )
            taps += 1
    assert reply.board.view.won
    return taps


async def main(file):
    totals = {}
    with tempfile.TemporaryDirectory() as folder:
        router = Router(await open_store(None, Path(folder)))
        for number, table in enumerate(load_tables(file)):
            start, moves = table.game.opening, len(table.moves)
            baseline = moves + sum(isinstance(action, Move) for action in table.moves)
            taps = await follow(router, table, str(number))
            for name in (f"{start.variant.name}, suits: {start.suits}", "All"):
                totals.setdefault(name, Counter()).update(
                    games=1, moves=moves, taps=taps, baseline=baseline
                )
        await router.play.services.store.close()
    print("| Games | Number | Moves | Taps a move | Baseline |\n|---|---|---|---|---|")
    for name, n in sorted(totals.items(), key=lambda item: item[0] == "All"):
        ratios = f"{n['taps'] / n['moves']:.2f} | {n['baseline'] / n['moves']:.2f}"
        print(f"| {name} | {n['games']} | {n['moves']} | {ratios} |")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
