"""The browser table's socket, in the real process: python -m benchmarks.table [SECONDS]

Linux only, with two cores. The server gets one, and Redis and the players share the other. Redis
syncs every write to disk, as in the compose file.
"""

import asyncio
import gc
import itertools
import os
import random
import resource
import sys
import tempfile
import time
from pathlib import Path

import aiohttp
import msgspec

from benchmarks.load import AS_HOSTED, megabytes, spread
from bot.deals.supply import starters
from engine.lines import read_line
from tests.support.mini_app import launch_data
from tests.support.process import BotProcess
from tests.support.redis_server import RedisServer, free_port
from tests.support.sockets import request_for
from tests.support.telegram_server import TelegramServer

AT_ONCE, PLAYERS, RATE = 64, 2000, 200
_numbers = itertools.count(1)


class Player:
    """Follows the winning line of a two-suit deal, and starts again when no card is hidden."""

    def __init__(self, socket):
        self.socket, self.number, self.table = socket, next(_numbers), None
        proof = starters()["spider 2"][self.number % 12]
        self.seed, self.line = proof.seed, list(map(request_for, read_line(proof.line)))
        self._answers = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self.socket:
            frame = msgspec.json.decode(message.data)
            assert not frame.keys() & {"refusal", "why"}, frame
            if frame["type"] in ("answer", "welcome"):
                self.table = frame.get("table")
                self._answers.put_nowait(frame)

    async def ask(self, frame):
        await self.socket.send_bytes(msgspec.json.encode({"id": f"{next(_numbers)}"} | frame))
        await self._answers.get()

    async def sign_in(self):
        proof = launch_data({"id": self.number, "first_name": "P"}, time.time())
        await self.ask({"type": "hello", "by": "telegram", "proof": proof})
        await self.start()

    async def start(self):
        await self.ask({"type": "new", "suits": 2, "seed": self.seed, "drop": True})

    async def move(self):
        table = self.table or {"game": "", "revision": 0, "allowed": []}
        if "finish" in table["allowed"]:
            await self.start()
            table = self.table
        start = time.perf_counter()
        about = {"game": table["game"], "revision": table["revision"]}
        await self.ask(self.line[table["revision"]] | about)
        return time.perf_counter() - start


async def crowd(session, url, size):
    players = []
    for _ in range(0, size, 50):
        sockets = [await session.ws_connect(url + "socket", origin=url[:-1]) for _ in range(50)]
        players += map(Player, sockets)
        await asyncio.gather(*(player.sign_in() for player in players[-50:]))
    return players


def pin(pid, cores):
    for thread in Path(f"/proc/{pid}/task").iterdir():
        os.sched_setaffinity(int(thread.name), cores)


async def flat_out(players, seconds):
    times, end = [], time.perf_counter() + seconds

    async def play(player):
        while time.perf_counter() < end:
            times.append(await player.move())

    await asyncio.gather(*map(play, players))
    return len(times) / seconds, times


async def steady(players, seconds):
    """Moves arrive at random, whether or not earlier ones have been answered."""
    chance, moves, due = random.Random(1), [], time.perf_counter()
    for player in itertools.islice(itertools.cycle(players), RATE * seconds):
        due += chance.expovariate(RATE)
        await asyncio.sleep(due - time.perf_counter())
        moves.append(asyncio.create_task(player.move()))
    return RATE, await asyncio.gather(*moves)


async def measure(name, process, url, seconds):
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        players = await crowd(session, url, PLAYERS)
        pin(process.pid, {min(CORES)})
        gc.freeze()  # The players' own pauses would count as the server's.
        for run, some in ((flat_out, players[:AT_ONCE]), (steady, players)):
            rate, times = await run(some, seconds)
            figures = f"{rate:.0f} | {spread(times)} | {megabytes(process.pid):.0f}"
            print(f"| {name}, {run.__name__.replace('_', ' ')} | {figures} |", flush=True)


async def main(folder, redis, seconds):
    pin(redis.process.pid, {max(CORES)})
    address = f"127.0.0.1:{free_port()}"
    url = f"http://{address}/"
    settings = {"SPIDER_PUBLIC_URL": url, "SPIDER_WEB_LISTEN": address} | AS_HOSTED
    print("| Run | Moves a second | Median ms | p99 ms | Memory MB |\n|---|---|---|---|---|")
    async with TelegramServer() as telegram:
        async with BotProcess(folder, redis.url, telegram, **settings) as bot:
            await bot.ready()
            os.sched_setaffinity(0, {max(CORES)})
            await measure("Table", bot.process, url, seconds)
            assert "ERROR" not in bot.log, bot.log
        bare = BotProcess(folder, redis.url, **settings)
        bare.command = [sys.executable, "-m", "benchmarks.bare_socket"]
        bare.port = int(address.partition(":")[2])
        async with bare:
            await bare.ready()
            await measure("Baseline", bare.process, url, seconds)


if __name__ == "__main__":
    CORES = os.sched_getaffinity(0)
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    durable = ("--appendonly", "yes", "--appendfsync", "always")
    with tempfile.TemporaryDirectory() as name, RedisServer(name, *durable) as server:
        asyncio.run(main(Path(name), server, int(sys.argv[1]) if sys.argv[1:] else 30))
