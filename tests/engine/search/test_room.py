import random

import pytest

from engine.game import Game
from engine.lines import Verdict
from engine.position import play
from engine.rules import collectable, legal_actions
from engine.scoring import Scoring
from engine.search import solver
from engine.search.exhaustion import Exhaustion, Progress
from engine.search.room import lacks_room
from engine.search.tuned import SOLVING
from engine.variants import SPIDER, SPIDERETTE, WISP
from tests.support.tables import table


@pytest.mark.parametrize("scoring", [Scoring.STANDARD, Scoring.SUN])
@pytest.mark.parametrize(("variant", "suits"), [(SPIDER, 4), (SPIDER, 2), (SPIDERETTE, 4)])
def test_there_is_room_all_along_a_winning_line(variant, suits, scoring):
    checked = 0
    for seed in range(4):
        position = Game.new(variant, suits, str(seed), scoring).position
        for action in solver.solve(position, solver.Budget(100_000)).line:
            # With no run waiting to be collected, a Sun table is the same as a standard one.
            if scoring is Scoring.STANDARD or collectable(position.view()):
                assert not lacks_room(position)
                checked += not position.stock
            position = play(position, action)[0]
    assert checked > (20 if scoring is Scoring.STANDARD else 5)


def test_counting_never_proves_a_loss_where_a_beam_wins():
    proved = won = 0
    for seed in range(80):
        position, choose = Game.new(WISP, 1, str(seed)).position, random.Random(seed).choice
        while position.stock:
            position = play(position, choose(legal_actions(position.view())))[0]
        is_won = bool(solver.Beam(position, SOLVING[0], 64).run(solver.Budget(10**6)))
        is_proved = lacks_room(position)
        assert not (is_won and is_proved)
        proved, won = proved + is_proved, won + is_won
    assert min(proved, won) >= 5


def test_counting_proves_a_loss_with_too_many_tables_to_visit():
    position = table(
        "KC QD",
        "KH",
        "KS QS JS TS 9H 8C 7C 6C 5C 4D 3D",
        "KC QC JD",
        "7S TH 2S | 6C 5C QC JC 7H AC 3S",
        "8D 8H 2D 6D | 6H 5H 4H 3C JC 4C 3H 2H AH 8S 7D KH QH JH TC 9C 8C 7C",
        "5D 5S | TH 9C AC 2C AH KD QH JH TD 9H 8H 7H 6H 5H 4H 3H 2H AS",
        "4S 3C 2C",
        "AD",
        "TC 6S 4C | 9D 9S",
    ).position
    assert Exhaustion(position).go_on(100_000) is not Progress.LOST
    assert solver.solve(position, solver.Budget(5000)).verdict is Verdict.LOST
