"""spider-bot doctor."""

import asyncio
import sys

import pytest

from bot.platforms.discord.checks import check_discord
from bot.platforms.telegram.checks import check_telegram
from bot.platforms.telegram.updates import UPDATE_TYPES
from bot.support.settings import Settings
from tests.support.discord_server import DiscordServer, reply
from tests.support.gateway_bot import discord_at
from tests.support.internals import listed_commands
from tests.support.process import environment, spider_bot
from tests.support.redis_server import RedisServer, free_port
from tests.support.telegram_server import TOKEN, TelegramServer

HOOK, TABLE = "https://bot.example/hook", "https://bot.example"
COMMANDS = listed_commands(has_table=True)


def complaints(findings):
    return [f"{mark} {text}" for mark, text in findings if mark != "ok"]


@pytest.fixture
async def sound_telegram():
    """The server, and a function that gives the doctor's complaints with some settings changed."""
    async with TelegramServer() as server:
        server.webhook, server.allowed_updates = {"url": HOOK}, list(UPDATE_TYPES)
        main = [name for name, command in COMMANDS.items() if command.is_main]
        server.menus["default", ""] = [{"command": name, "description": "."} for name in main]
        server.has_main_web_app = True
        sound = {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_API_URL": server.url}
        sound |= {"TELEGRAM_WEBHOOK_URL": HOOK, "SPIDER_PUBLIC_URL": TABLE}

        async def check(**changes):
            settings = Settings.parse({k: v for k, v in (sound | changes).items() if v})
            return complaints(await check_telegram(settings))

        assert await check() == []
        yield server, check
        assert {call[0] for call in server.calls} == {"getMe", "getWebhookInfo", "getMyCommands"}


@pytest.mark.parametrize(
    ("state", "settings", "mark", "remedy"),
    [
        ({}, {"TELEGRAM_TOKEN": "1:wrong"}, "FAULT", "copy it from @BotFather"),
        ({}, {"TELEGRAM_WEBHOOK_URL": ""}, "FAULT", "spider-bot takeover"),
        ({}, {"TELEGRAM_WEBHOOK_URL": "https://other.example"}, "FAULT", "spider-bot takeover"),
        ({"webhook": None}, {}, "FAULT", "spider-bot takeover"),
        ({"delivery_error": "Timed out", "updates": [{}]}, {}, "FAULT", "(Timed out); check"),
        ({"allowed_updates": ["message"]}, {}, "FAULT", "no callback_query, my_chat_member; start"),
        ({"can_join_groups": False}, {}, "note", "/setjoingroups"),
        ({"menus": {}}, {}, "note", "start the bot anew"),
        ({"has_main_web_app": False}, {}, "note", f"make {TABLE}/ the Main Mini App"),
        ({}, {"SPIDER_PUBLIC_URL": ""}, "FAULT", "set SPIDER_PUBLIC_URL"),
    ],
)
async def test_each_fault_at_telegram_gets_its_remedy(
    sound_telegram, state, settings, mark, remedy
):
    server, check = sound_telegram
    vars(server).update(state)
    complaint = (await check(**settings))[-1]
    assert complaint.startswith(mark)
    assert remedy in complaint


async def test_a_mended_webhook_and_one_not_yet_set_are_no_faults(sound_telegram):
    server, check = sound_telegram
    server.delivery_error = "Telegram keeps its last error, though nothing waits"
    assert await check() == []
    server.webhook = server.allowed_updates = None
    assert await check() == await check(TELEGRAM_WEBHOOK_URL="") == []


async def test_telegrams_own_server_needs_https_and_one_of_four_ports(sound_telegram, monkeypatch):
    server, check = sound_telegram
    for module in ("checks", "client"):
        monkeypatch.setattr(f"bot.platforms.telegram.{module}.TELEGRAM_API", server.url)
    assert await check() == []
    assert "use 443" in (await check(TELEGRAM_WEBHOOK_URL="https://bot.example:8080/hook"))[0]
    assert "use HTTPS" in (await check(SPIDER_PUBLIC_URL="http://localhost:8080"))[-1]


@pytest.fixture
async def sound_discord():
    async with DiscordServer() as server:
        names = listed_commands(has_table=True, with_other_names=True)
        server.commands = [{"name": name, "type": 1} for name in names]
        server.enable_activities()
        sound = {"DISCORD_TOKEN": server.token, "DISCORD_CLIENT_SECRET": server.client_secret}
        sound["SPIDER_PUBLIC_URL"] = TABLE

        async def check(**changes):
            settings = Settings.parse({k: v for k, v in (sound | changes).items() if v})
            with discord_at(server):
                findings, activity_id = await check_discord(settings)
            return complaints(findings), activity_id

        assert await check() == ([], "900")
        yield server, check
        changes = {(method, path) for method, path, _ in server.requests if method != "GET"}
        assert (changes, server.bearers, server.identified) == ({("POST", "/oauth2/token")}, {}, [])


@pytest.mark.parametrize(
    ("application", "settings", "mark", "remedy"),
    [
        ({}, {"DISCORD_TOKEN": "wrong"}, "FAULT", "reset it on the Bot page"),
        ({"interactions_endpoint_url": TABLE}, {}, "FAULT", "clear Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, {}, "FAULT", "turn off Requires OAuth2 Code Grant"),
        ({"bot_public": False}, {}, "note", "turn on Public Bot"),
        ({"approximate_guild_count": 2500}, {}, "FAULT", "set DISCORD_SHARDS"),
        ({"flags": 0}, {}, "FAULT", "enable them under Activities"),
        ({"redirect_uris": []}, {}, "FAULT", "add https://127.0.0.1"),
        ({}, {"DISCORD_CLIENT_SECRET": ""}, "FAULT", "set DISCORD_CLIENT_SECRET"),
        ({}, {"DISCORD_CLIENT_SECRET": "wrong"}, "FAULT", "reset it on the OAuth2 page"),
    ],
)
async def test_each_fault_at_discord_gets_its_remedy(
    sound_discord, application, settings, mark, remedy
):
    server, check = sound_discord
    server.application |= application
    (complaint,), _activity_id = await check(**settings)
    assert complaint.startswith(mark)
    assert remedy in complaint


async def test_few_logins_stale_commands_and_an_unchecked_secret_are_named(sound_discord):
    server, check = sound_discord
    server.gateway["session_start_limit"]["remaining"] = 12
    del server.commands[0]
    server.errors["token"].append(reply({}, 503))
    (logins, commands, secret), _activity_id = await check()
    assert logins.startswith("FAULT Discord resets the token after 12 more logins")
    assert commands.startswith("note Discord's slash commands are not up to date")
    assert secret.startswith("FAULT DISCORD_CLIENT_SECRET could not be checked")


@pytest.mark.long
async def test_the_doctor_names_each_fault_with_its_remedy_and_passes_a_sound_set_up(tmp_path):
    def doctor(**settings):
        settings["REDIS_ALLOW_DATA_LOSS"] = "no"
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
    assert list(tmp_path.iterdir()) == []  # It makes no store, either.
