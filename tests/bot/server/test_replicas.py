"""Several real processes on one store."""

import asyncio
import re

import aiohttp
import pytest

from bot.storage import open_store
from tests.support.contests import table_of
from tests.support.discord_server import DiscordServer
from tests.support.person import saved_game
from tests.support.process import BotProcess
from tests.support.redis_server import free_port
from tests.support.telegram_server import TelegramServer
from tests.support.waiting import until

pytestmark = pytest.mark.long


def user(number):
    return {"id": number, "is_bot": False, "first_name": f"P{number}"}


@pytest.fixture(params=["redis", "cluster"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def pair(tmp_path, url):
    """The server, the two webhook addresses, and the store."""
    ports, store = [free_port(), free_port()], await open_store(url, None)
    async with TelegramServer() as server:
        first, second = (
            BotProcess(
                tmp_path,
                url,
                server,
                SPIDER_WORKERS="1",
                TELEGRAM_REPLICAS="2",
                TELEGRAM_WEBHOOK_URL="https://bot.example/hook",
                TELEGRAM_WEBHOOK_LISTEN=str(port),
            )
            for port in ports
        )
        async with first, second:
            await asyncio.gather(first.ready(), second.ready(), until(lambda: server.webhook))
            yield server, [f"http://127.0.0.1:{port}/hook" for port in ports], store
            assert await asyncio.gather(first.end(), second.end()) == [0, 0]
            assert "ERROR" not in first.log + second.log
    await store.close()


async def to_both(server, hooks, *updates):
    statuses = await asyncio.gather(*(server.deliver(u, hook) for u in updates for hook in hooks))
    assert set(statuses) == {200}


async def test_two_replicas_race_on_one_game_and_check_the_secret(pair):
    server, hooks, store = pair
    await to_both(server, hooks, server.say(user(1), "/new seed:a"))
    assert await server.deliver(server.say(user(1), "/deal"), hooks[0], "wrong") == 403
    assert await server.deliver({"nonsense": 1}, hooks[0]) == 400
    async with aiohttp.request("POST", hooks[1], json={"update_id": 1}) as r:
        assert r.status == 403
    await to_both(server, hooks, *(server.say(user(1), "d, u") for _ in range(20)))
    assert (await saved_game(store, "telegram:1")).game.history == ("D U " * 20).strip()


async def test_two_replicas_race_on_one_tournament(pair):
    server, hooks, _ = pair
    group, people = {"id": -5, "type": "supergroup", "title": "Club"}, list(map(user, range(1, 7)))
    server.members[-5] = dict.fromkeys(range(1, 7), "creator")
    starts = [server.say(person, "/tournament start", group) for person in people[:2]]
    await asyncio.gather(*map(server.deliver, starts, hooks))
    await until(lambda: len(server.history(-5)) >= 2)
    (lobby,) = [message for message in server.history(-5) if "SHA-256" in message.text]
    payload = re.search("start=(.*)", lobby.buttons["Join"])[1]
    await to_both(server, hooks, *(server.say(person, f"/start {payload}") for person in people))
    deals = [server.say(person, "d") for person in people[:5] for _ in range(person["id"])]
    await to_both(server, hooks, *deals)
    await to_both(server, hooks, server.say(people[0], "/tournament end", group))
    await until(lambda: any("🏁" in message.text for message in server.history(-5)))
    assert sum("🏁" in message.text for message in server.history(-5)) == 1
    rows = table_of(lobby.text)
    moves = {name: result.rpartition(", ")[2].partition(" · ")[0] for _, name, result in rows}
    assert moves == {"P1": "1 move", "P6": "no move"} | {f"P{n}": f"{n} moves" for n in range(2, 6)}
    await server.deliver(server.say(people[0], "/leaderboard season", group), hooks[0])
    await until(lambda: server.history(-5)[-1].text.count(" – 2\n") == 5)


async def test_discord_shards_are_split_by_a_setting_and_share_a_game(tmp_path, redis_url):
    async with (
        DiscordServer() as server,
        BotProcess(tmp_path, redis_url, discord=server, DISCORD_SHARDS="0/2") as first,
        BotProcess(tmp_path, redis_url, discord=server, DISCORD_SHARDS="1/2") as second,
    ):
        await asyncio.gather(first.ready(), second.ready())
        assert (sorted(server.identified), server.syncs) == ([[0, 2], [1, 2]], 1)
        for shard, name, answer in [
            (0, "new", "Spider"),
            (1, "deal", "Played"),
            (0, "score", "-1"),
        ]:
            sent = await server.slash(7, name, shard)
            assert answer in (await until(lambda sent=sent: sent.texts))[0]
        assert await asyncio.gather(first.end(), second.end()) == [0, 0]
