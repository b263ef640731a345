"""A second copy of the bot with the same token takes nothing from the first, until told to."""

import asyncio
import contextlib

import pytest

from bot.chat.router import Router
from bot.platforms.telegram import TelegramPlatform
from bot.server.supervisor import Supervisor
from bot.support.background import stop
from bot.support.errors import StartError
from bot.support.settings import Settings
from tests.support.process import spider_bot, spider_bot_in_process
from tests.support.redis_server import free_port
from tests.support.telegram_server import TOKEN, ApiError, TelegramServer
from tests.support.waiting import until

POLLING, PRODUCTION, STAGING = "", "https://bot.example/hunter2", "https://staging.example/hook"
CHANGES = [(PRODUCTION, POLLING), (PRODUCTION, STAGING), (POLLING, STAGING)]


@pytest.fixture
async def server():
    async with TelegramServer() as server:
        yield server


def variables(server, webhook):
    hook = {"TELEGRAM_WEBHOOK_URL": webhook, "TELEGRAM_WEBHOOK_LISTEN": str(free_port())}
    return {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_API_URL": server.url} | (hook if webhook else {})


@contextlib.asynccontextmanager
async def copy(server, store, webhook, **more):
    """Gives the task in which it serves."""
    platform = TelegramPlatform(Router(store), Settings.parse(variables(server, webhook) | more))
    try:
        await platform.start()
        serving = asyncio.create_task(platform.serve())
        try:
            await until(lambda: server.allowed_updates)
            yield serving
        finally:
            await stop([serving])
    finally:
        await platform.close()


@pytest.mark.parametrize(("first", "second"), CHANGES)
async def test_a_copy_that_would_divert_the_updates_stops_and_says_so(server, store, first, second):
    async with copy(server, store, first) as serving:
        before = server.webhook
        server.menus.clear()
        with pytest.raises(StartError, match="spider-bot takeover") as refused:
            async with copy(server, store, second):
                pass
        assert (server.webhook, server.menus, serving.done()) == (before, {}, False)
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize("webhook", [POLLING, PRODUCTION])
async def test_a_restart_needs_nothing_even_if_it_is_throttled(server, store, webhook):
    for method in ("getMe", "getWebhookInfo"):
        server.errors[method].append(ApiError(429, "Too Many Requests", retry_after=0.01))
        async with copy(server, store, webhook):
            assert (server.webhook or {"url": ""})["url"] == webhook


@pytest.mark.parametrize(("first", "second"), CHANGES)
async def test_takeover_moves_the_updates_and_the_first_copy_stops(
    server, store, tmp_path, monkeypatch, first, second
):
    monkeypatch.setattr("bot.platforms.telegram.webhook._WATCH_SECONDS", 0.02)
    async with copy(server, store, first) as serving:
        done = await asyncio.to_thread(
            spider_bot_in_process, tmp_path, "takeover", **variables(server, second)
        )
        assert done.returncode == 0, done.stderr
        with pytest.raises(StartError, match="another copy"):
            await serving
    async with copy(server, store, second):
        assert (server.webhook or {"url": ""})["url"] == second


async def test_of_two_copies_that_poll_the_newer_gives_way(server, store, monkeypatch):
    young = "bot.platforms.telegram.polling._NEWCOMER_SECONDS"
    with monkeypatch.context() as patch:
        patch.setattr(young, 0)
        first = copy(server, store, POLLING)
        older = await first.__aenter__()
    try:
        async with copy(server, store, POLLING) as newer:
            with pytest.raises(StartError, match="another copy"):
                await newer
        server.say({"id": 1, "is_bot": False, "first_name": "Ann"}, "/help")
        await until(lambda: server.history(1))
        assert not older.done()
    finally:
        await first.__aexit__(None, None, None)


async def test_a_webhook_that_telegram_cannot_reach_is_logged(server, store, monkeypatch, caplog):
    monkeypatch.setattr("bot.platforms.telegram.webhook._WATCH_SECONDS", 0.02)
    async with copy(server, store, PRODUCTION):
        server.push(message={})
        server.delivery_error = "Wrong response from the webhook: 502 Bad Gateway"
        await until(lambda: "502 Bad Gateway" in caplog.text)


async def test_the_copy_that_the_address_leads_to_gets_its_secret_back(server, store, monkeypatch):
    monkeypatch.setattr("bot.platforms.telegram.webhook._WATCH_SECONDS", 0.02)
    port = free_port()
    here = {"TELEGRAM_WEBHOOK_SECRET": "first", "TELEGRAM_WEBHOOK_LISTEN": str(port)}
    async with copy(server, store, PRODUCTION, **here), copy(server, store, PRODUCTION):
        update, url = server.push(), f"http://127.0.0.1:{port}/hunter2"
        assert await server.deliver(update, url) == 403
        await until(lambda: server.webhook["secret_token"] == "first")
        assert await server.deliver(update, url) == 200


@pytest.mark.long
async def test_the_process_exits_with_one_line(server, tmp_path):
    server.webhook = {"url": PRODUCTION}
    result = await asyncio.to_thread(spider_bot, tmp_path, "run", **variables(server, POLLING))
    assert (result.returncode, server.webhook) == (2, {"url": PRODUCTION})
    assert "spider-bot takeover" in result.stderr.splitlines()[-1]


async def test_a_copy_with_both_tokens_stops_on_discord_too(server, store):
    class Serving:
        is_ready = True
        start = close = staticmethod(lambda: asyncio.sleep(0))
        serve = staticmethod(lambda: asyncio.Event().wait())

    settings = Settings.parse(variables(server, POLLING))
    makers = {"discord": Serving, "telegram": lambda: TelegramPlatform(Router(store), settings)}
    async with copy(server, store, PRODUCTION):
        with pytest.raises(StartError, match="another copy"):
            await Supervisor(makers).run()


async def test_it_is_not_ready_until_telegram_has_its_webhook(server, store):
    settings = Settings.parse(variables(server, PRODUCTION))
    supervisor = Supervisor({"Telegram": lambda: TelegramPlatform(Router(store), settings)})
    running = asyncio.create_task(supervisor.run())
    while not supervisor.readiness()["Telegram"]:
        await asyncio.sleep(0)
    try:
        assert server.webhook["url"] == PRODUCTION
    finally:
        await stop([running])
        await supervisor.close()
