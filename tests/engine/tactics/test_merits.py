import pytest

from engine.hints import make_plan
from engine.moves import Move
from engine.scoring import Scoring
from engine.tactics.merits import no_moves_left, useful_moves
from tests.support.tables import RUN, played, table


def test_no_moves_left_sees_through_moves_that_only_shuffle():
    assert no_moves_left(table("2H | 9H 8S", "2H | 9D").view())


@pytest.mark.parametrize(
    "game",
    [
        table("2H | 9H 8S", "2H | 9D", stock="2D"),
        table("2H | 9H 8S", "2H | 9D", "2H | TC"),
        table("2H | 5H 9S 8S", "2H | TD 9D", "2H | 6D", "TC"),
        table(f"2H | {RUN}", scoring=Scoring.SUN),
    ],
)
def test_a_game_with_a_way_forward_is_not_called_dead(game):
    assert not no_moves_left(game.view())
    assert played(game, make_plan(game.view())).position != game.position


def test_useful_moves_leave_out_pointless_splits_and_put_the_best_first():
    view = table("2H | 9S 8S", "9H", "TS", "", "").view()
    moves = useful_moves(view)
    assert moves[0] == Move(0, 2, 2)
    assert not {Move(0, 1, 1), Move(1, 3, 1), Move(0, 4, 2)} & set(moves)
