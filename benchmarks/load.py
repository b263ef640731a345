"""The real process, from update to uploaded PNG: python -m benchmarks.load [SOAK_SECONDS] [OLD]

Linux only, with two cores. Redis syncs every write to disk, as in the compose file. OLD is a
checkout of an earlier release, which then takes turns with this one at playing flat out.
"""

import asyncio
import gc
import itertools
import os
import random
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.crowd import LightServer, Person
from bot.storage import open_store
from renderers.picture import render_png
from tests.support.process import BotProcess
from tests.support.redis_server import RedisServer

RATE, PLAYERS, AT_ONCE, SECONDS = 30, 1000, 32, 15
AS_HOSTED = {
    "SPIDER_WORKERS": "2",
    "SPIDER_WORKER_NICENESS": "10",
    "SPIDER_COMMANDS_PER_MINUTE": "100000",
}
"""The tests' own settings differ; only the limit on each player is lifted here."""
_numbers = itertools.count(1)


async def crowd(server, store, size, **state):
    people = [Person(server, next(_numbers), **state) for _ in range(size)]
    for start in range(0, size, 100):
        await asyncio.gather(*(person.store(store) for person in people[start : start + 100]))
    return people


def megabytes(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1024


def cpu_seconds(process):
    """What the process itself has used so far, without its workers."""
    user, system = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def spread(times):
    times = sorted(times)
    return f"{statistics.median(times) * 1000:.1f} | {times[len(times) * 99 // 100] * 1000:.1f}"


async def flat_out(name, bot, people):
    """The bot gets one core, and everything else the other."""
    cores = os.sched_getaffinity(0)
    for thread in Path(f"/proc/{bot.process.pid}/task").iterdir():
        os.sched_setaffinity(int(thread.name), {min(cores)})
    os.sched_setaffinity(0, {max(cores)})

    async def play(person, tap, end):
        while time.perf_counter() < end:
            times.append(await person.move(tap))

    for tap in (True, False):
        times, start = [], time.perf_counter()
        await asyncio.gather(*(play(person, tap, start + SECONDS) for person in people))
        figures = f"{len(times) / (time.perf_counter() - start):.0f} | {spread(times)}"
        way = "taps" if tap else "typed"
        print(f"| {name}, flat out, {way} | {figures} | {megabytes(bot.process.pid):.0f} |")
    os.sched_setaffinity(0, cores)
    os.sched_setaffinity(bot.process.pid, cores)


async def steady(name, bot, people, seconds):
    """Moves arrive at random whether or not earlier ones are answered; one in five is typed."""
    chance, moves, memory, start = random.Random(1), [], [], time.perf_counter()
    due = start
    gc.freeze()  # The driver's own pauses would count as the bot's.
    for person in itertools.islice(itertools.cycle(people), RATE * seconds):
        due += chance.expovariate(RATE)
        await asyncio.sleep(due - time.perf_counter())
        moves.append(asyncio.create_task(person.move(chance.random() < 0.8)))
        if len(moves) % (RATE * seconds // 5) == 0:
            memory.append(f"{megabytes(bot.process.pid):.0f}")
    times = await asyncio.gather(*moves)
    print(f"| {name}, steady for {seconds} s | {RATE} | {spread(times)} | {', '.join(memory)} |")


async def keep_searching(people, counts):
    async def ask(command, some):
        for person in itertools.cycle(some):
            await person.send(command)
            counts.append(command)
            await person.move()
            await asyncio.sleep(0.3)

    await asyncio.gather(
        ask("/solve", people[::3]), ask("/solve", people[1::3]), ask("/hint", people[2::3])
    )


async def one_at_a_time(*groups):
    """The median milliseconds of each group's moves, taken in turn."""
    times = [[] for _ in groups]
    for row in [*zip(*groups, strict=True)] * 4:
        for person, own in zip(row, times, strict=True):
            own.append(await person.move())
    return [statistics.median(own) * 1000 for own in times]


async def growth(server, store, redis):
    early, late = [await crowd(server, store, 100, depth=20, moves=n) for n in (20, 2000)]
    print("\nMove 20: {:.1f} ms; move 2,000: {:.1f} ms".format(*await one_at_a_time(early, late)))
    for total in (10_000, 100_000):
        while (stored := next(_numbers)) < total:
            await crowd(server, store, min(5000, total - stored))
        print(f"{total} stored games: {(await one_at_a_time(early))[0]:.1f} ms")
    (person,) = await crowd(server, store, 1)
    while person.moves < 150:
        await person.move(tap=False)
    keys = redis.command("KEYS", f"*:{person.user['id']}}}*")
    size = sum(redis.command("MEMORY", "USAGE", key) for key in keys)
    print(f"A player with a game of 150 moves: {size} bytes of Redis in {len(keys)} keys")


async def take_turns(folder, redis, store, today, checkout):
    """``today`` is the running bot and its server. Each has three turns, so drift hits both."""
    async with (
        LightServer() as server,
        BotProcess(folder, redis.url, server, PYTHONPATH=str(checkout), **AS_HOSTED) as earlier,
    ):
        await earlier.ready()
        await asyncio.sleep(SECONDS)  # For its workers to start.
        for name, (bot, its_server) in [("Earlier", (earlier, server)), ("Bot", today)] * 3:
            await flat_out(name, bot, await crowd(its_server, store, AT_ONCE))


async def main(folder, redis, soak, checkout):
    store = await open_store(redis.url, folder)
    print("| Run | Moves a second | Median ms | p99 ms | Memory MB |\n|---|---|---|---|---|")
    async with (
        LightServer() as server,
        BotProcess(folder, redis.url, server, **AS_HOSTED) as bot,
    ):
        await bot.ready()
        while redis.command("EXISTS", "spider:{stock}:r:spider 4") == 0:
            await asyncio.sleep(1)
        await asyncio.sleep(8)  # For the supply to fill.
        await flat_out("Bot", bot, await crowd(server, store, AT_ONCE))
        if checkout:
            await take_turns(folder, redis, store, (bot, server), checkout)
        size, searches = int(statistics.median(server.sizes)), []
        people, askers = await crowd(server, store, PLAYERS), await crowd(server, store, 90)
        searching = asyncio.create_task(keep_searching(askers, searches))
        await steady("Bot with searches", bot, people, soak)
        assert not searching.done(), searching.exception()
        searching.cancel()

        pictures = [render_png(person.saved.view()) for person in people[:200]]
        (folder / "fixed.png").write_bytes(min(pictures, key=lambda png: abs(len(png) - size)))
        async with LightServer() as other:
            bare = BotProcess(folder, redis.url, other)
            bare.command = [sys.executable, "-m", "benchmarks.bare_bot"]
            async with bare:
                people = [Person(other, number) for number in range(1, PLAYERS + 1)]
                await people[0].move()
                await flat_out("Baseline", bare, people[:AT_ONCE])
                await steady("Baseline", bare, people, 30)
        children = Path(f"/proc/{bot.process.pid}/task").glob("*/children")
        workers = [round(megabytes(pid)) for file in children for pid in file.read_text().split()]
        print(f"\nPictures of {size} bytes; {len(searches)} searches; workers of {workers} MB")
        await growth(server, store, redis)
        assert "ERROR" not in bot.log, bot.log
    await store.close()


if __name__ == "__main__":
    durable = ("--appendonly", "yes", "--appendfsync", "always")
    with tempfile.TemporaryDirectory() as name, RedisServer(name, *durable) as server:
        soak = int(sys.argv[1]) if sys.argv[1:] else 600
        checkout = Path(sys.argv[2]).resolve() if sys.argv[2:] else None
        asyncio.run(main(Path(name), server, soak, checkout))
