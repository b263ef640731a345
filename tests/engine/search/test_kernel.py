import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.deals.supply import starters
from engine.lines import read_line
from engine.position import play
from engine.rules import can_deal, legal_actions, legal_moves
from engine.search import kernel as k
from engine.search import tuned
from engine.search.costs import cost_table
from engine.search.tables import CELL, action_of, new_work, pack, unpack
from engine.seeds import deal_table
from engine.variants import SUIT_COUNTS, VARIANTS
from tests.support.tables import RUN, table

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def assert_kernel_agrees(position):
    columns, costs = position.variant.columns, cost_table(tuned.PLANNING[2])
    row = np.array(position.stock[:columns], CELL)
    start = pack(position.face_down, position.face_up, len(position.stock))
    notes, spare, found, _ = new_work(start, 1, 1)
    size = k.list_moves(start, columns, costs, k.SPLITS | k.EVERY_GAP, notes, spare[0], found)
    moves = {int(entry & 0xFFF): entry >> 32 for entry in found[:size]}
    assert {action_of(move) for move in moves} == set(legal_moves(position.face_up))
    for move in [*moves, 0] if can_deal(position.view()) else moves:
        expected, reached = play(position, action_of(move))[0], start.copy()
        k.play(start, reached, columns, move, row)
        piles = zip(expected.face_down, expected.face_up, strict=True)
        assert unpack(reached, columns) == [down + up for down, up in piles]
        assert reached[k.HIDDEN] == sum(map(len, expected.face_down))
        assert reached[k.REMOVED] == len(expected.removed) - len(position.removed)
        assert not move or moves[move] == k.measure(reached, columns, costs, notes[0])


@every_variant
@given(suits=st.sampled_from(SUIT_COUNTS), number=st.integers(0, 11), seed=st.integers())
def test_the_kernels_moves_and_results_equal_the_engines(variant, suits, number, seed):
    """Part of a win reaches the gaps and runs that random play would not."""
    chance, proof = random.Random(seed), starters()[f"{variant.key} {suits}"][number]
    position, line = deal_table(variant, suits, proof.seed), read_line(proof.line)
    for action in line[: chance.randrange(len(line))]:
        position = play(position, action)[0]
    for _ in range(4):
        assert_kernel_agrees(position)
        if actions := legal_actions(position.view()):
            position = play(position, chance.choice(actions))[0]


def test_the_kernel_removes_a_run_that_is_uncovered():
    assert_kernel_agrees(table(f"2H | {RUN} 5H", "6D", "").position)
