import pytest

from bot.contests.contest import Order
from bot.contests.entries import Entry, Result


def standing(order=Order.MOVES, disqualified=False, **result):
    return Entry(name="", group="", result=Result(**result), disqualified=disqualified).standing(
        order
    )


def test_wins_then_runs_then_turned_cards_then_moves():
    best_first = [
        standing(won=True, moves=90),
        standing(won=True, moves=20_000, seconds=3 * 86400, score=-18_200),
        standing(runs=15, turned=0, moves=20_000),
        standing(runs=1, turned=65, moves=9),
        standing(runs=1, turned=64, moves=1),
        standing(moves=1),
        standing(moves=20_000),
        standing(over=True),
        standing(won=True, moves=1, disqualified=True),
    ]
    assert best_first == sorted(set(best_first))
    assert [float(value) for value in best_first] == best_first


@pytest.mark.parametrize("order", [Order.SCORE, Order.TIME])
def test_winners_can_rank_by_score_or_time_and_still_beat_every_loss(order):
    quick = standing(order, won=True, moves=200, score=4000, seconds=100)
    slow = standing(order, won=True, moves=100, score=-500, seconds=10**6)
    assert quick < slow < standing(order, runs=7, turned=44, moves=1, score=699)
