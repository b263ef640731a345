"""The real process against a Discord with a gateway and a wall-clock deadline."""

import pytest

from bot.storage import open_store
from tests.support.discord_server import DiscordServer
from tests.support.person import saved_game
from tests.support.process import BotProcess
from tests.support.redis_server import free_port
from tests.support.telegram_server import TOKEN, ApiError, TelegramServer
from tests.support.waiting import until

pytestmark = pytest.mark.long

ANN = {"id": 1, "is_bot": False, "first_name": "Ann"}


@pytest.fixture
async def stage(tmp_path, redis_url):
    store = await open_store(redis_url, None)

    async def history(user):
        return (await saved_game(store, f"discord:{user}")).game.history

    async with DiscordServer() as server, BotProcess(tmp_path, redis_url, discord=server) as bot:
        await bot.ready()
        yield server, history
        assert await bot.end() == 0
        assert server.token not in bot.log
        assert "Traceback" not in bot.log
    await store.close()


async def answered(server, user, name, **options):
    sent = await server.slash(user, name, **options)
    return "\n".join(await until(lambda: sent.texts))


async def test_every_interaction_is_answered_in_three_seconds_while_searches_run(stage):
    server, history = stage
    for user in range(1, 6):
        await answered(server, user, "new", suits="4", variant="spiderwort")
    searches = [await server.slash(user, "solve") for user in range(1, 5)]
    for _ in range(10):
        assert "Played" in await answered(server, 5, "move", move="d, u")
    await until(lambda: all(search.acknowledged for search in searches))
    assert not searches[-1].texts, "the searches should still have been running"
    await until(lambda: all(search.texts for search in searches))
    assert await history(5) == ("D U " * 10).strip()


async def test_a_slow_tap_shows_that_the_bot_is_typing(stage):
    server, _history = stage
    await answered(server, 1, "new", suits="4", variant="spiderwort")
    await server.slash(1, "", tap="1|solve||1|")
    await until(lambda: server.is_typing)


async def test_a_gateway_resume_loses_nothing_and_repeats_nothing(stage):
    server, history = stage
    await answered(server, 1, "new")
    await answered(server, 1, "deal")
    await server.sessions[0].socket.close(code=4000)
    assert "Took back" in await answered(server, 1, "undo")
    assert (await history(1), server.resumes, len(server.identified)) == ("D U", 1, 1)


async def test_an_expired_token_loses_no_move_and_missing_rights_are_explained(stage):
    server, history = stage
    await answered(server, 1, "new")
    expired = await server.slash(1, "deal", error=(401, 50027))
    await until(lambda: not expired.error)
    text = await answered(server, 1, "deal", error=(403, 50013))
    assert "Attach Files" in text
    assert "10: (4 down)" in text
    assert await history(1) == "D D"


async def test_each_platform_outlives_the_other_and_comes_back(tmp_path, redis_url):
    async with TelegramServer() as telegram, DiscordServer() as discord:
        discord.is_down = True
        async with BotProcess(tmp_path, redis_url, telegram, discord) as bot:
            telegram.say(ANN, "/new")
            await until(lambda: telegram.history(1) and "discord is down" in bot.log)
            assert not (await bot.ready())["discord"]
            discord.is_down = False
            await until(lambda: discord.sessions)

            telegram.errors["getUpdates"].append(ApiError(401, "Unauthorized"))
            telegram.say(ANN, "/deal")
            await until(lambda: "telegram is down" in bot.log)
            assert "Spider" in await answered(discord, 1, "new")
            telegram.say(ANN, "/deal")
            await until(lambda: sum("Played" in m.text for m in telegram.touched) == 2)

            _, metrics = await bot.get("/metrics")
            assert 'spider_requests_total{command="deal",platform="telegram"}' in metrics
            assert 'spider_platform_up{platform="discord"} 1.0' in metrics
            assert TOKEN not in bot.log + metrics


async def test_discord_is_deferred_while_an_upload_is_slow(tmp_path, redis_url):
    async with DiscordServer() as server, BotProcess(tmp_path, redis_url, discord=server) as bot:
        await bot.ready()
        server.uploads_are_slow = True
        asked = await server.slash(1, "new")
        assert "Spider" in (await until(lambda: asked.texts or server.late))[0]


async def test_discord_goes_through_the_proxy_that_the_environment_names(tmp_path, redis_url):
    async with DiscordServer() as proxy:
        bot = BotProcess(tmp_path, redis_url, discord=proxy, http_proxy=proxy.url)
        bot.command[-1] = f"http://127.0.0.1:{free_port()}"  # Nothing listens there.
        async with bot:
            await until(lambda: proxy.syncs)
