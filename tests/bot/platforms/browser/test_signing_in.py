"""Who may open a socket, and from which sites."""

import aiohttp
import pytest

from bot.platforms.telegram.launch_data import read_launch_data
from bot.players.keys import player_space
from tests.support.contests import DAY
from tests.support.mini_app import launch_data
from tests.support.sockets import connect, key_of, table_of

in_loop = pytest.mark.asyncio(loop_scope="session")


def test_the_published_launch_data_is_accepted():
    """A vector from aiogram's tests."""
    data = (
        "auth_date=1650385342&query_id=test&user=%7B%22id%22%3A42%2C%22first_name%22%3A%22Test%22%7D"
        "&hash=46d2ea5e32911ec8d30999b56247654460c0d20949b6277af519e76271182803"
    )
    assert read_launch_data(data, "42:TEST", 1650385342).user.key == "telegram:42"


@in_loop
async def test_only_a_true_and_fresh_proof_signs_in(site, caplog):
    ann = site.person("Änn & Co")
    good = ann.launch_data(signature="abc", blank="")
    false_proofs = [
        ("telegram", good.replace(str(ann.id), "1")),
        ("telegram", good.replace("signature=abc&", "")),
        ("telegram", good[:-1] + "é"),
        ("telegram", launch_data(ann.user, site.now, token="1:other")),
        ("telegram", launch_data(ann.user, site.now - DAY - 1)),
        ("telegram", ""),
        ("link", f"telegram.{ann.id}.{'A' * 22}"),
        ("session", "telegram.}*.x"),
    ]
    for by, proof in false_proofs:
        async with connect(site.settings.public_url) as page:
            assert (await page.hello(by, proof))["why"] == "signed_out"
    assert await ann.saved() is None
    assert "24 hours ago" in caplog.text
    async with connect(site.settings.public_url) as page:
        assert (await page.hello("telegram", good))["type"] == "welcome"


@in_loop
async def test_a_link_expires_its_session_outlives_it_and_forget_revokes_both(discord_site):
    ann = discord_site.person()

    async def opens(by, proof):
        async with connect(discord_site.settings.public_url) as page:
            return (await page.hello(by, proof))["type"] == "welcome"

    old_key = key_of(await ann.table_link())
    async with table_of(ann) as page:
        session = page.welcome["session"]
        discord_site.now += 3601
        assert not await opens("link", old_key)
        assert await opens("session", session)
        key = key_of(await ann.table_link())
        (stored,) = await discord_site.store.read(player_space(ann.key), ["player"])
        assert key[-22:].encode() not in stored.data
        await ann.tap((await ann.say("/forget")).last, "Erase")
        while (frame := await page.receive())["type"] != "bye":
            pass
        assert frame["why"] == "erased"
    assert not await opens("link", key)
    assert not await opens("session", session)


@in_loop
async def test_a_foreign_origin_or_host_is_refused_and_the_policy_is_strict(site):
    url = site.settings.public_url
    rebound = f"evil.example:{site.settings.web_listen.port}"
    for headers, status in (
        ({"Origin": "https://evil.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": f"http://{rebound}", "Host": rebound}, 421),
    ):
        with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
            async with connect(url, **headers):
                pass
        assert refused.value.status == status
    async with aiohttp.ClientSession() as session:
        assert (await session.get(url, headers={"Host": rebound})).status == 421
        assert (await session.get(url + "static/1/..%2fserver.py")).status == 404
        policy = (await session.get(url)).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    framers = policy.partition("frame-ancestors ")[2].split()
    assert framers == [f"https://{name}.telegram.org" for name in ("web", "webk", "weba")]
    assert "unsafe" not in policy
