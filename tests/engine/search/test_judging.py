from functools import partial
from itertools import accumulate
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
from engine.tactics.reviews import costliest_turns, review_of, turns_of
from engine.variants import GIGANTIC, SPIDER, WISP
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


def test_each_chance_that_a_review_states_is_the_one_that_its_table_has_on_the_bar():
    game = follow_hints(Game.new(SPIDER, 4, "mine"), make_plan)
    turns, bar = turns_of(game), partial(chance_after_moves, game)
    judgements = list(map(judging.judge, turns))
    for number in costliest_turns(judgements):
        judgements[number] = judging.pinpoint(turns[number], judgements[number])
    review = review_of(turns, judgements, bar(game.moves))
    turn_starts = set(accumulate(len(turn.actions) for turn in turns))
    assert any(mistake.after_moves not in turn_starts for mistake in review.mistakes)
    for slip in review.slips:
        assert bar(slip.after_moves) == slip.chance > slip.chance_after
    stated = {moves: p.shown for moves, p in enumerate(review.points, 1) if p.is_appraised}
    assert stated == {moves: bar(moves) for moves in turn_starts | stated.keys()}


def chance_after_moves(game, moves):
    return searches.chance(played(game.restart(), game.actions()[:moves]).position.view())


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


def test_random_moves_are_inaccurate_even_where_the_coach_would_still_win():
    reviews = [reviewed(at_random(Game.new(GIGANTIC, 1, f"accuracy {n}"))) for n in range(6)]
    assert min(review.first_chance for review in reviews) > 0.99
    at_83ad2ed = 0.45
    assert fmean(review.accuracy for review in reviews) == pytest.approx(at_83ad2ed, abs=0.1)
