import random

import pytest

from engine.game import Game
from engine.position import play
from engine.rules import legal_actions
from engine.scoring import Scoring
from engine.search import solver
from engine.search.exhaustion import Exhaustion, Progress
from engine.variants import SPIDERETTE, WISP
from tests.support.tables import played, table


def can_be_won(start, most):
    """By the plain engine, trying everything. None if there are too many tables to tell."""
    seen, waiting = {start}, [start]
    while waiting and len(seen) < most:
        position = waiting.pop()
        if position.view().won:
            return True
        reached = {play(position, action)[0] for action in legal_actions(position.view())}
        waiting += reached - seen
        seen |= reached
    return None if waiting else False


@pytest.mark.parametrize("variant", [WISP, SPIDERETTE], ids=["wisp", "spiderette"])
def test_a_proof_agrees_with_the_plain_engine(variant):
    proved = 0
    for seed in range(25):
        game, choose = Game.new(variant, 4, str(seed)), random.Random(seed).choice
        while len(game.position.stock) > 3:
            game = game.play(choose(legal_actions(game.view())))
        if can_be_won(game.position, 300) is False:
            assert Exhaustion(game.position).go_on(301) is Progress.LOST
            proved += 1
    assert proved >= 3


@pytest.mark.parametrize("scoring", [Scoring.STANDARD, Scoring.SUN])
def test_a_table_that_can_be_won_is_never_proved_lost(scoring):
    for seed in range(6):
        game = Game.new(WISP, 2, str(seed), scoring)
        line = solver.solve(game.position, solver.Budget(50_000)).line
        for left in (1, 8, 16, 24) if line else ():
            position = played(game, line[:-left]).position
            assert Exhaustion(position).go_on(20_000) is not Progress.LOST


def test_cards_that_lie_in_order_face_down_are_not_taken_for_a_run():
    game = table("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S | AS", variant=WISP, rest="KC")
    assert Exhaustion(game.position).go_on(10) is Progress.LOST
