"""Accuracy in idle time, progress over time, and the habit that a player is told."""

import asyncio

import pytest

from bot import play as api
from bot.play import GameRow, GameState, Reason
from bot.players.progress import MAX_POINTS, progress_in
from bot.workers.pool import BusyError, Urgency, WorkError
from engine.coaching import Habit, Turn
from tests.support.habits import game_with_habit
from tests.support.tables import careless_game, played
from tests.support.workers import fail_searches, shared_workers


async def finish(actor, clock, games):
    for game in games:
        await actor.give(game)
        await actor.act(api.Resign())
        await actor.do(api.NewGame(seed="next"))
        await clock.advance(10)
    await actor.play.services.jobs.run_idle()


async def accuracies(actor):
    return [row.accuracy for _n, row in (await actor.do(api.ListGames())).rows if row.moves]


@pytest.mark.parametrize("habit", [Habit.EARLY_DEAL, Habit.LOST_GAP, Habit.OFF_SUIT])
async def test_a_planted_habit_is_told_and_practised(ann, clock, habit):
    games = [await asyncio.to_thread(game_with_habit, habit, f"habit {n}") for n in range(6)]
    await finish(ann, clock, games[:4])
    assert (await ann.do(api.ShowProgress())).habit is None
    assert await ann.refused(api.PractiseHabit()) is Reason.NO_HABIT
    await finish(ann, clock, games[4:])
    worst = (await ann.do(api.ShowProgress())).habit
    assert (worst.habit, worst.of) == (habit, 6)

    theirs = {played(g.restart(), g.actions()[:n]).position for g in games for n in range(g.moves)}
    puzzles = set()
    for _ in range(worst.games):
        await ann.do(api.PractiseHabit())
        puzzles.add((await ann.game()).opening)
        while not (await ann.look()).is_over:
            await ann.move(*(await ann.do(api.Hint())).plan)
        assert (await ann.look()).puzzle.is_solved
    assert len(puzzles & theirs) == worst.games
    assert (await ann.profile()).puzzle_rating == 0


async def test_a_player_who_plays_like_the_coach_is_told_no_habit(ann, clock):
    await finish(ann, clock, [game_with_habit(None, f"habit {n}") for n in range(5)])
    assert (await ann.do(api.ShowProgress())).habit is None
    assert min(await accuracies(ann)) > 90


async def test_accuracy_is_the_reviews_and_is_found_only_by_idle_workers(ann, clock, monkeypatch):
    run, urgencies = shared_workers().run, set()

    async def noting(task, urgency=Urgency.ASKED):
        urgencies.add((urgency, type(task.args[0])))
        return await run(task, urgency)

    await ann.give(careless_game())
    await ann.do(api.Resign())
    with monkeypatch.context() as patch:
        patch.setattr(shared_workers(), "run", noting)
        await clock.advance(10)
        assert await accuracies(ann) == [None]
        await ann.play.services.jobs.run_idle()
    assert urgencies == {(Urgency.IDLE, Turn)}
    (found,) = await accuracies(ann)
    await ann.do(api.Resume())
    await ann.do(api.Undo())
    assert await accuracies(ann) == [None]
    await ann.do(api.Redo())
    await ann.do(api.Resign())
    assert round(100 * (await ann.do(api.Review())).review.accuracy) == found
    assert await accuracies(ann) == [found]


@pytest.mark.parametrize(("error", "is_tried_again"), [(BusyError(), True), (WorkError(), False)])
async def test_busy_workers_are_asked_again(ann, clock, monkeypatch, error, is_tried_again):
    with monkeypatch.context() as patch:
        fail_searches(patch, error)
        await finish(ann, clock, [careless_game()])
    await clock.advance(100)
    await ann.play.services.jobs.run_idle()
    assert (await accuracies(ann) != [None]) == is_tried_again


def row(number, is_won, accuracy=None, variant="spider", *, shows_progress=True):
    state = GameState.WON if is_won else GameState.LOST
    return GameRow(
        str(number),
        number,
        variant,
        2,
        "casual",
        state,
        0,
        9,
        accuracy,
        True,
        False,
        False,
        shows_progress,
    )


def test_progress_is_of_the_most_played_game_and_ends_with_its_latest_games():
    rows = [row(n, n >= 30, 50 + n) for n in reversed(range(40))]
    others = [row(99, True, variant="wisp"), *[row(98, False, shows_progress=False)] * 50]
    progress = progress_in(others + rows)
    first, last = progress.points[0], progress.points[-1]
    assert (progress.variant, progress.games, progress.window) == ("spider", 40, 10)
    assert (first.at, first.win_rate, first.accuracy) == (9, 0, 0.545)
    assert (last.at, last.win_rate, last.accuracy) == (39, 1, 0.845)


def test_any_number_of_games_gives_a_few_points():
    assert progress_in([]) is None
    for count in (*range(1, 140), 1000, 1200):
        points = progress_in([row(n, True) for n in range(count)]).points
        assert min(count, 2) <= len(points) <= MAX_POINTS
