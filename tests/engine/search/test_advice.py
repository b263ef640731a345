import random
from dataclasses import replace
from itertools import accumulate, count
from statistics import fmean
from unittest import mock

import pytest

from bot.cli.autoplay import follow_hints
from bot.workers import searches
from engine.game import Game
from engine.lines import until_news
from engine.moves import DEAL, Collect, Move
from engine.position import play
from engine.scoring import Scoring
from engine.search import judging
from engine.search.advice import advise
from engine.search.coach import advisor
from engine.search.coach.searcher import Searcher
from engine.search.coach.weights import trained_network
from engine.seeds import deal_table
from engine.tactics.reviews import turns_of
from engine.variants import SPIDER, SPIDERWORT, SUIT_COUNTS, VARIANTS, WISP
from tests.support.tables import (
    RUN,
    careless_game,
    dead_end,
    nearly_won,
    played,
    reshuffled,
    table,
    whole_table,
)

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_shuffling_the_hidden_cards_never_changes_a_hint(suits):
    position, chance = deal_table(SPIDER, suits, "b"), random.Random(suits)
    for _ in range(12):
        hidden = [*position.stock, *(card for pile in position.face_down for card in pile)]
        chance.shuffle(hidden)
        down = tuple(tuple(hidden.pop() for _ in pile) for pile in position.face_down)
        other = replace(position, face_down=down, stock=tuple(hidden))
        plan = until_news(position, searches.hint(position.view()))
        assert plan == until_news(other, searches.hint(other.view()))
        for action in plan:
            position = play(position, action)[0]


def mostly_quick_hints():
    """Every tenth hint is at full effort. The rest take the same steps with narrower beams."""
    quick = advisor.Effort(16, 6, steps=8000)
    numbers = count()

    def hint(view):
        if next(numbers) % 10 == 0:
            return searches.hint(view)
        with mock.patch.object(advisor, "full_effort", return_value=quick):
            return searches.hint(view)

    return hint


@every_variant
@pytest.mark.parametrize(("suits", "scoring"), [(1, Scoring.SUN), (4, Scoring.STANDARD)])
def test_following_hints_ends_and_repeats_no_position(variant, suits, scoring):
    end = follow_hints(Game.new(variant, suits, "c", scoring), mostly_quick_hints())
    positions = [end.opening]
    for action in end.actions():
        positions.append(play(positions[-1], action)[0])
    assert len(set(positions)) == len(positions)
    assert not end.position.stock


def test_a_large_game_takes_no_more_steps_than_a_review_has_time_for():
    shared_work, steps = Searcher(SPIDERWORT, 4, trained_network(SPIDERWORT, 4)), []

    def hint(view):
        plan = searches.hint(view)
        steps.append(shared_work.steps)
        return plan

    follow_hints(Game.new(SPIDERWORT, 4, "review 0"), hint)
    assert 100_000 < max(steps) < 250_000


def test_the_hint_uses_a_gap_and_knows_when_to_deal():
    assert searches.hint(table("2H | 9S", "").view()) == (Move(0, 1, 1),)
    assert searches.hint(table("9H 8S", "9D", stock="2D " * 10).view()) == (DEAL,)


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


def test_a_table_has_one_chance_in_each_hint_on_the_bar_and_in_a_review():
    for turn in turns_of(careless_game())[:8]:
        first = advise(turn.view)
        others = advise(turn.view, [first.plan]).chance, judging.judge(turn).best
        assert {searches.chance(turn.view), *others} == {first.chance}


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
