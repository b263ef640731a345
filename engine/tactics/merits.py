"""Judging moves by the visible cards: which look useful, and whether any can lead anywhere."""

import heapq
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from engine.cards import Pile, ends_in_whole_run, fits_on, run_length
from engine.moves import Move
from engine.rules import can_deal, collectable, legal_moves
from engine.view import View

Columns: TypeAlias = tuple[Pile, ...]

_MAX_DEAD_END_POSITIONS = 400


@lru_cache(maxsize=8192)
def column_cost(pile: Pile, face_down: int) -> int:
    """Roughly the work left in a column. An uncovered face-down card counts as turned."""
    if not pile:
        return 10 * face_down - 4 if face_down else -5
    cost = 10 * face_down + 10
    for under, card in pairwise(pile):
        if under - card != 1:  # A break of suit is half as bad as a break of rank.
            cost += 5 if fits_on(card, under) else 10
    return cost - 25 if ends_in_whole_run(pile) else cost


def after(columns: Columns, move: Move) -> Columns:
    """The face-up cards after a move, before any card turns or any run leaves."""
    changed = list(columns)
    changed[move.target] += columns[move.source][-move.count :]
    changed[move.source] = columns[move.source][: -move.count]
    return tuple(changed)


def gain(columns: Columns, face_down: tuple[int, ...], move: Move) -> int:
    """How much the move lowers the cost of its two columns."""
    source, target = columns[move.source], columns[move.target]
    under_source, under_target = face_down[move.source], face_down[move.target]
    return (
        column_cost(source, under_source)
        + column_cost(target, under_target)
        - column_cost(source[: -move.count], under_source)
        - column_cost(target + source[-move.count :], under_target)
    )


def turns_card(columns: Columns, face_down: tuple[int, ...], move: Move) -> bool:
    return bool(face_down[move.source]) and move.count == len(columns[move.source])


def is_progress(columns: Columns, face_down: tuple[int, ...], move: Move) -> bool:
    """Whether the move turns a card or brings a whole run to the end of a column."""
    source = columns[move.source]
    return (
        turns_card(columns, face_down, move)
        or ends_in_whole_run(columns[move.target] + source[-move.count :])
        or ends_in_whole_run(source[: -move.count])
    )


def is_sideways(view: View, move: Move) -> bool:
    """Whether the cards already lie in sequence, and the move makes no longer a run of them."""
    source, target = view.face_up[move.source], view.face_up[move.target]
    left, head = source[: -move.count], source[-move.count]
    if not left or not target or not fits_on(head, left[-1]):
        return False
    now = run_length(left) if left[-1] - head == 1 else 0
    then = run_length(target) if target[-1] - head == 1 else 0
    return then <= now


def distinct_moves(columns: Columns, face_down: tuple[int, ...]) -> Iterator[Move]:
    """The legal moves, less those that only swap one empty column for another."""
    for move in legal_moves(columns, every_gap=False):
        whole_column = move.count == len(columns[move.source]) and not face_down[move.source]
        if columns[move.target] or not whole_column:
            yield move


def useful_moves(view: View) -> list[Move]:
    """The moves worth a button, best first.

    A run is split only to lengthen a run of its own suit, or to fill a gap that blocks the deal.
    """
    if view.won:
        return []
    columns, must_fill = view.face_up, bool(view.stock) and not can_deal(view)

    def is_useful(move: Move) -> bool:
        source, target = columns[move.source], columns[move.target]
        left_behind = run_length(source) - move.count
        if not left_behind:
            return True
        if not target:
            return must_fill and move.count == 1
        return target[-1] - source[-move.count] == 1 and run_length(target) > left_behind

    moves = filter(is_useful, distinct_moves(columns, view.face_down))
    return sorted(moves, key=lambda move: -gain(columns, view.face_down, move))


def fill_gaps(view: View) -> list[Move]:
    """The least harmful moves after which the deal is allowed. Stops early on making progress."""
    moves: list[Move] = []
    while view.stock and not can_deal(view):
        columns, face_down = view.face_up, view.face_down
        move = max(
            (move for move in distinct_moves(columns, face_down) if not columns[move.target]),
            key=lambda move: gain(columns, face_down, move),
        )
        moves.append(move)
        if is_progress(columns, face_down, move):
            break
        view = replace(view, face_up=after(columns, move))
    return moves


def no_moves_left(view: View) -> bool:
    """Whether it is proved that no series of moves can turn a card or complete a run.

    That covers a table where cards can still shuffle to and fro for ever. While there is a
    stock the game is never over, because gaps can always be filled or dealt onto.
    """
    if view.stock or view.won or collectable(view):
        return False
    seen, waiting = {view.face_up}, [(0, view.face_up)]
    while waiting:
        cost, columns = heapq.heappop(waiting)  # The best first, which ends most searches soon.
        for move in distinct_moves(columns, view.face_down):
            if is_progress(columns, view.face_down, move) or len(seen) > _MAX_DEAD_END_POSITIONS:
                return False
            reached = after(columns, move)
            if reached not in seen:
                seen.add(reached)
                heapq.heappush(waiting, (cost - gain(columns, view.face_down, move), reached))
    return True
