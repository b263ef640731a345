from dataclasses import replace

import pytest

from engine.moves import DEAL, Collect, Move
from engine.scoring import Scoring
from tests.support.tables import RUN, nearly_won, table, whole_table, won_game

ALMOST = RUN.removesuffix(" AS")


@pytest.mark.parametrize(("seconds", "bonus"), [(None, 0), (0, 3000), (100.9, 2800), (9e5, 0)])
def test_standard_adds_a_time_bonus_to_a_win(seconds, bonus):
    assert won_game().score(seconds) == 1800 - won_game().moves + bonus


def test_deals_are_free_in_windows_but_undo_and_redo_are_not():
    game = table(stock="2D " * 10).play(DEAL)
    assert (game.score(), game.score(scoring=Scoring.WINDOWS)) == (-1, 500)
    game = game.undo().redo()
    assert (game.score(), game.score(scoring=Scoring.WINDOWS)) == (-3, 498)


def test_undo_takes_a_runs_points_back():
    game = table(ALMOST, "AS").play(Move(1, 0, 1))
    assert [game.score(), game.undo().score(), game.undo().redo().score()] == [99, -2, 97]


def test_a_slow_600_move_win_outscores_the_best_loss():
    win = replace(nearly_won().play(Move(1, 0, 1)), moves=600)
    assert win.score(3 * 24 * 3600) > nearly_won().score() == 700


def test_sun_reads_the_position():
    game = table("2H 2H | 9S 8S 7H 6H", RUN, f"2D {RUN}", rest="", scoring=Scoring.SUN)
    turned, open_columns, links, whole_column_run = 42 * 10, 9 * 15, (2 + 12) * 2, 50
    assert game.score() == turned + open_columns + links + whole_column_run
    assert game.play(Collect(2)).score() == game.score() - 24 + 50


@pytest.mark.parametrize(("kept", "score"), [(1, 990), (3, 990), (4, 992), (8, 1000)])
def test_sun_pays_for_runs_kept_on_the_table(kept, score):
    game = whole_table(ALMOST, "AS", *[RUN] * (kept - 1), suits=1, scoring=Scoring.SUN)
    assert not game.won
    game = game.play(Move(1, 0, 1))
    assert (game.won, game.score()) == (True, score)


def test_under_sun_two_runs_in_one_column_are_not_yet_a_win():
    game = whole_table(f"{RUN} {RUN}", suits=1, scoring=Scoring.SUN)
    assert not game.won
    assert game.play(Move(0, 1, 13)).won
