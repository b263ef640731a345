"""The solver's proofs of a loss, and its Sun wins that keep every run."""

import random

import pytest

from bot.workers import searches
from engine.game import Game
from engine.lines import Verdict, winning_line
from engine.moves import Collect
from engine.position import play
from engine.rules import legal_actions
from engine.scoring import Scoring
from engine.search import solver
from engine.search.exhaustion import Exhaustion, Progress
from engine.search.room import lacks_room
from engine.search.tuned import SOLVING
from engine.variants import SPIDER, SPIDERETTE, WISP
from tests.support.tables import dead_end, played, table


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


@pytest.mark.parametrize("scoring", [Scoring.STANDARD, Scoring.SUN])
@pytest.mark.parametrize(("variant", "suits"), [(SPIDER, 4), (SPIDER, 2), (SPIDERETTE, 4)])
def test_there_is_room_all_along_a_winning_line(variant, suits, scoring):
    checked = 0
    for seed in range(4):
        position = Game.new(variant, suits, str(seed), scoring).position
        for action in solver.solve(position, solver.Budget(100_000)).line:
            assert not lacks_room(position)
            checked += not position.stock
            position = play(position, action)[0]
    assert checked > 20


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


def test_cards_that_lie_in_order_face_down_are_not_taken_for_a_run():
    game = table("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S | AS", variant=WISP, rest="KC")
    assert Exhaustion(game.position).go_on(10) is Progress.LOST


def test_a_sun_game_is_proved_lost_though_its_cards_can_still_move():
    position = Game.from_table(dead_end().position, Scoring.SUN).position
    assert solver.solve(position, solver.Budget(10**6)).verdict is Verdict.LOST


@pytest.mark.parametrize("suits", [1, 4])
def test_under_sun_it_finds_the_thousand_points(suits):
    game = Game.new(SPIDER, suits, "sun 0", Scoring.SUN)
    line = solver.keeping_every_run(game.position, solver.Budget(10**7))
    assert not any(isinstance(action, Collect) for action in line)
    assert played(game, line).score() == 1000
    assert winning_line(game.position, line) == line


def test_the_workers_solver_prefers_that_win():
    game = Game.new(SPIDER, 1, "sun 1", Scoring.SUN)
    assert played(game, searches.solve(game.position, 60).line).score() == 1000
