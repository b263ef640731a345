"""Commands that wait for a search."""

import asyncio

import pytest

from bot.play import Reason
from bot.storage.base import StoreError
from tests.support.contests import club
from tests.support.internals import (
    BusyError,
    WorkError,
    everything_stored,
    sentence_for,
    show_progress_at_once,
)
from tests.support.tables import careless_game, nearly_won_but_tangled
from tests.support.waiting import until
from tests.support.workers import before_each_search, fail_searches


async def test_a_move_does_not_wait_for_a_search(telegram, monkeypatch):
    ann, server, gate = telegram.person(), telegram.server, asyncio.Event()
    await ann.say("/new")
    before_each_search(monkeypatch, lambda _task: gate.wait())
    for text in ("/check", "/deal"):
        server.say(ann.user, text)
    await until(lambda: "Played: Deal" in server.history(ann.id)[-1].text)
    gate.set()
    await telegram.settle()
    assert sentence_for(Reason.OUT_OF_DATE) in server.history(ann.id)[-1].text
    assert (await ann.look()).counts_for_records


async def test_a_slow_answer_shows_that_the_bot_is_working(telegram, monkeypatch):
    ann, is_showing = telegram.person(), asyncio.Event()
    board = (await ann.say("/new")).last

    async def show(*_arguments):
        is_showing.set()
        return True

    before_each_search(monkeypatch, lambda _task: is_showing.wait())
    monkeypatch.setattr(telegram.server, "sendChatAction", show)
    await ann.tap(board, "Hint")
    assert is_showing.is_set()
    assert (await ann.game()).hints == 1


async def test_a_slow_review_shows_progress_which_the_answer_takes_away(telegram, monkeypatch):
    ann, server, gate = telegram.person(), telegram.server, asyncio.Semaphore(7)
    await ann.give(careless_game())
    await ann.say("/resign")
    before_each_search(monkeypatch, lambda _task: gate.acquire())
    show_progress_at_once(monkeypatch)
    server.say(ann.user, "/review")
    await until(lambda: server.history(ann.id)[-1].text.startswith("Reviewing… ▰▰"))
    for _ in range(30):
        gate.release()
    await telegram.settle()
    texts = [message.text for message in server.history(ann.id)]
    assert "Accuracy" in texts[-1]
    assert not any("Reviewing" in text for text in texts)


@pytest.mark.parametrize(
    ("text", "answer"), [("/check", "still be won"), ("/tournament start", "🏆")]
)
async def test_a_command_whose_search_died_with_the_process_is_answered_once(chat, text, answer):
    group, ann = club(chat, "Ann")
    await ann.say("/new")
    assert (await chat.router.handle(ann.request(text, group))).later
    await chat.restart()
    for _ in range(2):
        await chat.advance(61)
    assert sum(answer in post.text for post in await chat.posts(group)) == 1


@pytest.mark.parametrize(
    ("error", "reason"), [(BusyError, Reason.WORKERS_BUSY), (WorkError, Reason.SEARCH_FAILED)]
)
async def test_a_failed_search_is_explained_and_a_hint_falls_back(chat, monkeypatch, error, reason):
    ann = chat.person()
    await ann.say("/new seed:a")
    before = await ann.saved()
    fail_searches(monkeypatch, error)
    for command in ("/check", "/solve", "/daily"):
        assert (await ann.say(command)).refuses(reason)
    assert await ann.saved() == before
    assert (await ann.say("/hint")).last.board.hint


async def test_a_command_that_died_and_is_delivered_again_is_answered_at_once_and_once(chat):
    ann = chat.person()
    await ann.give(nearly_won_but_tangled())
    request = ann.request("/finish")
    assert (await chat.router.handle(request)).later
    await chat.restart()
    assert (await (await chat.router.handle(request)).later()).board.view.won
    sent = await chat.sent_to(ann)
    await chat.advance(61)
    assert await chat.sent_to(ann) == sent


async def test_a_command_that_died_is_dropped_once_another_game_is_active(chat):
    ann = chat.person()
    await ann.give(nearly_won_but_tangled())
    request = ann.request("/finish")
    await chat.router.handle(request)
    await chat.restart()
    await ann.say("/puzzle")
    sent = await chat.sent_to(ann)
    assert (await chat.router.handle(request)).later is None
    await chat.advance(61)
    assert await chat.sent_to(ann) == sent
    assert not (await ann.say("/games 1")).last.board.view.won


async def test_a_command_that_died_is_deleted_if_its_player_has_been_erased(chat, store):
    ann = chat.person("Annabel")
    await ann.give(nearly_won_but_tangled())
    assert (await chat.router.handle(ann.request("/finish"))).later
    await chat.restart()
    await ann.say("/forget yes")
    erased, sent = await everything_stored(store), await chat.sent_to(ann)
    await chat.advance(61)
    left = await everything_stored(store)
    assert "Annabel" in erased
    assert "Annabel" not in left
    assert "client_language" not in left
    assert await chat.sent_to(ann) == sent


async def test_a_command_that_died_waits_for_a_store_that_is_down(chat, store, monkeypatch):
    ann = chat.person()
    await ann.give(nearly_won_but_tangled())
    assert (await chat.router.handle(ann.request("/finish"))).later
    await chat.restart()
    read = store.read

    async def read_all_but_players(space, names):
        if space.startswith("p:"):
            raise StoreError("down")
        return await read(space, names)

    with monkeypatch.context() as patch:
        patch.setattr(store, "read", read_all_but_players)
        await chat.advance(61)
    await chat.advance(61)
    assert (await ann.game()).won


async def test_a_command_that_died_outlasts_an_outage_while_it_is_run_again(chat, monkeypatch):
    ann, read = chat.person(), chat.store.read
    await ann.give(nearly_won_but_tangled())
    await chat.router.handle(ann.request("/finish"))

    async def cannot_read_players(space, names):
        if "player" in names:
            raise StoreError("down")
        return await read(space, names)

    with monkeypatch.context() as patch:
        patch.setattr(chat.store, "read", cannot_read_players)
        await chat.advance(61)
    await chat.advance(61)
    assert (await chat.sent_to(ann))[-1].board.view.won
