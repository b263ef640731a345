"""A rush on the real process, at Telegram's real pace: python -m benchmarks.rush

The dailies of 500 groups fall in one minute, while 300 people race and one plays a casual game. The
baseline is that one player alone. Then comes the crowd of `one_daily`; --crowd runs only that.
"""

import asyncio
import itertools
import re
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from aiohttp import web

from benchmarks import one_daily
from benchmarks.crowd import LightServer, Person
from benchmarks.load import AS_HOSTED, spread
from bot.contests.groups import change_group
from bot.features.dailies.records import OpenScheduledDaily, ProveNextDaily
from bot.play import Play
from bot.storage import open_store
from tests.support.process import BotProcess
from tests.support.redis_server import RedisServer
from tests.support.telegram_server import BOT
from tests.support.waiting import until

GROUPS, RACERS, SECONDS = 500, 300, 90
RACE = {"id": -1, "type": "supergroup", "title": "Race"}


class Server(LightServer):
    """It also notes when each group was first written to."""

    def __init__(self):
        super().__init__()
        self.posted = {}

    async def _serve(self, request):
        if request.match_info["method"] == "sendChatAction":
            return web.json_response({"ok": True, "result": True})
        if request.match_info["method"] in ("sendMessage", "editMessageText"):
            chat = int((fields := await request.post())["chat_id"])
            self.posted.setdefault(chat, time.time())
            if re.search("(?i)too many|went wrong|ran out", fields["text"]):
                self.faults.append(fields["text"])
            message = {
                "message_id": 1,
                "date": 1,
                "from": BOT,
                "chat": {"id": chat, "type": "group"},
            }
            return web.json_response({"ok": True, "result": message})
        return await super()._serve(request)


async def casual_play(person, seconds):
    times, end = [], time.time() + seconds
    while time.time() < end:
        times.append(await person.move())
        await asyncio.sleep(1.1)
    return times


async def race(server, racer, waits):
    """Each answers a board as soon as it comes."""
    await (first_board := server.waiting.setdefault(racer.user["id"], asyncio.Future()))
    assert first_board.result() > 0
    for text in itertools.chain(["/deal"] * 5, itertools.repeat("/board")):
        start = time.perf_counter()
        await racer.send(text)
        waits.append(time.perf_counter() - start)


async def schedule_dailies(store):
    """As if an admin had set them the day before, but for their deals, which are proved now."""
    services, keys = Play(store).services, [f"telegram:{-1000 - n}" for n in range(GROUPS)]
    for key in keys:
        await change_group(store, key, lambda group: setattr(group, "variant", "wisp"))
        await services.jobs.add(ProveNextDaily(key), time.time())
    while await store.count("jobs:any", "due"):
        await asyncio.sleep(1)
    due = (time.time() + 45) // 60 * 60 + 60
    hour = datetime.fromtimestamp(due, UTC).strftime("%H:%M")
    for key in keys:
        await change_group(store, key, lambda group: setattr(group, "post_at", hour))
        await services.jobs.add(OpenScheduledDaily(key), due)
    return due


async def main(folder, redis):
    store = await open_store(redis.url, folder)
    async with (
        Server() as server,
        BotProcess(folder, redis.url, server, TELEGRAM_PACING="on", **AS_HOSTED) as bot,
    ):
        await bot.ready()
        await (casual := Person(server, 1)).store(store)
        due = await schedule_dailies(store)
        racers = [Person(server, 100 + number) for number in range(RACERS)]
        server.say(racers[0].user, "/tournament start race", RACE)
        await until(lambda: RACE["id"] in server.posted)
        alone = await casual_play(casual, due - time.time() - 14)
        for racer in racers:
            server.chats[racer.user["id"]] = {"id": racer.user["id"], "type": "private"}
            server.say(racer.user, "/join", RACE)
        await asyncio.sleep(due - time.time())
        waits = []
        racing = [asyncio.create_task(race(server, racer, waits)) for racer in racers]
        server.say(racers[0].user, "/tournament go", RACE)
        in_the_rush = await casual_play(casual, SECONDS)
        assert not any(task.done() for task in racing)
        for task in racing:
            task.cancel()
        delays = [at - due for chat, at in server.posted.items() if chat <= -1000]
        assert "ERROR" not in bot.log, bot.log
    print("| Who waits | Count | Median ms | p99 ms |\n|---|---|---|---|")
    print(f"| The casual player, alone | {len(alone)} | {spread(alone or [0])} |")
    print(f"| The casual player, in the rush | {len(in_the_rush)} | {spread(in_the_rush)} |")
    print(f"| A racer | {len(waits)} | {spread(waits)} |")
    print(f"| A daily's post | {len(delays)} of {GROUPS} | {spread(delays)} |")
    await store.close()


if __name__ == "__main__":
    durable = ("--appendonly", "yes", "--appendfsync", "always")
    with tempfile.TemporaryDirectory() as name, RedisServer(name, *durable) as server:
        if "--crowd" not in sys.argv:
            asyncio.run(main(Path(name), server))
            server.command("FLUSHALL")
        asyncio.run(one_daily.main(Path(name), server))
