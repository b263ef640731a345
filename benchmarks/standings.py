"""A move and a page of standings, at 100 entrants and at 10,000: python -m benchmarks.standings"""

import asyncio
import itertools
import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from bot.chat.requests import Request
from bot.chat.router import Router
from bot.contests.contest import contest_space, load_contest
from bot.contests.entries import Entry, Result, put_entry
from bot.contests.groups import group_of
from bot.platforms.terminal import TerminalChat
from bot.players.identity import Chat, User
from bot.storage import open_store
from bot.storage.records import Transaction
from engine.notation import format_action
from tests.support.redis_server import RedisServer
from tests.support.tables import WINNING_SEED, played, won_game

SIZES = (100, 10_000)
PLAYERS, MOVES = 8, 60
_ids = itertools.count()


async def say(router, size, player, text):
    user, chat = User("terminal", f"{size}x{player}", "Ann"), Chat("terminal", str(size), True)
    start = time.perf_counter()
    reply = await router.handle(Request.typed(str(next(_ids)), user, chat, text))
    assert reply.is_message, reply.notice
    return time.perf_counter() - start


async def fill(router, size):
    await say(router, size, 0, f"/tournament start {WINNING_SEED}")
    store, chance = router.play.services.store, random.Random(1)
    group = await group_of(store, Chat("terminal", str(size), True))
    contest = await load_contest(store, group.tournament)
    records = Transaction(store, contest_space(contest.id))
    for number in range(size - PLAYERS):
        result = Result(turned=chance.randrange(44), moves=chance.randrange(1, 200))
        entry = Entry(name=f"Player {number}", group=group.key, result=result)
        put_entry(records, contest, f"terminal:other{number}", entry)
    await records.commit()
    for player in range(PLAYERS):
        await say(router, size, player, "/join")


async def measure(url):
    store = await open_store(url, Path())
    router, times, actions = Router(store), defaultdict(list), won_game().actions()
    TerminalChat(router, Path(), "host", None)
    for size in SIZES:
        await fill(router, size)
    for number, action in enumerate(actions[:MOVES]):
        text = format_action(played(won_game().restart(), actions[:number]).view(), action)
        for player, size in itertools.product(range(PLAYERS), SIZES):
            asked = {
                "A move": text,
                "First page": "/standings",
                "Middle page": f"/standings {size // 20}",
            }
            for what, message in asked.items():
                times[what, size].append(await say(router, size, player, message))
    await store.close()
    print("| Request | 100 entrants, ms | 10,000 entrants, ms | Ratio |\n|---|---|---|---|")
    for what in asked:
        few, many = (statistics.median(times[what, size]) * 1000 for size in SIZES)
        print(f"| {what} | {few:.2f} | {many:.2f} | {many / few:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as server:
        asyncio.run(measure(server.url))
