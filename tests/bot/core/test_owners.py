"""Whoever acts, whoever owns the game and whoever looks at it may all differ."""

import asyncio
from dataclasses import dataclass, replace

import pytest

from bot.core.actions import Action
from bot.core.feature import Feature
from bot.core.keeping import save_new_game
from bot.core.permissions import Access
from bot.core.service import GameService
from bot.features.for_play import FEATURES
from bot.play import (
    Check,
    Export,
    GameRef,
    IssuePass,
    MakeMoves,
    NewGame,
    Outcome,
    Owner,
    Reason,
    Resign,
    Undo,
)
from bot.players.games import SavedGame
from engine.moves import DEAL
from tests.support.acting import CLUB, Actor
from tests.support.internals import everything_stored
from tests.support.tables import won_game
from tests.support.workers import before_each_search, shared_workers

THE_CLUB = Owner(CLUB.key, is_group=True)
ACCESS = {"ann": Access.PLAY, "bob": Access.PLAY, "cy": Access.WATCH}


@dataclass(frozen=True)
class DealForTheClub(Action):
    owner = THE_CLUB


async def deal_for_the_club(tx, _action):
    return Outcome((await save_new_game(tx, SavedGame.begin(won_game().restart()))).snapshot())


@dataclass(frozen=True)
class ReadSeed(Action):
    """It asks for no permit."""


async def read_seed(_tx, game, _action):
    return game.saved.game.seed


async def grant(tx, _game):
    access = ACCESS.get(tx.actor.id)
    return access if tx.owner == THE_CLUB or access is Access.WATCH else None


@pytest.fixture
async def play(store, clock, no_errors_logged):
    sharing = Feature(
        actions={DealForTheClub: deal_for_the_club},
        game_actions={ReadSeed: read_seed},
        grants_access=(grant,),
    )
    service = GameService([*FEATURES, sharing], store, clock, shared_workers())
    yield service
    await service.close()


async def test_two_players_win_a_groups_game_and_their_own_records_stay_apart(play, ann, bob):
    own = (await ann.do(NewGame(seed="own"))).game
    ref = (await ann.do(DealForTheClub())).ref
    for number, action in enumerate(won_game().actions()):
        mover = (ann, bob)[number % 2]
        # Both use each request id, and neither is taken for a repeat of the other's.
        ref = (await play.act(mover.user, str(number // 2), ref, MakeMoves([action]))).ref
    assert (await play.look(bob.user, ref.id, THE_CLUB)).view.won
    assert await play.games(ann.user) == [own]
    assert [(await player.statistics()).tallies for player in (ann, bob)] == [{}, {}]


async def test_two_moves_at_one_revision_play_one(play, ann, bob):
    bob.ref = (await ann.do(DealForTheClub())).ref
    first, second = await asyncio.gather(*(p.act(MakeMoves([DEAL])) for p in (ann, bob)))
    assert (first.revision, second.reason) == (1, Reason.OUT_OF_DATE)


async def test_a_watcher_sees_the_players_view_and_can_do_nothing(play, store, ann, cy):
    await ann.do(NewGame(seed="own"))
    played = await ann.deal()
    before = await everything_stored(store)
    watched = await play.look(cy.user, played.ref.id, Owner(ann.user.key))
    assert (watched.view, watched.allowed, watched.seed) == (played.view, frozenset(), None)
    cy.ref = watched.ref
    for action in (MakeMoves([DEAL]), Undo(), Resign(), Export(), ReadSeed()):
        assert await cy.refused(action) is Reason.NOT_YOUR_GAME
    assert _records(await everything_stored(store)) == _records(before)


async def test_a_player_who_may_only_watch_by_the_end_of_a_search_changes_nothing(
    play, monkeypatch, ann, bob
):
    bob.ref = (await ann.do(DealForTheClub())).ref

    async def demote(_task):
        monkeypatch.setitem(ACCESS, "bob", Access.WATCH)

    before_each_search(monkeypatch, demote)
    assert await bob.refused(Check()) is Reason.NOT_YOUR_GAME
    assert (await play.look(ann.user, bob.ref.id, THE_CLUB)).counts_for_records


async def test_a_resent_move_plays_once_whether_or_not_it_names_the_player_as_owner(play, ann):
    game_id = (await ann.do(NewGame(seed="own"))).ref.id
    await play.act(ann.user, "deal", GameRef(game_id), MakeMoves([DEAL]))
    named = GameRef(game_id, owner=Owner(ann.user.key))
    assert (await play.act(ann.user, "deal", named, MakeMoves([DEAL]))).reason is Reason.REPEATED


async def test_a_stranger_finds_no_game_and_cannot_start_one_for_its_owner(play, ann):
    di = Actor(play, "Di")
    own = (await ann.do(NewGame(seed="own"))).game
    di.ref = GameRef(own.id, owner=Owner(ann.user.key))
    assert (await play.look(di.user, own.id, di.ref.owner)).reason is Reason.NO_GAME
    assert await di.refused(MakeMoves([DEAL])) is Reason.NO_GAME
    theirs = (await di.do(NewGame(seed="other"))).game
    assert (await play.games(ann.user), await play.games(di.user)) == ([own], [theirs])


async def test_the_actors_own_pass_is_checked_on_another_owners_game(play, clock, ann):
    ref = (await ann.do(DealForTheClub())).ref
    signed_in = await play.sign_in((await ann.do(IssuePass(60))).token)
    assert (await play.act(signed_in, "1", ref, MakeMoves([DEAL]))).revision == 1
    clock.now += 61
    late = await play.act(signed_in, "2", replace(ref, revision=1), MakeMoves([DEAL]))
    assert late.reason is Reason.SIGNED_OUT


def _records(backup):
    """Less the header, which has the time of the backup."""
    return sorted(backup.splitlines()[1:])
