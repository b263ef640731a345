"""Starting the real process, well and badly."""

import asyncio
import logging
import signal

import discord
import pytest
from aiohttp import web

from bot.chat.router import Router
from bot.platforms.discord import DiscordPlatform
from bot.server.logs import configure_logging
from bot.support.errors import StartError
from bot.support.settings import Settings
from tests.support.process import COMMAND, environment, spider_bot, spider_bot_in_process
from tests.support.redis_server import RedisServer, free_port
from tests.support.telegram_server import TOKEN, TelegramServer
from tests.support.waiting import until


def assert_stops_with_one_line(result, setting):
    assert (result.returncode, result.stderr.count("\n")) == (2, 1), result.stderr
    assert setting in result.stderr
    assert "hunter2" not in result.stderr


def test_with_no_token_run_says_how_to_get_one_and_opens_the_chat(tmp_path):
    result = spider_bot(tmp_path, "run", text="/new\n")
    assert "@BotFather" in result.stderr
    assert "Deals left 5" in result.stdout


def test_run_can_require_a_token(tmp_path):
    assert_stops_with_one_line(
        spider_bot_in_process(tmp_path, "run", "--require-token"), "TELEGRAM_TOKEN"
    )


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"TELEGRAM_TOKEN": "hunter2"}, "TELEGRAM_TOKEN"),
        ({"DISCORD_TOKEN": "Bot hunter2"}, "DISCORD_TOKEN"),
        ({"REDIS_URL": "hunter2@localhost"}, "REDIS_URL"),
        ({"REDIS_URL": "redis://:hunter2@localhost:port"}, "REDIS_URL"),
        ({"TELEGRAM_API_URL": "localhost:8081"}, "TELEGRAM_API_URL"),
        ({"DYNO": "worker.1"}, "REDIS_URL"),
    ],
)
def test_a_malformed_setting_is_named(tmp_path, settings, named):
    assert_stops_with_one_line(spider_bot_in_process(tmp_path, "chat", **settings), named)


def test_a_stock_redis_is_refused(tmp_path, redis_url):
    result = spider_bot_in_process(tmp_path, "run", REDIS_URL=redis_url, REDIS_ALLOW_DATA_LOSS="")
    assert_stops_with_one_line(result, "config set appendonly yes appendfsync always")


def test_an_unusable_store_is_named(tmp_path):
    with RedisServer(tmp_path, "--requirepass", "other") as server:
        url = f"redis://:hunter2@127.0.0.1:{server.port}"
        assert_stops_with_one_line(
            spider_bot_in_process(tmp_path, "run", REDIS_URL=url), "REDIS_URL"
        )
    assert spider_bot_in_process(tmp_path, "chat", REDIS_URL=url).returncode == 2
    (tmp_path / "file").touch()
    result = spider_bot_in_process(tmp_path, "chat", SPIDER_DATA_DIR=str(tmp_path / "file"))
    assert_stops_with_one_line(result, "SPIDER_DATA_DIR")


async def test_a_rejected_telegram_token_is_named(tmp_path):
    async with TelegramServer() as server:
        settings = {"TELEGRAM_TOKEN": "1:hunter2", "TELEGRAM_API_URL": server.url}
        result = await asyncio.to_thread(spider_bot, tmp_path, "run", **settings)
    assert_stops_with_one_line(result, "rejected TELEGRAM_TOKEN")


def test_an_absent_telegram_server_is_named(tmp_path):
    settings = {
        "TELEGRAM_TOKEN": "1:hunter2",
        "TELEGRAM_API_URL": f"http://127.0.0.1:{free_port()}",
    }
    assert_stops_with_one_line(
        spider_bot_in_process(tmp_path, "run", **settings), "TELEGRAM_API_URL"
    )


async def test_a_rejected_discord_token_is_named(tmp_path, monkeypatch):
    async def refuse(request):
        return web.json_response({"message": "401: Unauthorized", "code": 0}, status=401)

    runner, port = web.ServerRunner(web.Server(refuse)), free_port()
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port).start()
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{port}")
    platform = DiscordPlatform(Router(None), Settings(tmp_path, discord_token="hunter2"))
    with pytest.raises(StartError, match="rejected DISCORD_TOKEN"):
        await platform.start()
    await platform.close()
    await runner.cleanup()


async def test_run_serves_telegram_from_a_windows_env_file_and_stops_cleanly(tmp_path, redis_url):
    async with TelegramServer() as server:
        lines = (
            f'TELEGRAM_TOKEN = "{TOKEN}"\r\nDISCORD_TOKEN=\r\nTELEGRAM_API_URL={server.url}/\r\n'
        )
        (tmp_path / ".env").write_bytes(lines.encode("utf-16"))
        process = await asyncio.create_subprocess_exec(
            *COMMAND,
            "run",
            cwd=tmp_path,
            env=environment(tmp_path, REDIS_URL=redis_url),
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            server.say({"id": 1, "is_bot": False, "first_name": "Ann"}, "/new seed:a")
            await until(lambda: server.history(1))
        finally:
            process.send_signal(signal.SIGTERM)
            log = (await process.communicate())[1].decode()
        assert server.history(1)[0].png
        assert not server.updates
    assert process.returncode == 0
    assert "SpiderTestBot" in log
    assert f"kept in Redis at {redis_url.removeprefix('redis://')}" in log
    assert TOKEN.partition(":")[2] not in log


def test_secrets_stay_out_of_reprs_and_tracebacks(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    settings = Settings.parse({"TELEGRAM_TOKEN": TOKEN, "REDIS_URL": "redis://:hunter%32@host"})
    configure_logging(settings.secrets())
    logging.getLogger("bot").error("%r", settings, exc_info=ValueError(f"/bot{TOKEN}/ hunter2"))
    log = capsys.readouterr().err
    assert "ValueError: /bot[secret]/ [secret]" in log
    assert "hunter" not in log
