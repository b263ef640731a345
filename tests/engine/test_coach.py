"""The coach: its plans, its chance to win, its reviews and its grades."""

import random
from itertools import accumulate
from statistics import fmean

import numpy as np
import pytest

from bot.cli.autoplay import follow_hints
from bot.workers import searches
from engine.coaching import Grade, Turn
from engine.game import Game
from engine.hints import make_plan
from engine.moves import DEAL, Collect, Move
from engine.rules import legal_actions
from engine.scoring import Scoring
from engine.search import grading, judging
from engine.search.advice import advise
from engine.search.coach import weights
from engine.search.coach.advisor import Advisor, Effort
from engine.search.coach.searcher import Searcher, chance_of
from engine.search.tables import pack_view
from engine.seeds import deal_table
from engine.tactics.plans import Ending, goal_of
from engine.tactics.reviews import review_of, turns_of
from engine.variants import SPIDER, SPIDERETTE, SUIT_COUNTS, VARIANTS, WISP
from tests.support.tables import (
    RUN,
    careless_game,
    dead_end,
    nearly_won,
    played,
    reshuffled,
    whole_table,
)


def reviewed(game):
    turns = turns_of(game)
    return review_of(turns, searches.judge(turns), advise(game.position.view()).chance)


def quickly(view):
    best = Advisor(view, Effort(16, 6, rounds=())).best()
    return best.plan if best else ()


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_its_plans_are_legal_and_come_to_an_end_in_every_game(variant, suits):
    end = follow_hints(Game.new(variant, suits, "coach"), quickly)
    assert end.won or not end.position.stock


def test_hint_chance_and_verdicts_are_the_same_over_reshuffled_hidden_cards():
    game = careless_game()
    starts = list(
        accumulate(turns_of(game), lambda g, t: played(g, t.actions), initial=game.restart())
    )
    for number, turn in list(enumerate(turns_of(game)))[:6]:
        answers = set()
        for seed in range(3):
            other = Game.from_table(reshuffled(starts[number].position, seed))
            assert other.position != starts[number].position
            (same_turn,) = turns_of(played(other, turn.actions))
            advise(deal_table(WISP, 4, str(seed)).view())  # Nothing is carried over from this.
            answers.add((searches.advise(other.position.view()), judging.judge(same_turn)))
        assert len(answers) == 1


def test_asking_for_another_plan_gives_one_that_begins_differently():
    view, plans = deal_table(SPIDER, 2, "careless").view(), []
    for _ in range(3):
        plans.append(advise(view, plans).plan)
    assert len({plan[0] for plan in plans}) == 3


def test_the_chance_is_certain_only_when_the_table_is():
    assert advise(nearly_won().position.view()).chance == 1
    assert advise(dead_end().position.view()).chance == 0
    one, four = (
        fmean(advise(deal_table(SPIDER, s, str(n)).view()).chance for n in range(4)) for s in (1, 4)
    )
    assert 0.2 < four < 0.7 < one < 1


def test_a_kept_run_is_collected_first_and_still_has_a_chance():
    game = whole_table(RUN, rest="KC", scoring=Scoring.SUN)
    advice = advise(game.position.view())
    assert (advice.plan, advice.chance is None) == ((Collect(0),), False)


def test_a_goal_counts_what_the_plan_does():
    view = whole_table("2C | 9H 5S", "6S", "TH", "", rest="KC").position.view()
    goal = goal_of(view, (Move(0, 1, 1), Move(0, 2, 1)))
    assert (goal.ending, goal.moves, goal.column, goal.joins) == (Ending.TURN, 2, 0, 2)
    assert (goal.gaps_before, goal.gaps_after) == (1, 1)
    assert goal_of(view, (Move(0, 3, 1), DEAL)).moves == 1


def test_a_review_blames_the_needless_deal_and_its_sums_add_up():
    game = careless_game()
    review = reviewed(game)
    worst = review.mistakes[0]
    assert worst.played == DEAL == game.actions()[worst.after_moves]
    assert played(played(game.restart(), game.actions()[: worst.after_moves]), worst.better)
    assert len(review.points) == len(game.actions())
    assert review.first_chance + review.luck - review.cost == pytest.approx(review.points[-1].shown)


def test_the_blame_goes_to_the_move_that_did_the_harm_not_an_idle_one_before_it():
    view = whole_table(
        "2C | 5S", "6S", "9H 8D", "9C", stock="AS " * 2 + "2S 2S 3S 3S 4S 4S 7S 7S", rest="KC"
    ).position.view()
    turn = Turn(view, (Move(2, 3, 1), Move(3, 2, 1), DEAL))
    found = judging.pinpoint(turn, judging.judge(turn))
    assert found.followed == 2
    assert Move(0, 1, 1) in found.better


def test_accuracy_puts_the_coach_above_the_simple_planner_and_that_above_chance():
    def at_random(game):
        choose = random.Random(0).choice
        while game.moves < 60 and (actions := legal_actions(game.view())):
            game = game.play(choose(actions))
        return game

    players = (
        lambda g: follow_hints(g, searches.hint),
        lambda g: follow_hints(g, make_plan),
        at_random,
    )
    deals = [Game.new(WISP, 2, f"accuracy {n}") for n in range(4)]
    coach, simple, chance = (fmean(reviewed(p(deal)).accuracy for deal in deals) for p in players)
    assert coach > simple > chance


def test_grades_cover_the_deals_and_a_proven_deal_has_the_grade_asked_for():
    seeds = [f"seed:grade {n}" for n in range(30)]
    grades = [grading.grade(deal_table(SPIDERETTE, 2, seed)) for seed in seeds]
    assert min(map(grades.count, Grade)) >= 4
    for grade in Grade:
        assert grades[seeds.index(searches.prove(SPIDERETTE, 2, seeds, 0, grade).seed)] is grade


def test_the_networks_are_small():
    files = [
        weights.resources.files(weights.__package__) / "networks" / weights.file_name(s)
        for s in SUIT_COUNTS
    ]
    assert sum(len(file.read_bytes()) for file in files) < 2_000_000


@pytest.mark.long
def test_the_trainer_and_the_kernel_agree_on_a_value_and_learning_lowers_the_error():
    from training.learner import Learner
    from training.samples import write_sample
    from training.self_play import play_game

    network = weights.network_from(weights.weights_of(weights.trained_network(4)))
    learner, view = Learner(network, np.random.default_rng(0)), careless_game().position.view()
    searcher = Searcher(SPIDER, 4, network)
    chance = chance_of(searcher.judge(pack_view(view), view.stock, dealing=True))
    for _ in range(16):
        slot = learner.next_slot()
        learner.priors[slot] = write_sample(searcher.work, 0, 1, learner.samples[slot])
        learner.dealing[slot], learner.results[slot] = 1, chance
    assert learner.step(0) == pytest.approx(0, abs=1e-10)

    play_game(learner, SPIDER, 4, 4, np.random.default_rng(0))
    errors = [learner.step(1e-3) for _ in range(150)]
    assert errors[-1] < errors[0] / 4
