import pytest

from engine.game import Game
from engine.hints import Reason, make_plan, reason_for
from engine.moves import DEAL, Move
from engine.scoring import Scoring
from engine.tactics.merits import no_moves_left, useful_moves
from engine.variants import VARIANTS
from tests.support.tables import RUN, played, table

ROW = "2D " * 10


def hint(game):
    plan = make_plan(game.view())
    return plan[0], reason_for(game.view(), plan)


def test_the_only_useful_move_may_go_to_a_gap():
    assert hint(table("2H | 9S", "")) == (Move(0, 1, 1), Reason.TURNS_CARD)


def test_with_no_useful_move_the_hint_is_to_deal():
    assert hint(table("9H 8S", "9D", stock=ROW)) == (DEAL, Reason.DEAL)


def test_a_gap_that_blocks_the_deal_is_filled_first():
    game = table("9S 8S", "", stock=ROW)
    assert hint(game) == (Move(0, 1, 1), Reason.FILLS_GAP)
    assert make_plan(game.view())[-1] == DEAL


def test_the_hint_prefers_its_own_suit_and_sees_a_run():
    assert hint(table("2H | 7S", "8H", "8S"))[0] == Move(0, 2, 1)
    assert hint(table(RUN[:-3], "5H AS")) == (Move(1, 0, 1), Reason.COMPLETES_RUN)


@pytest.mark.parametrize("scoring", [Scoring.STANDARD, Scoring.SUN])
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_following_hints_never_repeats_a_position(variant, scoring):
    for suits in (1, 2, 4):
        game = Game.new(variant, suits, f"{scoring}{suits}", scoring)
        seen = {game.position}
        while plan := make_plan(game.view()):
            for action in plan:
                game = game.play(action)
                assert game.position not in seen
                seen.add(game.position)
        assert not game.position.stock


def test_hidden_cards_do_not_reach_the_view():
    first, second = (table(f"{a} | 7S", "8S", stock=b) for a, b in [("2H", "3D"), ("3D", "2H")])
    assert first.view() == second.view()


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
