"""A hint: a short plan made from the visible cards alone.

Following whole plans cannot loop. A plan ends by turning a card, completing a run or dealing,
none of which a later move reverses; with the stock gone it may instead end on a table of
strictly lower cost.
"""

import heapq
from dataclasses import replace
from enum import Enum, auto
from typing import TypeAlias

from engine.cards import ends_in_whole_run, fits_on
from engine.moves import DEAL, Action, Collect, Deal, Move
from engine.rules import can_deal, collectable
from engine.tactics.merits import (
    Columns,
    after,
    distinct_moves,
    fill_gaps,
    gain,
    is_progress,
    turns_card,
)
from engine.view import View

Plan: TypeAlias = tuple[Action, ...]

_MAX_POSITIONS = 60
_MAX_ENDGAME_POSITIONS = 600


class Reason(Enum):
    COMPLETES_RUN = auto()
    TURNS_CARD = auto()
    EMPTIES_COLUMN = auto()
    JOINS_SUIT = auto()
    BUILDS = auto()
    MAKES_WAY = auto()
    FILLS_GAP = auto()
    DEAL = auto()
    COLLECT = auto()


def make_plan(view: View) -> Plan:
    """What to play next, in order; empty when nothing useful was found."""
    if view.won:
        return ()
    if runs := collectable(view):
        return (Collect(runs[0]),)
    plan: list[Move] = []
    while True:
        moves, progress = _search(view, _MAX_POSITIONS)
        if not moves and not plan and not view.stock:
            moves, progress = _search(view, _MAX_ENDGAME_POSITIONS)
        plan += moves
        if progress or (not moves and not view.stock):
            return tuple(plan)
        if not moves:
            fills = fill_gaps(view)
            ready = can_deal(_played(view, fills))
            # A fill that turns a card or uncovers a run ends the plan: the table then changes.
            if fills and is_progress(_played(view, fills[:-1]).face_up, view.face_down, fills[-1]):
                ready = False
            return (*plan, *fills, DEAL) if ready else (*plan, *fills)
        view = _played(view, moves)


def reason_for(view: View, plan: Plan) -> Reason:
    """Why the plan's first action is worth playing."""
    move = plan[0]
    if not isinstance(move, Move):
        return Reason.COLLECT if isinstance(move, Collect) else Reason.DEAL
    source, target = view.face_up[move.source], view.face_up[move.target]
    cards, left = source[-move.count :], source[: -move.count]
    if ends_in_whole_run(target + cards):
        return Reason.COMPLETES_RUN
    if turns_card(view.face_up, view.face_down, move):
        return Reason.TURNS_CARD
    if not target:
        only_fills = all(isinstance(m, Move) and not view.face_up[m.target] for m in plan[:-1])
        return Reason.FILLS_GAP if only_fills and isinstance(plan[-1], Deal) else Reason.MAKES_WAY
    if not left:
        return Reason.EMPTIES_COLUMN
    if target[-1] - cards[0] == 1:
        return Reason.JOINS_SUIT
    return Reason.MAKES_WAY if fits_on(cards[0], left[-1]) else Reason.BUILDS


def _played(view: View, moves: list[Move]) -> View:
    for move in moves:
        view = replace(view, face_up=after(view.face_up, move))
    return view


def _search(view: View, positions: int) -> tuple[list[Move], bool]:
    """Search best-first for the line that lowers the cost most, and say if it ends in progress.

    Any progress beats standing still, even where it makes the table look worse.
    """
    best: tuple[int, list[Move], bool] = (0, [], False)
    seen = {view.face_up}
    waiting: list[tuple[int, int, Columns, list[Move]]] = [(0, 0, view.face_up, [])]
    for _ in range(positions):
        if not waiting:
            break
        cost, _, columns, line = heapq.heappop(waiting)
        for move in distinct_moves(columns, view.face_down):
            reached = after(columns, move)
            if reached in seen:
                continue
            seen.add(reached)
            # Each move costs a point, so that of two equal lines the shorter wins.
            new_cost = cost + 1 - 2 * gain(columns, view.face_down, move)
            progress = is_progress(columns, view.face_down, move)
            merit = min(new_cost, -1) if progress else new_cost
            if merit < best[0]:
                best = (merit, [*line, move], progress)
            if not progress:
                heapq.heappush(waiting, (new_cost, len(seen), reached, [*line, move]))
    return best[1], best[2]
