"""What 1,000 kept games cost, beside a newcomer with one: python -m benchmarks.history

Requests go through the router on a real Redis. Both players have a game on, and at least one
before it, so each gets a list and a picture.
"""

import asyncio
import itertools
import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from redis.asyncio import Redis

from bot.chat.requests import Request
from bot.chat.router import Router
from bot.platforms.terminal import TerminalChat
from bot.players.games import SavedGame, Tallied
from bot.players.history import MAX_KEPT, keep
from bot.players.identity import Chat, User
from bot.players.keys import player_space
from bot.storage import open_store
from bot.storage.records import Transaction
from engine.game import Game
from engine.hints import make_plan
from engine.notation import format_action
from engine.variants import SPIDER
from tests.support.redis_server import RedisServer
from tests.support.tables import WINNING_SEED, played, won_game

SIZES = (1, MAX_KEPT)
MOVES = 150
_ids = itertools.count()


def games_of_150_moves(count):
    """Four-suit games, whose seeds are as long as a contest's."""
    games, chance = [], random.Random(1)
    while len(games) < count:
        game = Game.new(SPIDER, 4, chance.randbytes(16).hex())
        while game.moves < MOVES and (plan := make_plan(game.view())):
            game = played(game, plan[: MOVES - game.moves])
        games += [game] if game.moves == MOVES else []
    return games


async def fill(store, size, games):
    for number, game in zip(range(size), itertools.cycle(games)):
        saved, at = SavedGame.begin(game), time.time() - 3600 * (size - number)
        saved.started, saved.played_at, saved.ended = at - 900, at, at + 1
        saved.tallied, saved.practice, saved.resignation = Tallied.ENDED, True, 0
        saved.aside_at, saved.is_judged, saved.accuracy = MOVES, True, 60 + number % 30
        records = Transaction(store, player_space(f"terminal:{size}"))
        await keep(records, saved, at, spared=())
        await records.commit()


async def say(router, size, text):
    user = User("terminal", str(size), "Ann")
    start = time.perf_counter()
    reply = await router.handle(
        Request.typed(str(next(_ids)), user, Chat("terminal", user.id), text)
    )
    assert reply.is_message, reply.notice
    return time.perf_counter() - start


async def bytes_of(url, size):
    async with Redis.from_url(url) as redis:
        keys = [key async for key in redis.scan_iter(f"*{{p:terminal:{size}}}*")]
        return sum([await redis.memory_usage(key) for key in keys])


async def measure(url):
    store, games = await open_store(url, Path()), games_of_150_moves(20)
    router, times, actions = Router(store), defaultdict(list), won_game().actions()
    TerminalChat(router, Path(), "host", None)
    for size in SIZES:
        await fill(store, size, games)
    each = await bytes_of(url, MAX_KEPT) / MAX_KEPT
    for size in SIZES:
        await say(router, size, f"/new {WINNING_SEED}")
    for number, action in enumerate(actions[:100]):
        move = format_action(played(won_game().restart(), actions[:number]).view(), action)
        asked = {"A move": move, "`/history`": "/history", "`/stats`": "/stats"}
        asked["`/history`, narrowed"] = "/history spider page 50"
        for (what, message), size in itertools.product(asked.items(), SIZES):
            times[what, size].append(await say(router, size, message))
    await router.play.close()
    await store.close()
    print("| Request | Newcomer, ms | 1,000 games, ms | Ratio |\n|---|---|---|---|")
    for what in asked:
        few, many = (statistics.median(times[what, size]) * 1000 for size in SIZES)
        print(f"| {what} | {few:.2f} | {many:.2f} | {many / few:.2f} |")
    print(
        f"A kept game of {MOVES} moves takes {each:.0f} bytes of Redis, with its key and its row."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as server:
        asyncio.run(measure(server.url))
