"""A slow action is carried out once, whether its process dies or its request comes twice."""

import asyncio

from bot.play import Check, Finish, Forget, Reason, StartDuel
from tests.support.internals import BusyError, everything_stored
from tests.support.tables import nearly_won_but_tangled
from tests.support.workers import before_each_search, die_while_searching, fail_searches


async def test_a_request_that_died_is_carried_out_when_it_is_resent(ann, store, monkeypatch):
    await ann.give(nearly_won_but_tangled())
    await die_while_searching(monkeypatch, ann.act(Finish(), "finish"))
    assert not (await ann.look()).is_over
    assert (await ann.act(Finish(), "finish")).view.won
    assert (await ann.act(Finish(), "finish")).reason is Reason.REPEATED
    assert "unanswered" not in await everything_stored(store)


async def test_a_request_that_is_resent_while_it_searches_is_finished_once(ann, monkeypatch):
    both_searching = asyncio.Barrier(2)
    before_each_search(monkeypatch, lambda _task: both_searching.wait())
    await ann.give(nearly_won_but_tangled())
    results = await asyncio.gather(*(ann.act(Check(), "check") for _ in range(2)))
    assert sorted(type(result).__name__ for result in results) == ["Checked", "Refusal"]


async def test_a_request_whose_search_failed_is_not_taken_up_again(ann, monkeypatch):
    await ann.give(nearly_won_but_tangled())
    with monkeypatch.context() as patch:
        fail_searches(patch, BusyError)
        assert (await ann.act(Finish(), "finish")).reason is Reason.WORKERS_BUSY
    assert (await ann.act(Finish(), "finish")).reason is Reason.REPEATED


async def test_nothing_is_taken_up_for_a_player_who_has_been_erased(ann, monkeypatch):
    await die_while_searching(monkeypatch, ann.act(StartDuel(), "duel"))
    await ann.do(Forget())
    assert (await ann.act(StartDuel(), "duel")).reason is Reason.REPEATED
