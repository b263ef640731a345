"""A record is set only on a deal that is new to the player, and without its hidden cards."""

import random

import pytest

from bot.play import (
    Check,
    EndTournament,
    Export,
    GameRef,
    Join,
    MakeMoves,
    NewGame,
    Outcome,
    Redo,
    Resign,
    Restart,
    Resume,
    StartTournament,
    Uncounted,
    Undo,
)
from engine.moves import DEAL, Move
from engine.variants import RELAXED, SPIDER, WISP
from tests.support.acting import ADMIN, HOUR, MEMBER, terms
from tests.support.contests import DAY
from tests.support.internals import Best
from tests.support.leaderboards import leaderboard
from tests.support.tables import WINNING_SEED, nearly_won, won_game


async def win_in(player, clock, seconds):
    first, *rest = won_game().actions()
    await player.move(first)
    clock.now += seconds
    return await player.move(*rest)


async def test_a_win_names_the_records_that_it_set(ann):
    await ann.give(nearly_won())
    assert (await ann.move(Move(1, 2, 1), Move(2, 0, 1))).game.records_set == (Best.FIRST_WIN,)
    await ann.give(nearly_won())
    assert (await ann.move(Move(1, 0, 1))).game.records_set == (Best.SCORE, Best.MOVES, Best.STREAK)


async def test_a_won_deal_played_again_changes_nothing(ann, clock):
    await ann.do(NewGame(seed=WINNING_SEED))
    await win_in(ann, clock, 300)
    before = await ann.statistics()
    assert (await ann.tally()).fastest == 300
    assert (await ann.do(Restart())).game.uncounted_because is Uncounted.PLAYED_BEFORE
    assert (await ann.do(Redo(999))).view.won
    await ann.do(NewGame(seed=WINNING_SEED))
    await ann.win()
    assert await ann.statistics() == before


@pytest.mark.parametrize(
    "way_back", [[], [NewGame(WISP), NewGame(SPIDER, seed=WINNING_SEED)]], ids=["stays", "returns"]
)
async def test_an_export_costs_the_records_however_they_come_back_to_the_deal(ann, way_back):
    for action in (NewGame(seed=WINNING_SEED), Export(), *way_back):
        await ann.do(action)
    assert not (await ann.win()).game.counts_for_records
    tally = await ann.tally()
    assert (tally.won, tally.best_scores) == (1, {})


async def test_a_long_absence_is_left_out_of_a_casual_record(ann, clock):
    await ann.do(NewGame(seed=WINNING_SEED))
    await win_in(ann, clock, 8 * HOUR)
    assert (await ann.tally()).fastest == 60


@pytest.mark.parametrize(("seed", "first"), [(0, Export()), (1, Check()), (2, MakeMoves([DEAL]))])
async def test_no_actions_improve_a_record_a_streak_or_a_rating_without_a_fresh_game(
    play, ann, bob, clock, first, seed
):
    """The only deal that this player can win is one whose cards they have been shown."""
    chance = random.Random(seed)
    await ann.do(NewGame(seed=WINNING_SEED))
    await ann.do(first)
    again = [NewGame(variant, 1, seed=WINNING_SEED, drop=True) for variant in (SPIDER, RELAXED)]
    actions = [*again, Restart(), Redo(999), Undo(9), Resign(), Resume(), NewGame(WISP, drop=True)]
    actions += [StartTournament(ADMIN, terms(DAY), named) for named in (WINNING_SEED, None)]
    actions += [Join(ADMIN), EndTournament(ADMIN)]
    wins = 0
    for _ in range(22):
        ann.ref = GameRef(
            chance.choice([ann.ref.id, ann.ref.id, (await ann.profile()).casual_game])
        )
        outcome = await ann.act(chance.choice(actions))
        await bob.act(Join(MEMBER))
        is_dealt = (
            isinstance(outcome, Outcome) and outcome.revision == 0 and not outcome.game.is_over
        )
        if is_dealt and (await ann.game()).seed == WINNING_SEED and chance.random() < 0.5:
            await ann.win()
            wins += 1
        await clock.advance(chance.choice([0, 60, DAY]))
    statistics = await ann.statistics()
    assert wins
    for tally in statistics.tallies.values():
        assert (tally.best_scores, tally.fewest_moves, tally.best_streak) == ({}, None, 0)
    assert statistics.daily.best == 0
    assert await leaderboard(play) == []
