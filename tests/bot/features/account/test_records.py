"""A record needs a deal that the bot chose, played without its seed, hidden cards or a hint."""

import pytest

from bot.features.casual.actions import ShowSeed
from bot.play import (
    Check,
    Export,
    Hint,
    MakeChallenge,
    MakeMoves,
    NewGame,
    Redo,
    Resign,
    Restart,
    Resume,
    StudyPosition,
    Uncounted,
    Undo,
)
from engine.game import Game
from engine.moves import DEAL, Move
from engine.tablefile import Table
from tests.support.contests import DAY
from tests.support.internals import Best
from tests.support.tables import WINNING_SEED, nearly_won, won_game

pytestmark = pytest.mark.usefixtures("known_random_deal")
CHOSEN = NewGame(proven=False, drop=True)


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
    await ann.do(CHOSEN)
    await win_in(ann, clock, 300)
    before = await ann.statistics()
    assert (await ann.tally()).fastest == 300
    assert (await ann.do(Restart())).game.uncounted_because is Uncounted.PLAYED_BEFORE
    assert (await ann.do(Redo(999))).view.won
    await ann.do(NewGame(seed=WINNING_SEED))
    await ann.win()
    assert await ann.statistics() == before


def pasted(game):
    return StudyPosition(Table(Game.from_table(game.position)))


@pytest.mark.parametrize(
    ("help_taken", "why"),
    [
        (Export(), Uncounted.ASSISTED),
        (Check(), Uncounted.ASSISTED),
        (Hint(), Uncounted.HINTED),
        (pasted(won_game().restart()), Uncounted.HINTED),
        (ShowSeed(), Uncounted.SEED_SHOWN),
        (MakeChallenge(), Uncounted.SEED_SHOWN),
    ],
    ids=["export", "check", "hint", "paste", "seed", "challenge"],
)
@pytest.mark.parametrize("way_back", [[], [Restart()], [CHOSEN]], ids=["stays", "restarts", "anew"])
async def test_help_costs_the_records_however_they_come_back_to_the_deal(
    ann, help_taken, why, way_back
):
    ref = (await ann.do(CHOSEN)).ref
    await ann.do(help_taken)
    ann.ref = ref
    assert (await ann.look()).uncounted_because is why
    for action in way_back:
        await ann.do(action)
    assert not (await ann.win()).game.counts_for_records
    tally = await ann.tally()
    assert (tally.won, tally.best_scores, tally.streak) == (1, {}, 0)


async def test_a_deal_that_the_player_names_sets_no_record(ann):
    await ann.do(NewGame(seed=WINNING_SEED))
    game = (await ann.win()).game
    assert (game.uncounted_because, game.records_set) == (Uncounted.NAMED_DEAL, ())
    assert (await ann.tally()).won == 1


async def test_the_seed_is_withheld_until_the_game_can_no_longer_count(ann):
    for action in (CHOSEN, Restart(), MakeMoves([DEAL]), Resign(), Resume(), Undo()):
        game = (await ann.do(action)).game
        assert (game.seed, game.challenge_id, game.counts_for_records) == (None, "", True)
    game = (await ann.win()).game
    assert (game.seed, game.records_set) == (WINNING_SEED, (Best.FIRST_WIN,))


@pytest.mark.parametrize(("pause", "counted"), [(120, 120), (900, 900), (960, 900), (DAY, 900)])
async def test_a_longer_pause_never_counts_as_less(ann, clock, pause, counted):
    await ann.do(CHOSEN)
    await win_in(ann, clock, pause)
    assert (await ann.tally()).fastest == counted
