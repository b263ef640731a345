"""spider-bot doctor."""

import asyncio
import sys

import pytest

from tests.support.discord_server import DiscordServer
from tests.support.process import environment, spider_bot
from tests.support.redis_server import RedisServer, free_port
from tests.support.telegram_server import TOKEN, TelegramServer


@pytest.mark.long
async def test_the_doctor_names_each_fault_with_its_remedy_and_passes_a_sound_set_up(tmp_path):
    def doctor(**settings):
        return asyncio.to_thread(spider_bot, tmp_path, "doctor", **settings)

    async with TelegramServer() as telegram:
        good = {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_API_URL": telegram.url}
        with RedisServer(tmp_path, "--appendonly", "yes", "--appendfsync", "always") as redis:
            result = await doctor(**good, REDIS_URL=redis.url)
            assert (result.returncode, "@SpiderTestBot" in result.stdout) == (0, True)
            redis.command("CONFIG", "SET", "appendfsync", "no", "maxmemory-policy", "allkeys-lru")
            telegram.webhook = {"url": "https://bot.example"}
            result = await doctor(**good, REDIS_URL=redis.url)
        for remedy in ("appendfsync always", "maxmemory-policy noeviction", "TELEGRAM_WEBHOOK_URL"):
            assert remedy in result.stdout
        assert (result.returncode, bool(telegram.webhook)) == (1, True)

        url = f"redis://:hunter2@127.0.0.1:{free_port()}"
        result = await doctor(**good | {"TELEGRAM_TOKEN": "1:hunter2"}, REDIS_URL=url)
    assert result.stdout.count("FAULT") == 2
    assert "@BotFather" in result.stdout
    assert "hunter2" not in result.stdout + result.stderr
    assert "DISCORD_SHARDS" in (await doctor(DISCORD_SHARDS="4/4")).stdout


@pytest.mark.long
@pytest.mark.parametrize(("token", "said"), [(DiscordServer.token, "Spider"), ("x", "rejected")])
async def test_the_doctor_tries_the_token_and_publishes_nothing(tmp_path, token, said):
    async with DiscordServer() as server:
        command = [sys.executable, "-m", "tests.support.discord_server", server.url, "doctor"]
        process = await asyncio.create_subprocess_exec(
            *command,
            cwd=tmp_path,
            env=environment(tmp_path, DISCORD_TOKEN=token),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        report, errors = await process.communicate()
    assert said in report.decode()
    assert (process.returncode, errors, server.syncs) == (int(token == "x"), b"", 0)
