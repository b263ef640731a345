"""Each reason that a hint gives is checked against the engine's own tables after both plans."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from bot.wording.plans import plan_text, reason_text
from engine.cards import KING, rank_of
from engine.game import Game
from engine.lines import until_news
from engine.moves import DEAL, Move
from engine.position import play
from engine.search.coach.advisor import Advisor, Effort
from engine.tactics.contrasts import Merit, contrast, obvious_plan
from engine.tactics.merits import useful_moves
from engine.variants import SPIDER, SPIDERETTE
from tests.support.tables import table


class After:
    """A table as the engine leaves it after a plan's moves, less any card that they turned."""

    def __init__(self, start, plan):
        position, self.moved, self.length, self.deals = start, [], len(plan), DEAL in plan
        for move in (action for action in plan if action != DEAL):
            self.moved.append(position.face_up[move.source][-move.count])
            position = play(position, move)[0]
        downs = list(zip(start.face_down, position.face_down, strict=True))
        self.turned = [n for n, (before, now) in enumerate(downs) if before != now]
        self.left_hidden = min((len(downs[n][1]) for n in self.turned), default=None)
        self.piles = [() if n in self.turned else pile for n, pile in enumerate(position.face_up)]
        self.empty = [n for n, pile in enumerate(position.face_up) if not pile]
        self.runs = len(position.removed)
        self.pairs = Counter(pair for pile in self.piles for pair in pairwise(pile))
        self.free = [pile[-1] for pile in self.piles if pile]
        self.free_ranks = list(map(rank_of, self.free))
        self.mixed = sum(
            count
            for (under, card), count in self.pairs.items()
            if rank_of(under) == rank_of(card) + 1 and under != card + 1
        )


def is_true(found, now, ours, theirs):
    cards, column = found.cards, found.column
    match found.merit:
        case Merit.COMPLETES_RUN:
            return ours.runs > theirs.runs == now.runs
        case Merit.TURNS_CARD:
            return bool(ours.turned) and theirs.deals and not theirs.turned
        case Merit.KEEPS_GAP:
            return bool(now.empty and ours.empty and not theirs.empty)
        case Merit.MORE_GAPS:
            return len(ours.empty) > len(theirs.empty)
        case Merit.EMPTIES_COLUMN:
            return column in set(ours.empty) - {*now.empty, *theirs.empty}
        case Merit.TURNS_LAST_CARD:
            return ours.left_hidden == 0 < theirs.left_hidden
        case Merit.LEAVES_KING:
            (king,) = cards
            stays = king in now.piles[column] and king in ours.piles[column]
            return rank_of(king) == KING and stays and king in set(theirs.moved) - set(ours.moved)
        case Merit.BUILDS_IN_SUIT:
            joins = list(pairwise(cards))
            is_there = any(
                cards == p[n : n + len(cards)] for p in ours.piles for n in range(len(p))
            )
            is_new = all(any(ours.pairs[j] > t.pairs[j] for j in joins) for t in (now, theirs))
            return is_there and is_new and all(under == card + 1 for under, card in joins)
        case Merit.FREES_RANK | Merit.KEEPS_RANK_FREE:
            (card,), is_kept = cards, found.merit is Merit.KEEPS_RANK_FREE
            counts = [end.free_ranks.count(rank_of(card)) for end in (ours, theirs)]
            return counts == [1, 0] and card in ours.free and (card in now.free) == is_kept
        case Merit.FEWER_OFF_SUIT:
            return ours.mixed < theirs.mixed
        case Merit.FEWER_HIDDEN:
            return ours.left_hidden < theirs.left_hidden
        case Merit.FEWER_MOVES:
            return ours.length < theirs.length and sorted(ours.piles) == sorted(theirs.piles)


def at_random(position, chance):
    """Some useful moves, which stop at a new card."""
    plan = []
    for _ in range(6):
        if not (moves := useful_moves(position.view())):
            break
        plan.append(chance.choice(moves))
        position, step = play(position, plan[-1])
        if step.effects:
            break
    return tuple(plan)


def test_every_reason_is_true_of_both_tables_and_every_kind_comes_up():
    chance, seen = random.Random(0), Counter()
    for variant, suits, seed in [
        (v, s, n) for v in (SPIDER, SPIDERETTE) for s in (2, 4) for n in "abc"
    ]:
        position = Game.new(variant, suits, seed).position
        while best := Advisor(view := position.view(), Effort(8, 6)).best():
            plan, now = until_news(position, best.plan), After(position, ())
            for rival in (obvious_plan(view), at_random(position, chance), ()):
                if found := contrast(view, plan, rival):
                    seen[found.merit] += 1
                    assert is_true(found, now, After(position, plan), After(position, rival)), found
            for action in plan:
                position = play(position, action)[0]
    assert set(seen) == set(Merit)


@pytest.mark.parametrize(
    ("columns", "plan", "aim", "reason"),
    [
        (
            ("2H 3H | 9S", "", "4H 5H | 7S", "8D"),
            [Move(2, 3, 1)],
            "turn the card in column 3",
            "",
        ),
        (
            ("2H 3H | 7H", "8D", "8H"),
            [Move(0, 2, 1)],
            "turn the card in column 1",
            "That builds 8♥–7♥ in suit.",
        ),
        (
            ("2H 3H | 9S 5D", "TS", "6C"),
            [Move(0, 2, 1), Move(0, 1, 1)],
            "turn the card in column 1, in 2 moves",
            "That builds 10♠–9♠ in suit.",
        ),
        (("5C 9H 8S", "2C 9S"), [Move(0, 1, 1), DEAL], "build 9♠–8♠ in suit, then deal", ""),
    ],
)
def test_what_a_hint_says(columns, plan, aim, reason):
    view = table(*columns).view()
    assert (plan_text(view, tuple(plan)), reason_text(view, tuple(plan))) == (aim, reason)


def test_a_hint_names_the_obvious_move_that_it_beats_and_a_review_does_not_repeat_it():
    view = replace(table("2H 3H | 9S 5D", "", "4H | KS", "6C", "TD").view(), stock=0)
    plan = (Move(0, 3, 1), Move(0, 4, 1))
    assert obvious_plan(view) == (Move(2, 1, 1),)
    assert reason_text(view, plan) == "That keeps an empty column, unlike 3→2 K♠."
    assert reason_text(view, plan, played=(Move(2, 1, 1),)) == "That keeps an empty column."
