"""The puzzles that ship."""

from collections import Counter

from bot.features.puzzles.records.collection import choose_puzzle, find_puzzle, puzzle_ids
from engine.position import play
from engine.puzzles import Aim
from engine.rules import legal_moves
from tests.support.tables import reshuffled

PUZZLES = list(map(find_puzzle, puzzle_ids()))


def test_each_line_meets_its_aim_at_its_end_whatever_the_hidden_cards():
    assert (
        min(
            Counter(puzzle.aim for puzzle in PUZZLES)[aim] for aim in (Aim.EMPTY, Aim.RUN, Aim.KEEP)
        )
        >= 100
    )
    for puzzle in PUZZLES:
        start, position, met = puzzle.position.view(), reshuffled(puzzle.position, 1), []
        for action in puzzle.line:
            position, _step = play(position, action)
            met.append(puzzle.aim.is_met(start, position.view()))
        assert met == [False] * (len(met) - 1) + [True]


def test_the_plain_engine_finds_nothing_shorter_among_the_visible_cards():
    for puzzle in [puzzle for puzzle in PUZZLES if len(puzzle.line) <= 4][::6]:
        start, ply = puzzle.position.view(), {puzzle.position}
        for _ in puzzle.line[1:]:
            # No puzzle has a deal, so one gap is as good as another.
            steps = [play(p, move) for p in ply for move in legal_moves(p.face_up, every_gap=False)]
            assert not any(puzzle.aim.is_met(start, p.view()) for p, _step in steps)
            ply = {position for position, step in steps if not step.turned}


def test_the_next_one_is_near_the_rating_and_new_until_none_is():
    for rating in (700, 1200, 1800):
        assert abs(choose_puzzle(rating, (), "a").rating - rating) < 60
    assert choose_puzzle(700, puzzle_ids()[1:], "a").id == puzzle_ids()[0]
    assert choose_puzzle(700, puzzle_ids(), "a").id in puzzle_ids()
