"""The real process, killed, and with its Redis killed and cut off."""

import asyncio
import random
import signal

import pytest

from bot.storage import open_store
from engine.notation import format_action
from tests.support.forked_bot import ForkedBot
from tests.support.person import saved_game
from tests.support.process import BotProcess
from tests.support.redis_server import CuttingProxy, RedisServer
from tests.support.tables import WINNING_SEED, won_game
from tests.support.telegram_server import TelegramServer
from tests.support.waiting import until

KILLS = 50

pytestmark = pytest.mark.long


class Typist:
    """Wanders up and down a winning line, and keeps the game that its messages should make."""

    def __init__(self, server, number):
        self.server, self.user = server, {"id": number, "is_bot": False, "first_name": "P"}
        self.game, self.chance = won_game().restart(), random.Random(number)
        server.say(self.user, f"/new {WINNING_SEED}")

    def type(self):
        depth = len(self.game.actions())
        if depth > 60 or (depth and self.chance.random() < 0.4):
            text, self.game = "u", self.game.undo()
        else:
            action = won_game().actions()[depth]
            text, self.game = format_action(self.game.view(), action), self.game.play(action)
        self.server.say(self.user, text)


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path, "--appendonly", "yes", "--appendfsync", "always") as server:
        yield server


@pytest.fixture
async def server():
    async with TelegramServer() as telegram:
        yield telegram


@pytest.fixture
def typists(server):
    return [Typist(server, number) for number in range(1, 6)]


@pytest.fixture
async def proxy(redis):
    async with CuttingProxy(redis) as cutting:
        yield cutting


@pytest.fixture
async def bot(tmp_path, proxy, server):
    async with BotProcess(tmp_path, proxy.url, server) as process:
        yield process


def burst(typists, rounds):
    for _ in range(rounds):
        for typist in typists:
            typist.type()


async def assert_every_game_is_what_was_sent(redis, server, typists):
    mark = len(server.touched)
    for typist in typists:
        server.say(typist.user, "/export")
    await until(lambda: len({m.chat for m in server.touched[mark:] if m.file}) == len(typists))
    store = await open_store(redis.url, None)
    for typist in typists:
        saved = await saved_game(store, f"telegram:{typist.user['id']}")
        assert (saved.game.history, saved.game.position) == (
            typist.game.history,
            typist.game.position,
        )
    await store.close()


async def test_fifty_kills_in_mid_play_lose_no_move_and_repeat_none(
    tmp_path, redis, server, typists
):
    chance = random.Random(1)
    async with ForkedBot(tmp_path, redis.url, server) as bot:
        await bot.start()
        for _ in range(KILLS):
            burst(typists, 3)
            answered = len(server.touched) + chance.randint(1, 3)
            await until(lambda answered=answered: len(server.touched) >= answered)
            burst(typists, 3)
            await asyncio.sleep(chance.random() * 0.08)
            await bot.kill()
            await bot.start()
        await assert_every_game_is_what_was_sent(redis, server, typists)


async def test_while_redis_is_down_players_are_told_and_their_moves_wait_in_order(
    redis, server, bot, typists
):
    await bot.ready()
    for also_kill_the_bot in (False, True):
        burst(typists, 6)
        await asyncio.sleep(0.05)
        redis.kill()
        mark = len(server.touched)
        burst(typists, 4)
        await until(lambda mark=mark: sum("is down" in m.text for m in server.touched[mark:]) >= 5)
        assert not (await bot.ready(503))["store"]
        assert (await bot.get("/healthz"))[0] == 200
        if also_kill_the_bot:
            await bot.end(signal.SIGKILL)
        redis.start()
        if also_kill_the_bot:
            await bot.start()
        await bot.ready()
        await assert_every_game_is_what_was_sent(redis, server, typists)


async def test_a_connection_cut_in_mid_write_plays_each_move_once(
    redis, proxy, server, bot, typists
):
    proxy.cuts += random.Random(1).choices(["request", "reply", "reply", ""], k=80)
    # Several players' writes may share a trip, so each makes enough moves to use up the cuts alone.
    burst(typists, 80)
    await assert_every_game_is_what_was_sent(redis, server, typists)
    assert not proxy.cuts


async def test_sigterm_drains_and_a_long_backlog_is_played_in_order(redis, server, bot, typists):
    burst(typists, 4)
    await until(lambda: server.touched)
    assert await bot.end() == 0
    assert "Traceback" not in bot.log
    burst(typists[:2], 250)
    await bot.start()
    await assert_every_game_is_what_was_sent(redis, server, typists)
