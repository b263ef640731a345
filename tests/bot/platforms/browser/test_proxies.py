"""The compose file, and the bot and its doctor behind that file's proxy."""

import asyncio
import re
import shutil
import ssl
import subprocess
import time

import aiohttp
import pytest

from bot.cli.address_check import check_addresses
from bot.support.settings import Settings
from tests.support.caddy import caddy, require
from tests.support.discord_server import DiscordServer
from tests.support.gateway_bot import discord_at
from tests.support.mini_app import launch_data
from tests.support.process import BotProcess, environment, spider_bot, spider_bot_in_process
from tests.support.redis_server import free_port
from tests.support.sockets import Client
from tests.support.tables import ROOT
from tests.support.telegram_server import TOKEN, TelegramServer
from tests.support.waiting import until

pytestmark = pytest.mark.long

ANN = {"id": 1, "is_bot": False, "first_name": "Ann"}


def compose(folder, profile=None, **variables):
    """What Compose makes of the file and of this .env, as the text of each service."""
    require("docker-compose")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
    command = ["docker-compose", *(["--profile", profile] if profile else []), "config"]
    done = subprocess.run(command, cwd=folder, env=environment(folder), capture_output=True)
    (folder / ".env").unlink()
    assert (done.returncode, done.stderr) == (0, b"")
    services = done.stdout.decode().partition("services:\n")[2].partition("\nvolumes:")[0]
    return dict(re.findall(r"^  (\w+):\n((?:   .*\n?)*)", services, re.MULTILINE))


def script_arguments(service):
    lines = re.search(r"- /caddy\.sh\n((?: +- .*\n)+)", service)[1].splitlines()
    return [line.partition("- ")[2].strip("'\"") for line in lines]


def listening(bot_service, port):
    """The bot's settings for listening, with 8080 of its container moved to this port."""
    found = re.findall(r"(\w+_LISTEN): 0\.0\.0\.0:8080", bot_service)
    return dict.fromkeys(found, str(port))


def test_a_token_is_enough_and_no_port_is_taken(tmp_path):
    services = compose(tmp_path, TELEGRAM_TOKEN=TOKEN)
    assert TOKEN in services["bot"]
    assert "ports:" not in services["bot"] + services["redis"]


@pytest.mark.parametrize("ending", ["", "/", "/Table/"])
async def test_the_page_the_socket_and_the_webhook_work_over_https(tmp_path, redis_url, ending):
    origin, port = f"https://localhost:{free_port()}", free_port()
    urls = {"SPIDER_PUBLIC_URL": origin + ending, "TELEGRAM_WEBHOOK_URL": f"{origin}/telegram"}
    services = compose(tmp_path, "https", TELEGRAM_TOKEN=TOKEN, **urls)
    settings = urls | listening(services["bot"], port)
    async with (
        TelegramServer() as telegram,
        caddy(tmp_path, script_arguments(services["caddy"]), port) as root,
        BotProcess(tmp_path, redis_url, telegram, **settings) as bot,
        aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=root))
        ) as session,
    ):
        await bot.ready()
        secret = {"X-Telegram-Bot-Api-Secret-Token": telegram.webhook["secret_token"]}
        update = telegram.say(ANN, "/new wisp")
        assert (await session.post(telegram.webhook["url"], json=update, headers=secret)).ok
        table = (await until(lambda: telegram.history(1)))[0].buttons["Play"].partition("?")[0]
        assert 'id="setup"' in await (await session.get(table)).text()
        async with session.ws_connect(table + "socket", origin=origin) as socket:
            welcome = await Client(socket).hello("telegram", launch_data(ANN, time.time()))
        assert welcome["table"]["variant"] == "wisp"

        if ending == "/":
            trusting = bot.settings | {"SSL_CERT_FILE": str(root)}
            report = (await asyncio.to_thread(spider_bot, tmp_path, "doctor", **trusting)).stdout
            for sound in ("Telegram delivers", "The table", "Telegram Web", "The webhook"):
                assert f"ok    {sound}" in report


async def test_a_tunnel_reaches_the_table_under_its_public_name(tmp_path, redis_url):
    name, published, port = "spider.example.ts.net", free_port(), free_port()
    services = compose(tmp_path, "tunnel", TELEGRAM_TOKEN=TOKEN)
    assert re.search(r"127\.0\.0\.1(:8080:8080|\s+target: 8080)", services["tunnel"])
    sites = [site.replace("8080", str(published)) for site in script_arguments(services["tunnel"])]
    settings = {"SPIDER_PUBLIC_URL": f"https://{name}"} | listening(services["bot"], port)
    async with (
        TelegramServer() as telegram,
        caddy(tmp_path, sites, port),
        BotProcess(tmp_path, redis_url, telegram, **settings) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{published}", headers={"Host": name}) as session,
    ):
        await bot.ready()
        assert (await session.get("/")).status == 200
        async with session.ws_connect("/socket", origin=f"https://{name}") as socket:
            hello = Client(socket).hello("telegram", launch_data(ANN, time.time()))
            assert (await hello)["type"] == "welcome"


def settings_behind(url, port, webhook_port=None):
    return Settings.parse(
        {
            "TELEGRAM_TOKEN": TOKEN,
            "TELEGRAM_API_URL": "http://127.0.0.1:1",
            "SPIDER_PUBLIC_URL": url,
            "TELEGRAM_WEBHOOK_URL": f"{url}/hook",
            "SPIDER_WEB_LISTEN": str(port),
            "TELEGRAM_WEBHOOK_LISTEN": str(webhook_port or port),
        }
    )


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("", None),
        ("header X-Frame-Options DENY", None),
        ("respond / 502", "SPIDER_PUBLIC_URL answers 502"),
        ("respond / Welcome", "some other page"),
        ("respond /static/* 404", "not its scripts"),
        ("request_header -Upgrade", "to its WebSocket"),
        ("header +Content-Security-Policy \"frame-ancestors 'self'\"", "blank in Telegram Web"),
        ("header -Content-Security-Policy\nheader X-Frame-Options DENY", "blank in Telegram Web"),
        ("respond /hook 403", "TELEGRAM_WEBHOOK_URL answers 403"),
    ],
)
async def test_the_doctor_names_what_a_proxy_breaks(tmp_path, rules, said):
    url, port = f"http://127.0.0.1:{free_port()}", free_port()
    async with caddy(tmp_path, [url], port, rules):
        findings = await check_addresses(settings_behind(url, port), "")
    faults = [text for mark, text in findings if mark == "FAULT"]
    assert [said in text and "your proxy" in text for text in faults] == [True] * bool(said)


@pytest.mark.parametrize("is_passed_on", [True, False])
async def test_the_doctor_follows_the_webhook_to_a_port_of_its_own(tmp_path, is_passed_on):
    url, port, webhook_port = f"http://127.0.0.1:{free_port()}", free_port(), free_port()
    rules = f"reverse_proxy /hook 127.0.0.1:{webhook_port}" * is_passed_on
    async with caddy(tmp_path, [url], port, rules):
        mark, text = (await check_addresses(settings_behind(url, port, webhook_port), ""))[-1]
    assert (mark == "ok", f"127.0.0.1:{webhook_port}" in text) == (is_passed_on, not is_passed_on)


@pytest.mark.parametrize("is_mapped", [True, False])
async def test_the_doctor_opens_the_activity_through_discords_proxy(
    tmp_path, monkeypatch, is_mapped
):
    port, discords = free_port(), f"http://127.0.0.1:{free_port()}/"
    monkeypatch.setattr("bot.cli.address_check.activity_url", {"900": discords}.get)
    variables = {"SPIDER_PUBLIC_URL": f"http://127.0.0.1:{port}", "SPIDER_WEB_LISTEN": str(port)}
    # That proxy calls the mapped host by its own name, and passes the page's Origin on.
    rules = f"request_header Host 127.0.0.1:{port}"
    async with caddy(tmp_path, [discords], port if is_mapped else free_port(), rules):
        mark, text = (await check_addresses(Settings.parse(variables), "900"))[-1]
    assert (mark == "ok", f"map / to 127.0.0.1:{port}," in text) == (is_mapped, not is_mapped)


async def test_the_command_checks_the_activity_that_discord_names(tmp_path, monkeypatch):
    port = str(free_port())
    url = f"http://127.0.0.1:{port}/"
    monkeypatch.setattr("bot.cli.address_check.activity_url", {"900": url}.get)
    async with DiscordServer() as server:
        server.enable_activities()
        settings = {"DISCORD_TOKEN": server.token, "DISCORD_CLIENT_SECRET": server.client_secret}
        settings |= {"SPIDER_PUBLIC_URL": url, "SPIDER_WEB_LISTEN": port}
        with discord_at(server):
            done = await asyncio.to_thread(spider_bot_in_process, tmp_path, "doctor", **settings)
    assert "ok    The table and its socket answer through Discord's proxy" in done.stdout
    assert "note  Discord's slash commands" in done.stdout
    assert (done.returncode, server.syncs) == (0, 0)
