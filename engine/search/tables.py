"""Between the engine's values and the kernel's arrays."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from engine.cards import RUN_LENGTH, Pile, ends_in_whole_run
from engine.moves import DEAL, Action, Move
from engine.search import kernel as k
from engine.view import View

Work: TypeAlias = tuple[k.Array, k.Array, k.Array, k.Array]

CELL = np.int16
MAX_COLUMNS = 16
"""The kernel packs a move's source, target and count into four bits each."""


def pack(
    face_down: Sequence[Pile], face_up: Sequence[Pile], stock: int, *, keeps_runs: bool = False
) -> k.Array:
    """Make a kernel table with room for the stock. Whole runs leave it, unless ``keeps_runs``."""
    if len(face_up) > MAX_COLUMNS:
        raise ValueError(f"the searches take at most {MAX_COLUMNS} columns")
    lengths, downs, cards = [], [], list[int]()
    for down, up in zip(face_down, face_up, strict=True):
        while not keeps_runs and ends_in_whole_run(up):
            up = up[:-RUN_LENGTH]
        lengths.append(len(down) + len(up))
        downs.append(max(0, len(down) - (not up)))
        cards += down + up
    removed = k.KEEPS_RUNS if keeps_runs else 0
    return np.array(
        [removed, sum(downs), *lengths, *downs, *cards, *[0] * (stock + RUN_LENGTH)], CELL
    )


def pack_view(view: View) -> k.Array:
    """Make a kernel table in which each hidden card is a blank."""
    return pack([(k.BLANK,) * count for count in view.face_down], view.face_up, view.stock)


def unpack(table: k.Array, columns: int) -> list[Pile]:
    piles, start = [], k.LENGTHS + 2 * columns
    for length in table[k.LENGTHS : k.LENGTHS + columns].tolist():
        piles.append(tuple(table[start : start + length].tolist()))
        start += length
    return piles


def action_of(move: int) -> Action:
    return Move(move >> 8, move >> 4 & 15, move & 15) if move else DEAL


def new_beam(size: int, table: k.Array) -> tuple[k.Array, k.Array]:
    """Room for this many tables and their facts, starting with the one given."""
    tables, facts = np.empty((size, len(table)), CELL), np.zeros((size, 4), np.int64)
    tables[0] = table
    return tables, facts


def new_work(table: k.Array, width: int, remembered: int) -> Work:
    """The kernel's scratch space: notes, spare rows, a heap of moves, and the tables seen."""
    return (
        np.zeros((2, MAX_COLUMNS, 5), np.int64),
        np.zeros((3, len(table)), CELL),
        np.empty(48 * width + 2 * k.MOST_MOVES, np.int64),
        np.zeros(1 << remembered.bit_length(), np.int64),
    )


def filling_moves(
    table: k.Array, columns: int, row: k.Array, costs: k.Array, work: Work
) -> tuple[list[int], k.Array]:
    """The moves that `kernel.deal_onto` plays first, and the table after them."""
    made = k.fill_gaps(table, columns, row, costs, work)
    return work[1][2, :made].tolist(), work[1][1].copy()


def way_to(facts: k.Array, at: int) -> list[int]:
    """The moves from a beam's first table to this one."""
    moves = []
    while at:
        moves.append(int(facts[at, k.MOVE]))
        at = facts[at, k.PARENT]
    return moves[::-1]
