"""The memory of all the Procfile's processes, while searching: python -m benchmarks.dyno [SECONDS]

The bot serves Telegram, Discord and the table. Players ask for solutions of the largest and hardest
games, and for hints, without a pause. The baseline is the same with the defaults for other hosts:
two workers, compiled for this processor. It needs Linux.
"""

import asyncio
import contextlib
import itertools
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.discord_server import DiscordServer
from tests.support.process import BotProcess, environment, procfile_command
from tests.support.redis_server import RedisServer, free_port
from tests.support.tables import ROOT
from tests.support.telegram_server import TelegramServer
from tests.support.waiting import until

ASKERS = [("gigantic 4", "/solve"), ("spider 4", "/solve"), ("spider 4", "/hint")]
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def megabytes(process):
    """Of a process and its children: resident, and with a page that they share counted once."""
    children = Path(f"/proc/{process}/task").glob("*/children")
    family = [process, *(pid for file in children for pid in file.read_text().split())]
    text = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in family)
    return [sum(map(int, re.findall(rf"\n{n}: *(\d+)", text))) / 1024 for n in ("Rss", "Pss")]


async def ask(server, number, game, command, waits):
    """Each time as a new player, who deals every row first in every other game."""
    for turn in itertools.count():
        user = {"id": 100_000 * number + turn, "is_bot": False, "first_name": "P"}

        def texts(user=user):
            return "".join(message.text for message in server.history(user["id"]))

        for line in [f"/new {game} seed:dyno{turn}", *["d d d d d"] * (turn % 2), command]:
            before, began = texts(), time.perf_counter()
            server.say(user, line)
            await until(lambda before=before, texts=texts: texts() != before)
        waits.append(time.perf_counter() - began)


async def measure(name, folder, redis, command, seconds):
    redis.command("FLUSHALL")
    address = f"127.0.0.1:{free_port()}"
    settings = {"SPIDER_PUBLIC_URL": f"http://{address}", "SPIDER_WEB_LISTEN": address}
    settings |= {"PATH": PATH, "DYNO": "web.1", "SPIDER_WORKERS": "", "SPIDER_WORKER_NICENESS": ""}
    async with TelegramServer() as telegram, DiscordServer() as discord:
        bot = BotProcess(folder, redis.url, telegram, discord, **settings)
        with_discord = f"-m tests.support.discord_server {discord.url}"
        bot.command = [word.replace("-m bot", with_discord) for word in command]
        async with bot:
            while not all((await bot.ready()).values()):
                await asyncio.sleep(0.2)
            waits, samples = {"/solve": [], "/hint": []}, []
            asking = [
                asyncio.create_task(ask(telegram, number, game, command, waits[command]))
                for number, (game, command) in enumerate(ASKERS, 1)
            ]
            end = time.monotonic() + seconds
            while time.monotonic() < end:
                with contextlib.suppress(OSError):  # A worker is being replaced.
                    samples.append(megabytes(bot.process.pid))
                await asyncio.sleep(0.05)
            assert not any(task.done() for task in asking), bot.log
            for task in asking:
                task.cancel()
            assert await bot.end() == 0
            assert "ERROR" not in bot.log, bot.log
    resident, shared_once = map(max, zip(*samples, strict=True))
    cells = [f"{len(each)}, {statistics.median(each):.2f} s" for each in waits.values()]
    print(f"| {name} | {resident:.0f} | {shared_once:.0f} | {' | '.join(cells)} |", flush=True)


async def main(folder, redis, seconds):
    subprocess.run(["bin/post_compile"], cwd=ROOT, env=environment(folder, PATH=PATH), check=True)
    print("| Run | Most resident, MB | With shared pages counted once | Solutions | Hints |")
    print("|---|---|---|---|---|")
    await measure("The Procfile", folder, redis, procfile_command("web"), seconds)
    await measure("Baseline", folder, redis, ["bash", "-c", "python -m bot run"], seconds)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, RedisServer(name) as server:
        asyncio.run(main(Path(name), server, int(sys.argv[1]) if sys.argv[1:] else 90))
