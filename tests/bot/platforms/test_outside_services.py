"""What Telegram and Discord do, by their own docs and source, that a simple stand-in would not."""

import asyncio
import ssl

import pytest

from bot.platforms.telegram.pacing import FairQueue, Rate, reserve_in_store
from bot.storage import open_store
from bot.support.outbound import trusted_roots
from tests.support.contests import DAY, club
from tests.support.discord_server import DiscordServer
from tests.support.process import BotProcess
from tests.support.redis_server import free_port
from tests.support.telegram_server import ApiError
from tests.support.waiting import until


async def test_an_update_that_cannot_be_parsed_is_skipped_and_logged(telegram, caplog):
    telegram.server.push(message={"message_id": 1, "date": 1, "chat": {"id": 1}, "poll": {}})
    assert (await telegram.person().say("/new")).last.png
    assert "cannot be read" in caplog.text


async def test_a_group_that_forbids_photos_gets_words(telegram):
    group, ann = club(telegram, "Ann")
    telegram.server.forbid_photos.add(group["id"])
    assert "(5 down)" in (await ann.say("/new", group)).last.text
    for text in ("/tournament start", "/join", "/deal"):
        await ann.say(text, group)
    await telegram.advance(DAY)
    assert (await telegram.posts(group))[-1].text.startswith("🏁")


async def test_when_telegram_cannot_tell_who_is_a_member_a_tap_in_the_group_proves_it(telegram):
    group, ann, bob = club(telegram, "Ann", "Bob")
    lobby = (await ann.say("/tournament start", group)).last
    telegram.server.hide_members.add(group["id"])
    assert "can't see who" in (await bob.tap(lobby, "Join")).text
    await telegram.advance(0)
    board = (await bob.tap((await telegram.posts(group))[0], "Join")).last
    assert board.png
    assert board.private


async def test_a_throttled_question_about_a_member_is_asked_again(telegram):
    group, ann, bob = club(telegram, "Ann", "Bob")
    lobby = (await ann.say("/tournament start", group)).last
    telegram.server.errors["getChatMember"].append(
        ApiError(429, "Too Many Requests", retry_after=1)
    )
    assert (await bob.tap(lobby, "Join")).last.png


async def test_a_message_that_was_taken_but_not_confirmed_gets_no_twin(telegram, monkeypatch):
    monkeypatch.setattr("bot.platforms.telegram.transport._SECONDS", 1.0)
    telegram.server.answer_late.add("sendMessage")
    assert len((await telegram.person().say("/help")).messages) == 1


async def test_forwarded_text_runs_nothing(telegram):
    ann = telegram.person()
    await ann.say("/new")
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Bob"}
    for text in ("/resign", "/forget yes", "d"):
        assert not (await ann.say(text, forward_origin=origin)).messages
    saved = await ann.saved()
    assert (saved.is_over, saved.revision) == (False, 0)


async def test_a_crowd_that_types_join_gets_one_pointer(telegram):
    group, ann, *crowd = club(telegram, "Ann", *[f"P{n}" for n in range(30)])
    await ann.say("/tournament start race", group)
    for person in crowd:
        telegram.server.say(person.user, "/join", group)
    await telegram.settle()
    assert sum("private chat" in post.text for post in await telegram.posts(group)) == 1


async def test_a_casual_player_goes_before_most_of_a_race():
    queue, order = FairQueue(Rate(0.001, 1)), []

    async def send(crowd):
        await queue.wait(crowd)
        order.append(crowd)

    await asyncio.gather(*map(send, ["race"] * 100 + ["posts"] * 100 + ["casual"]))
    assert order[:4] == ["race", "posts", "casual", "race"]


async def test_replicas_share_a_chats_allowance(redis_url):
    stores = [await open_store(redis_url, None) for _ in range(2)]
    waits = [await reserve_in_store(store, "1", Rate(10, 2)) for store in stores * 2]
    assert [wait > 0 for wait in waits] == [False, False, True, True]
    for store in stores:
        await store.close()


async def test_a_second_persons_tap_on_a_user_installed_board_is_refused_as_usual(discord):
    ann, bob, group = discord.person(), discord.person("Bob"), discord.group()
    for person in (ann, bob):
        discord.clients[person.id]["authorizing_integration_owners"] = {"1": str(ann.id)}
        person.member(group)
    welcome = (await ann.say("/start", group)).last
    board = (await ann.say("/new", group)).last
    assert "another player's game" in (await bob.tap(board, "Deal")).notice
    assert not (await bob.tap(welcome, "Play")).last.text.startswith("Bob · ")


@pytest.mark.long
async def test_discord_is_deferred_while_an_upload_is_slow(tmp_path, redis_url):
    async with DiscordServer() as server, BotProcess(tmp_path, redis_url, discord=server) as bot:
        await bot.ready()
        server.uploads_are_slow = True
        asked = await server.slash(1, "new")
        assert "Spider" in (await until(lambda: asked.texts or server.late))[0]


@pytest.mark.long
async def test_discord_goes_through_the_proxy_that_the_environment_names(tmp_path, redis_url):
    async with DiscordServer() as proxy:
        bot = BotProcess(tmp_path, redis_url, discord=proxy, http_proxy=proxy.url)
        bot.command[-1] = f"http://127.0.0.1:{free_port()}"  # Nothing listens there.
        async with bot:
            await until(lambda: proxy.syncs)


def test_a_python_with_no_certificates_still_trusts_the_usual_roots(monkeypatch):
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
    assert trusted_roots.__wrapped__().cert_store_stats()["x509_ca"] > 50
