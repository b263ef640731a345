"""Discord's waits, expiring tokens and refusals, each of which counts towards a ban if ignored."""

import asyncio

import pytest
from discord import Permissions

from bot.chat.messenger import MessengerError, UnreachableError
from bot.chat.replies import Picture, Reply
from bot.platforms.discord import replies
from bot.players.identity import Chat
from tests.support.discord_server import (
    ENTRY_POINT,
    DiscordServer,
    address_ban,
    in_server,
    rate_limit,
    reply,
)
from tests.support.gateway_bot import gateway_bot
from tests.support.sockets import connect
from tests.support.waiting import until

CHANNEL, OTHER_CHANNEL = (Chat("discord", "50", True, channel) for channel in ("60", "61"))
MEMBER = Permissions(view_channel=True, send_messages=True, use_embedded_activities=True)


@pytest.fixture
async def server():
    async with DiscordServer() as server:
        server.enable_activities()
        server.channels = {"60": [], "61": []}
        yield server


@pytest.fixture
async def bot(server, redis_url, no_errors_logged):
    async with gateway_bot(server, redis_url) as bot:
        yield bot


async def sign_in(bot, code):
    async with connect(bot.url, Origin="https://900.discordsays.com") as page:
        return await page.hello("discord", code)


async def test_the_entry_point_keeps_its_translations(server, bot):
    assert server.syncs == 1
    assert ENTRY_POINT in server.commands


async def test_a_days_wait_for_the_commands_does_not_hold_up_the_start(server, redis_url, caplog):
    server.errors["commands"].append(rate_limit(86400))
    async with asyncio.timeout(20), gateway_bot(server, redis_url) as bot:
        assert (await bot.ask(1, "new")).texts
    assert "commands were not updated" in caplog.text


async def test_a_post_that_was_edited_too_often_is_posted_anew_at_once(server, bot):
    server.old_messages.add("7")
    assert await bot.messenger.post(CHANNEL, Reply("Standings"), edits="7") != "7"
    assert (server.channels["60"], len(server.refusals)) == (["Standings"], 1)


async def test_a_short_wait_is_waited_out(server, bot):
    server.errors["messages"].append(rate_limit(0.05))
    await bot.messenger.post(CHANNEL, Reply("Hello"))
    assert server.channels["60"] == ["Hello"]


@pytest.mark.parametrize(("answer", "others_go_on"), [(rate_limit, True), (address_ban, False)])
async def test_a_long_wait_fails_at_once_and_is_kept(server, bot, answer, others_go_on):
    server.errors["messages"].append(answer(3600))
    for chat in (CHANNEL, CHANNEL, OTHER_CHANNEL):
        posting = asyncio.wait_for(bot.messenger.post(chat, Reply("Hello")), 20)
        (outcome,) = await asyncio.gather(posting, return_exceptions=True)
        assert type(outcome) is (str if others_go_on and chat != CHANNEL else MessengerError)
    assert len(server.refusals) == 1


async def test_closed_private_messages_are_tried_once(server, bot):
    server.errors["messages"] += [reply({"message": "No", "code": 50007}, 403) for _ in range(2)]
    with pytest.raises(UnreachableError):
        await bot.messenger.post(Chat("discord", "1"), Reply("Go", Picture(b"png", "A table")))
    assert len(server.refusals) == 1


@pytest.mark.parametrize(("minutes", "deletions"), [(14, 1), (15, 0)])
async def test_a_hidden_board_is_removed_only_while_its_token_lasts(
    server, bot, minutes, deletions
):
    as_guest = in_server(1, MEMBER, is_guest=True)
    first = await bot.ask(1, "new", where=as_guest)
    bot.clock.now += minutes * 60
    first.is_expired = minutes >= 15
    await bot.ask(1, "deal", where=as_guest)
    assert [method for method, _, _ in server.requests].count("DELETE") == deletions


async def test_an_answer_that_outlasts_its_token_is_not_sent(server, bot, monkeypatch):
    read = bot.store.read

    async def read_after_an_outage(space, names):
        (asked,) = server.interactions.values()
        await until(lambda: asked.acknowledged)
        bot.clock.now += 0 if asked.is_expired else 15 * 60
        asked.is_expired = True
        return await read(space, names)

    monkeypatch.setattr(replies, "DEFER_AFTER_SECONDS", 0.01)
    monkeypatch.setattr(bot.store, "read", read_after_an_outage)
    await bot.ask(1, "new")
    assert not server.refusals


@pytest.mark.parametrize(
    ("where", "is_refused", "tries"),
    [
        (in_server(1, MEMBER, is_guest=True), False, 0),
        (in_server(1, Permissions(view_channel=True)), False, 0),
        (in_server(1, MEMBER), True, 1),
        ({"context": 1, "authorizing_integration_owners": {"1": "1"}}, True, 1),
    ],
    ids=["guest", "may not write", "refused", "direct message"],
)
async def test_typing_is_sent_only_where_it_can_be(
    server, bot, monkeypatch, where, is_refused, tries
):
    read = bot.store.read

    async def slow_read(space, names):
        await asyncio.sleep(0.05)
        return await read(space, names)

    monkeypatch.setattr(replies, "DEFER_AFTER_SECONDS", 0.001)
    monkeypatch.setattr(replies, "_TYPING_SECONDS", 0.001)
    monkeypatch.setattr(bot.store, "read", slow_read)
    server.errors["typing"] += [reply({"message": "No", "code": 50001}, 403)] * is_refused
    await bot.ask(1, "", tap="1|new||1|", where=where)
    assert sum(path.endswith("typing") for _, path, _ in server.requests) == tries


@pytest.mark.parametrize("is_refused", [False, True])
async def test_the_link_comes_whether_or_not_the_activity_launches(server, bot, is_refused):
    server.refuses_launches = is_refused
    asked = await bot.ask(1, "play", where=in_server(1, MEMBER))
    assert asked.links[0].startswith(bot.url + "#key=")
    tapped = await bot.ask(1, "", tap=asked.buttons["Open in Discord"])
    assert tapped.has_launched is not is_refused
    assert not server.refusals


async def test_the_activity_is_not_offered_to_a_member_who_may_not_use_it(bot):
    asked = await bot.ask(1, "play", where=in_server(1, Permissions(send_messages=True)))
    assert (len(asked.links), asked.buttons, asked.has_launched) == (1, {}, False)


async def test_the_activity_is_not_offered_until_it_is_enabled(redis_url):
    async with DiscordServer() as server, gateway_bot(server, redis_url) as bot:
        asked = await bot.ask(1, "play")
    assert (len(asked.links), asked.buttons) == (1, {})


async def test_a_code_signs_in_once_and_its_refusal_is_logged(server, bot, caplog):
    code = server.grant(1)
    assert (await sign_in(bot, code))["type"] == "welcome"
    bye = await sign_in(bot, code)
    assert bye["why"] == "signed_out"
    assert "expired" not in bye["text"]
    assert "invalid_grant" in caplog.text
    assert code not in caplog.text


@pytest.mark.parametrize("answer", [rate_limit, address_ban])
@pytest.mark.parametrize("path", ["token", "@me"])
async def test_stuck_pages_wait_as_long_as_discord_asks(server, bot, answer, path):
    server.errors[path].append(answer(20))
    for user in range(5):
        assert (await sign_in(bot, server.grant(user)))["why"] == "not_now"
    assert len(server.refusals) == 1


async def test_a_rejected_secret_is_tried_once_and_players_get_the_link(server, redis_url, caplog):
    async with gateway_bot(server, redis_url, client_secret="wrong") as bot:
        for user in range(5):
            assert (await sign_in(bot, server.grant(user)))["why"] == "signed_out"
        asked = await bot.ask(1, "play")
    assert (len(server.refusals), len(asked.links), asked.buttons) == (1, 1, {})
    assert caplog.text.count("DISCORD_CLIENT_SECRET") == 1
