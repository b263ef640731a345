"""A second copy of the bot on one machine."""

import contextlib
import signal

import pytest

from bot.platforms import only_copy as module
from bot.platforms.only_copy import only_copy
from bot.support.errors import StartError
from bot.support.settings import Settings
from tests.support.discord_server import DiscordServer
from tests.support.process import BotProcess
from tests.support.telegram_server import TelegramServer

HOOK = "TELEGRAM_WEBHOOK_URL=https://bot.example TELEGRAM_WEBHOOK_LISTEN"


@pytest.mark.parametrize("system", ["linux", "darwin"])
@pytest.mark.parametrize(
    ("first", "second", "is_copy"),
    [
        ("TELEGRAM_TOKEN=1:{}", "TELEGRAM_TOKEN=1:{} SPIDER_DATA_DIR=other", True),
        ("TELEGRAM_TOKEN=1:{}", "TELEGRAM_TOKEN=2:{}", False),
        (f"TELEGRAM_TOKEN=1:{{}} {HOOK}=1", f"TELEGRAM_TOKEN=1:{{}} {HOOK}=1", True),
        (f"TELEGRAM_TOKEN=1:{{}} {HOOK}=1", f"TELEGRAM_TOKEN=1:{{}} {HOOK}=2", False),
        ("DISCORD_TOKEN={}", "DISCORD_TOKEN={} TELEGRAM_TOKEN=1:{}", True),
        ("DISCORD_TOKEN={} DISCORD_SHARDS=0-2/4", "DISCORD_TOKEN={} DISCORD_SHARDS=2-3/4", True),
        ("DISCORD_TOKEN={} DISCORD_SHARDS=0-1/4", "DISCORD_TOKEN={} DISCORD_SHARDS=2-3/4", False),
    ],
)
def test_a_copy_is_told_from_a_replica(monkeypatch, request, system, first, second, is_copy):
    if system == "linux" != module.sys.platform:
        pytest.skip("needs Linux")
    monkeypatch.setattr(module, "sys", type("sys", (), {"platform": system}))
    token = f"own{request.node.callspec.indices['first']}{system}"
    first, second = (
        Settings.parse(dict(word.split("=") for word in text.replace("{}", token).split()))
        for text in (first, second)
    )
    refusal = pytest.raises(StartError, match="already running")
    with only_copy(first), refusal if is_copy else contextlib.nullcontext(), only_copy(second):
        pass
    with only_copy(second):  # The first has gone.
        pass


@pytest.mark.long
@pytest.mark.parametrize("platform", ["telegram", "discord"])
async def test_a_second_copy_says_so_and_makes_no_store(tmp_path, platform):
    (folder := tmp_path / "second").mkdir()
    async with (
        TelegramServer() if platform == "telegram" else DiscordServer() as server,
        BotProcess(tmp_path, "", **{platform: server}) as first,
    ):
        await first.ready()
        async with BotProcess(folder, "", **{platform: server}) as second:
            assert await second.process.wait() == 2
        assert second.log.startswith("spider-bot: A copy of the bot is already running")
        assert list(folder.iterdir()) == [second.log_file]
        await first.end(signal.SIGKILL)
        async with second:
            await second.ready()
