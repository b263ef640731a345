"""Keeping within Telegram's rate limits, and obeying it when it throttles."""

import asyncio
import time
from dataclasses import replace

import pytest

from bot.platforms.telegram import pacing
from bot.platforms.telegram.pacing import FairQueue, Rate, reserve_in_store
from bot.storage import open_store
from renderers.picture import render_png
from tests.support.contests import club
from tests.support.telegram_server import ApiError
from tests.support.waiting import until
from tests.support.world import World


async def test_a_throttled_question_about_a_member_is_asked_again(telegram):
    group, ann, bob = club(telegram, "Ann", "Bob")
    lobby = (await ann.say("/tournament start", group)).last
    telegram.server.errors["getChatMember"].append(
        ApiError(429, "Too Many Requests", retry_after=0.1)
    )
    assert (await bob.tap(lobby, "Join")).last.png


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


async def test_forty_moves_under_a_429_lose_nothing_and_stall_nobody_else(telegram):
    ann, bob, server = telegram.person(), telegram.person(), telegram.server
    await ann.say("/new")
    server.errors[ann.id].append(ApiError(429, "Too Many Requests", retry_after=2))
    for text in ["d", "u"] * 19 + ["d", "d"]:
        server.say(ann.user, text)
    await until(lambda: not server.errors[ann.id])
    server.say(bob.user, "/new")
    await telegram.settle()

    game = await ann.game()
    assert game.history == "D U " * 19 + "D D"
    assert server.history(ann.id)[-1].png == render_png(game.view())
    assert server.history(bob.id)[0].id < server.history(ann.id)[-1].id
    assert sum(chat == ann.id for _, chat, _ in server.calls) < 10


@pytest.mark.parametrize(
    ("rate", "window", "most"),
    [
        (pacing.standard_pace().private, 60, 63),
        (pacing.standard_pace().group, 60, 20),
        (pacing.standard_pace().overall, 1, 30),
    ],
)
def test_the_pace_stays_inside_telegrams_allowances(monkeypatch, rate, window, most):
    monkeypatch.setattr(time, "monotonic", lambda: 1000.0)
    allowance = pacing.Allowance(rate)
    waits = [allowance.reserve() for _ in range(200)]
    assert waits[0] == 0
    assert most - 1 <= sum(wait < window for wait in waits) <= most


async def test_paced_quick_moves_are_all_kept_and_one_board_is_left(redis_url, monkeypatch):
    speed, usual = 5, pacing.standard_pace()
    hastened = replace(usual, private=Rate(usual.private.interval / speed, usual.private.burst))
    monkeypatch.setattr("bot.platforms.telegram.platform.standard_pace", lambda _: hastened)
    async with World(redis_url, "telegram", telegram_pacing=True) as world:
        ann, server = world.person(), world.server
        for text in ["/new seed:a", *["d", "u"] * 6]:
            server.say(ann.user, text)
            await asyncio.sleep(0.05 / speed)
        await world.settle()
        game, (board,) = await ann.game(), server.history(ann.id)
        assert (game.moves, board.png) == (12, render_png(game.view()))
        times = [at for _, chat, at in server.calls if chat == ann.id]
        assert len(times) <= 4 + speed * (times[-1] - times[0])


@pytest.fixture
def slow_search(telegram, monkeypatch):
    """A search lasts long enough for “typing” to be due many times."""
    workers = telegram.router.play.services.workers
    run = workers.run

    async def run_slowly(*arguments, **options):
        await asyncio.sleep(0.2)
        return await run(*arguments, **options)

    monkeypatch.setattr(workers, "run", run_slowly)
    monkeypatch.setattr("bot.platforms.telegram.platform._SLOW_SECONDS", 0.01)
    monkeypatch.setattr("bot.platforms.telegram.platform._ACTION_SECONDS", 0.01)


async def test_a_wait_that_one_call_is_given_holds_for_every_call_to_that_chat(
    telegram, slow_search
):
    ann, server = telegram.person(), telegram.server
    await ann.say("/new")
    server.errors["sendChatAction"].append(ApiError(429, "Too Many Requests", retry_after=1))
    assert "Hint" in (await ann.say("/hint")).text
    assert not server.errors["sendChatAction"]
    assert not server.faults


async def test_typing_is_not_sent_again_to_a_player_who_blocked_the_bot(telegram, slow_search):
    ann, server = telegram.person(), telegram.server
    await ann.say("/new")
    server.blocked.add(ann.id)
    await ann.say("/hint")
    assert [method for method, _, _ in server.calls].count("sendChatAction") == 1
