from itertools import product

import pytest

from engine.game import Game
from engine.hints import Reason, make_plan, reason_for
from engine.moves import DEAL, Move
from engine.scoring import Scoring
from engine.variants import SUIT_COUNTS, VARIANTS
from tests.support.tables import RUN, table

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


SMALL_GAMES = product(["spider", "relaxed", "spiderette", "wisp"], SUIT_COUNTS, ["standard", "sun"])
# These are slow to play, so between them they take each number of suits and each scoring.
LARGE_GAMES = [
    ("spiderwort", 1, "standard"),
    ("spiderwort", 4, "sun"),
    ("gigantic", 2, "sun"),
    ("gigantic", 4, "standard"),
]


@pytest.mark.parametrize(("variant", "suits", "scoring"), [*SMALL_GAMES, *LARGE_GAMES])
def test_following_hints_never_repeats_a_position(variant, suits, scoring):
    game = Game.new(VARIANTS[variant], suits, f"{scoring}{suits}", Scoring(scoring))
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
