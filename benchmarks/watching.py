"""What 200 spectators cost the player, in the real process: python -m benchmarks.watching

Three players on the page move in turn, in blocks, at random moments about twice a second. Nobody
watches the first, who is the baseline. Linux only.
"""

import asyncio
import random
import statistics
import tempfile
import time
import uuid
from collections import defaultdict
from pathlib import Path

import aiohttp

from benchmarks.load import AS_HOSTED
from benchmarks.table import Player
from bot.play import ChangeAudience, Origin, Play, User, Watch, open_store
from tests.support.mini_app import launch_data
from tests.support.process import BotProcess
from tests.support.redis_server import RedisServer, free_port
from tests.support.telegram_server import TelegramServer
from tests.support.waiting import until

SPECTATORS, BLOCKS, MOVES = 200, 3, 20


def cpu_seconds(pid):
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


async def act(play, number, action):
    return await play.act(User("telegram", str(number), "P"), uuid.uuid4().hex, None, action)


async def count_tables(socket, counts):
    async for message in socket:
        counts["page"] += message.data.startswith('{"type":"table"')


async def main(folder, redis):
    address = f"127.0.0.1:{free_port()}"
    url = f"http://{address}/"
    settings = {"SPIDER_PUBLIC_URL": url, "SPIDER_WEB_LISTEN": address} | AS_HOSTED
    play, sent, readers = Play(await open_store(redis.url, None)), defaultdict(int), []
    async with (
        TelegramServer() as telegram,
        BotProcess(folder, redis.url, telegram, **settings) as bot,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
    ):
        await bot.ready()
        players = {}
        for name in ("nobody", "page", "chat"):
            players[name] = Player(await session.ws_connect(url + "socket", origin=url[:-1]))
            await players[name].sign_in()
        links = {
            n: await act(play, players[n].number, ChangeAudience(True)) for n in ("page", "chat")
        }
        for number in range(1000, 1000 + SPECTATORS):
            origin = Origin(User("telegram", str(number), "P").private_chat)
            await act(play, number, Watch(origin, code=links["page"].payload[2:]))
            socket = await session.ws_connect(url + "socket", origin=url[:-1])
            proof = launch_data({"id": number, "first_name": "P"}, time.time())
            await socket.send_json(
                {"type": "hello", "by": "telegram", "proof": proof, "start": "watch"}
            )
            assert (await socket.receive_json())["table"]["isWatched"]
            readers.append(asyncio.create_task(count_tables(socket, sent)))
            user = {"id": number + 1000, "is_bot": False, "first_name": "P"}
            telegram.say(user, f"/start {links['chat'].payload}")
        await until(lambda: sum(bool(m.png) for m in telegram.messages.values()) == SPECTATORS)
        times, cpu, chance = defaultdict(list), defaultdict(float), random.Random(1)
        for name, player in list(players.items()) * BLOCKS:
            before = cpu_seconds(bot.process.pid)
            for _move in range(MOVES):
                await asyncio.sleep(chance.uniform(0.1, 0.9))
                times[name].append(await player.move() * 1000)
            await asyncio.sleep(5)
            cpu[name] += cpu_seconds(bot.process.pid) - before
        sent["chat"] = sum(message.edits for message in telegram.messages.values())
        assert "ERROR" not in bot.log, bot.log
    await play.close()
    print("| Watched by | Median ms | Ratio | p90 ms | CPU ms a move | Updates a spectator |")
    for name, taken in times.items():
        median, p90 = statistics.median(taken), statistics.quantiles(taken, n=10)[-1]
        ratio, each = median / statistics.median(times["nobody"]), cpu[name] * 1000 / len(taken)
        figures = f"{median:.1f} | {ratio:.2f} | {p90:.1f} | {each:.0f}"
        print(f"| {name} | {figures} | {sent[name] / SPECTATORS:.0f} |")


if __name__ == "__main__":
    durable = ("--appendonly", "yes", "--appendfsync", "always")
    with tempfile.TemporaryDirectory() as path, RedisServer(path, *durable) as server:
        asyncio.run(main(Path(path), server))
