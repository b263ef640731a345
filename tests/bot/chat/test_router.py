"""The order of requests, and what a player is told when something is in the way."""

import asyncio
from unittest import mock

import pytest

from bot.chat.requests import Request
from bot.play import Chat, Limits, Reason, User
from engine.game import Game
from tests.support.internals import (
    SEARCHES_PER_MINUTE,
    GameRecord,
    StoreError,
    player_space,
    sentence_for,
)
from tests.support.tables import WINNING_SEED, won_game
from tests.support.world import World


async def test_one_players_requests_run_in_order_while_others_go_ahead(chat, monkeypatch):
    router, read, gate = chat.router, chat.store.read, asyncio.Event()

    async def slow_read(space, names):
        if space == player_space("test:slow"):
            await gate.wait()
        return await read(space, names)

    def send(name, number, text):
        request = Request.typed(str(number), User("test", name, name), Chat("test", name), text)
        return asyncio.create_task(router.handle(request))

    monkeypatch.setattr(chat.store, "read", slow_read)
    slow = [send("slow", *entry) for entry in enumerate(["/new", "d", "d", "u", "d", "d"])]
    assert (await send("quick", 0, "/new")).board
    assert not any(task.done() for task in slow)
    gate.set()
    assert [(await task).board.view.deals_left for task in slow] == [5, 4, 3, 4, 3, 2]


async def test_a_move_sent_while_the_store_is_down_is_played_when_it_is_back(world, monkeypatch):
    ann, read, failures = world.person(), world.store.read, iter(range(2))
    await ann.say("/new seed:a")

    async def failing_read(space, names):
        if next(failures, None) is not None:
            raise StoreError("down")
        return await read(space, names)

    monkeypatch.setattr(world.store, "read", failing_read)
    answer = await ann.say("/deal")
    assert (answer.text.count("storage is down"), "Played: Deal" in answer.text) == (1, True)
    assert (await ann.game()).history == "D"

    failures, board = iter(range(2)), answer.last
    await ann.tap(board, "Undo")
    assert (await ann.game()).history == "D U"
    assert "Took back" in (board.source.content if world.env else board.source.text)


async def test_past_the_limit_comes_one_refusal_and_others_play_on(redis_url):
    now = [0]
    async with World(redis_url, "telegram", limits=Limits(20, lambda: now[0])) as world:
        ann, bob, server = world.person("Ann"), world.person("Bob"), world.server
        for text in ["/new seed:a", *["d, u"] * 30]:
            server.say(ann.user, text)
        await world.settle()
        refusal = sentence_for(Reason.TOO_MANY_REQUESTS, limit=20)
        assert sum(refusal in message.text for message in server.touched) == 1
        assert (await ann.game()).moves == 2 * 19
        assert (await bob.say("/new wisp")).last.png
        now[0] += 60
        assert (await ann.say("/deal")).last.png


async def test_past_the_limit_on_searches_a_command_is_refused_but_a_hint_is_not(chat):
    chat.router = chat.new_router(Limits(300, lambda: 0))
    ann = chat.person()
    await ann.say("/new wisp")
    answers = [await ann.say("/check") for _ in range(SEARCHES_PER_MINUTE + 1)]
    assert [answer.refuses(Reason.TOO_MANY_SEARCHES) for answer in answers[-2:]] == [False, True]
    assert (await ann.say("/hint")).last.board.hint


@pytest.mark.logs_errors
async def test_a_player_is_told_of_a_damaged_game_and_can_start_another(chat):
    ann = chat.person()
    await ann.say("/new")
    await GameRecord(chat.store, ann.key, (await ann.look()).id).write(b"\xff{")
    assert "damaged" in (await ann.say("/board")).notice
    assert (await ann.say("/new")).last.board


async def test_a_game_of_a_newer_format_is_replaced_only_when_that_is_meant(chat):
    ann = chat.person()
    await ann.say("/new")
    record = GameRecord(chat.store, ann.key, (await ann.look()).id)
    await record.change(lambda game: game.update(format=99))
    for text in ("/board", "/deal", "/new"):
        assert (await ann.say(text)).refuses(Reason.NEWER_RECORD)
    assert (await ann.say("/new yes")).last.board


async def test_a_typed_move_and_a_tap_each_build_one_view(chat):
    ann = chat.person()
    await ann.say(f"/new {WINNING_SEED}")
    first, second = won_game().actions()[:2]
    with mock.patch.object(Game, "view", autospec=True, side_effect=Game.view) as view:
        board = (await ann.play([first])).last
        assert view.call_count == 1
        _board, taps = await ann.press(board, second)
        assert view.call_count == 1 + taps
