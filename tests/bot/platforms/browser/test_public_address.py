"""Where the table listens, and the address that the host publishes."""

import aiohttp
import pytest

from bot.support.addresses import LOOPBACK, Address
from bot.support.errors import StartError
from bot.support.settings import Settings
from tests.support.process import BotProcess, spider_bot
from tests.support.redis_server import free_port
from tests.support.telegram_server import TelegramServer
from tests.support.waiting import until
from tests.support.world import World


@pytest.mark.long
async def test_the_table_and_the_webhook_share_herokus_one_port(tmp_path, redis_url):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    settings = {"SPIDER_PUBLIC_URL": f"{url}/table", "TELEGRAM_WEBHOOK_URL": f"{url}/hook"}
    settings |= {"SPIDER_WEB_LISTEN": str(port), "TELEGRAM_WEBHOOK_LISTEN": str(port)}
    async with (
        TelegramServer() as telegram,
        BotProcess(tmp_path, redis_url, telegram, **settings) as bot,
    ):
        await bot.ready()
        await until(lambda: telegram.webhook)
        update = telegram.say({"id": 1, "is_bot": False, "first_name": "Ann"}, "/new")
        assert await telegram.deliver(update, f"{url}/hook") == 200
        board = (await until(lambda: telegram.history(1)))[0]
        async with aiohttp.request("GET", board.buttons["Play"]) as answer:
            assert answer.status == 200
    on_heroku = {name: value for name, value in settings.items() if "LISTEN" not in name}
    parsed = Settings.parse(on_heroku | {"PORT": "5", "TELEGRAM_API_URL": url})
    assert parsed.web_listen == parsed.telegram_webhook.listen == ("0.0.0.0", 5)


@pytest.mark.long
def test_the_doctor_follows_the_address_to_the_socket(tmp_path):
    port = str(free_port())
    for public_port, finding in (
        (port, "ok    The table"),
        (free_port(), "FAULT SPIDER_PUBLIC_URL"),
    ):
        url = f"http://127.0.0.1:{public_port}"
        assert (
            finding
            in spider_bot(tmp_path, "doctor", SPIDER_PUBLIC_URL=url, SPIDER_WEB_LISTEN=port).stdout
        )


def test_web_stays_on_loopback(tmp_path):
    refused = spider_bot(tmp_path, "web", "--listen", "0.0.0.0:8000")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "loopback" in refused.stderr


@pytest.mark.parametrize("url", ["http://example.org", "example.org", "https://a.org/?x=1"])
def test_a_public_address_must_be_plain_https(url):
    with pytest.raises(StartError, match="SPIDER_PUBLIC_URL should look like"):
        Settings.parse({"SPIDER_PUBLIC_URL": url})
    tidy = Settings.parse({"SPIDER_PUBLIC_URL": "HTTPS://Spider.Example.org:443"}).public_url
    assert tidy == "https://spider.example.org/"


async def test_an_address_with_a_path_opens_without_its_closing_slash(redis_url):
    address = Address(LOOPBACK, free_port())
    url = f"http://{address.authority}/table"
    async with (
        World(redis_url, "telegram", public_url=url + "/", web_listen=address),
        aiohttp.request("GET", url + "?start=game_1") as answer,
    ):
        assert (answer.status, str(answer.url)) == (200, url + "/?start=game_1")
