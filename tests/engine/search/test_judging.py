from functools import partial
from statistics import fmean
from unittest.mock import Mock

import pytest

from bot.cli.autoplay import follow_hints
from bot.workers import searches
from engine.coaching import Turn
from engine.game import Game
from engine.hints import make_plan
from engine.moves import DEAL, Move
from engine.search import judging
from engine.search.advice import advise
from engine.search.coach.advisor import full_effort
from engine.tactics.reviews import review_of, turns_of
from engine.variants import SPIDER, WISP
from tests.support.tables import at_random, careless_game, played, whole_table


def reviewed(game):
    turns = turns_of(game)
    return review_of(turns, list(map(searches.judge, turns)), advise(game.position.view()).chance)


def test_a_review_blames_the_needless_deal_and_its_sums_add_up():
    game = careless_game()
    review = reviewed(game)
    worst = review.mistakes[0]
    assert worst.played == DEAL == game.actions()[worst.after_moves]
    assert played(played(game.restart(), game.actions()[: worst.after_moves]), worst.better)
    assert len(review.points) == len(game.actions())
    assert review.first_chance + review.luck - review.cost == pytest.approx(review.points[-1].shown)


@pytest.mark.parametrize("idle_moves", [2, 200])
def test_the_blame_goes_to_the_move_that_did_the_harm_at_the_cost_of_one_full_search(
    idle_moves, monkeypatch
):
    view = whole_table(
        "2C | 5S", "6S", "9H 8D", "9C", stock="AS " * 2 + "2S 2S 3S 3S 4S 4S 7S 7S", rest="KC"
    ).position.view()
    turn = Turn(view, (Move(2, 3, 1), Move(3, 2, 1)) * (idle_moves // 2) + (DEAL,))
    whole = judging.judge(turn)
    monkeypatch.setattr(judging, "judge", judge := Mock(wraps=judging.judge))
    found = judging.pinpoint(turn, whole)
    assert found.followed == idle_moves
    assert Move(0, 1, 1) in found.better
    assert [call.args[1] for call in judge.call_args_list].count(full_effort(SPIDER)) == 1


def test_following_the_hints_is_fully_accurate():
    review = reviewed(follow_hints(Game.new(WISP, 4, "accuracy 0"), searches.hint))
    assert review.accuracy > 0.99
    assert not review.mistakes


@pytest.mark.parametrize(
    ("player", "at_83ad2ed"), [(partial(follow_hints, hint=make_plan), 0.70), (at_random, 0.39)]
)
def test_accuracy_is_on_the_scale_that_it_was_released_with(player, at_83ad2ed):
    games = [player(Game.new(SPIDER, 4, f"accuracy {n}")) for n in range(6)]
    assert fmean(reviewed(game).accuracy for game in games) == pytest.approx(at_83ad2ed, abs=0.025)
