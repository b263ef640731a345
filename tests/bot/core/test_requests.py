"""Each request is carried out once, in order, on its sender's own game, and then announced."""

import asyncio

import pytest

from bot.play import (
    Change,
    Export,
    GameRef,
    MakeMoves,
    NewGame,
    Play,
    Reason,
    Resign,
    Undo,
    open_store,
)
from engine.moves import DEAL
from tests.support.acting import Actor
from tests.support.tables import WINNING_SEED, won_game
from tests.support.workers import shared_workers


async def test_a_repeated_request_and_an_old_revision_play_nothing(ann):
    await ann.do(NewGame(seed="a"))
    start = ann.ref
    await ann.act(MakeMoves([DEAL]), "once")
    assert (await ann.act(MakeMoves([DEAL]), "once")).reason is Reason.REPEATED
    ann.ref = start
    refusal = await ann.act(MakeMoves([DEAL]))
    assert (refusal.reason, refusal.game.revision) == (Reason.OUT_OF_DATE, 1)


async def test_requests_that_arrive_together_play_in_order(ann):
    await ann.do(NewGame(seed=WINNING_SEED))
    ann.ref = ref = GameRef(ann.ref.id)
    actions = won_game().actions()[:20]
    await asyncio.gather(
        *(ann.play.act(ann.user, str(n), ref, MakeMoves([a])) for n, a in enumerate(actions))
    )
    assert (await ann.act(Export())).whole_game.actions() == actions


async def test_nobody_can_name_another_players_game(ann, bob):
    await ann.do(NewGame(seed="a"))
    bob.ref = ann.ref
    assert (await bob.act(Resign())).reason is Reason.NO_GAME
    assert (await bob.look()).reason is Reason.NO_GAME


@pytest.mark.parametrize("where", ["redis_url", "cluster_url", "sqlite"])
async def test_a_save_is_announced_to_whoever_watches_that_player(where, request, tmp_path):
    url = None if where == "sqlite" else request.getfixturevalue(where)
    stores = [await open_store(url, tmp_path) for _ in range(2)]
    here, elsewhere = (Play(store, workers=shared_workers()) for store in stores)
    watcher = elsewhere if url else here
    ann = Actor(here, "Ann")
    with watcher.watch(ann.user) as changes:
        if url:
            assert await anext(changes) == Change()  # It has begun to listen.
        await Actor(here, "Bob").act(NewGame(seed="a"))
        await ann.act(NewGame(seed="a"), "start")
        await ann.act(Undo(), "refused")
        await ann.act(MakeMoves([DEAL]), "deal")
        assert await anext(changes) == Change(ann.ref.id, "start")
        assert await anext(changes) == Change(ann.ref.id, "deal")
        assert (await watcher.look(ann.user, ann.ref.id)).revision == 1
    for part in (here, elsewhere, *stores):
        await part.close()
