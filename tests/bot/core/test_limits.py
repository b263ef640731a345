"""How much one player or group may ask."""

import asyncio

from bot.play import (
    CancelTournament,
    Check,
    Hint,
    Limits,
    LookForFinish,
    MakeMoves,
    NewGame,
    Play,
    Reason,
    Refusal,
    Started,
    StartTournament,
    State,
)
from engine.moves import DEAL
from engine.variants import WISP
from tests.support.acting import MEMBER, Actor, start_tournament, terms
from tests.support.contests import DAY
from tests.support.internals import SEARCHES_PER_MINUTE, limit_daily_starts
from tests.support.tables import nearly_won_but_tangled
from tests.support.waiting import until
from tests.support.workers import before_each_search, shared_workers


async def test_past_the_limit_a_request_is_refused(store):
    ann = Actor(Play(store, workers=shared_workers(), limits=Limits(1, lambda: 0)), "Ann")
    await ann.act(NewGame(seed="a"))
    refusals = [await ann.act(MakeMoves([DEAL])) for _ in range(2)]
    assert [(r.reason, r.was_told) for r in refusals] == [
        (Reason.TOO_MANY_REQUESTS, False),
        (Reason.TOO_MANY_REQUESTS, True),
    ]


async def test_more_replicas_allow_no_more_commands(store, clock):
    replicas = [Play(store, clock, shared_workers(), Limits(3, is_shared=True)) for _ in range(2)]
    results = [await Actor(play, "Ann").act(NewGame(seed="a")) for play in replicas * 2]
    assert [type(result) for result in results] == [Started, Started, Started, Refusal]
    assert results[-1].reason is Reason.TOO_MANY_REQUESTS


async def test_past_the_limit_on_searches_a_hint_is_still_given(store):
    ann = Actor(Play(store, workers=shared_workers(), limits=Limits(300, lambda: 0)), "Ann")
    await ann.do(NewGame(WISP))
    for _ in range(SEARCHES_PER_MINUTE):
        await ann.do(Check())
    assert await ann.refused(Check()) is Reason.TOO_MANY_SEARCHES
    assert (await ann.do(Hint())).plan


async def test_quick_searches_that_are_waiting_leave_room_for_one_that_is_asked_for(
    store, monkeypatch
):
    ann = Actor(Play(store, workers=shared_workers(), limits=Limits(300, lambda: 0)), "Ann")
    await ann.give(nearly_won_but_tangled())
    waiting, gate = [], asyncio.Event()

    async def hold_the_first_four(task):
        waiting.append(task)
        if len(waiting) <= 4:
            await gate.wait()

    before_each_search(monkeypatch, hold_the_first_four)
    looks = asyncio.gather(*(ann.act(LookForFinish()) for _ in range(4)))
    await until(lambda: len(waiting) == 4)
    fifth, check = await ann.act(LookForFinish()), await ann.act(Check())
    gate.set()
    await looks
    assert fifth.reason is Reason.TOO_MANY_SEARCHES
    assert not isinstance(check, Refusal)


async def test_a_group_can_start_only_so_many_tournaments_a_day(ann, clock, monkeypatch):
    limit_daily_starts(monkeypatch, 1)
    await start_tournament(ann, seed="a")
    await ann.do(CancelTournament(MEMBER))
    refusal = await ann.act(StartTournament(MEMBER, terms()))
    assert (refusal.reason, refusal.limit) == (Reason.TOO_MANY_STARTS, 1)
    await clock.advance(DAY)
    assert (await start_tournament(ann)).state is State.RUNNING
