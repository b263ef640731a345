"""The shortest way to a puzzle's aim, by trying every move on the visible cards."""

from dataclasses import dataclass

from engine.hints import Plan
from engine.puzzles import Aim
from engine.search import kernel as k
from engine.search.costs import Weights, cost_table
from engine.search.tables import action_of, new_beam, new_work, pack_view, way_to
from engine.view import View


@dataclass(frozen=True, slots=True)
class Shortest:
    line: Plan
    tables: int
    """How many tables can be reached in no more moves than the line has."""


def shortest(aim: Aim, start: View, now: View, most_tables: int) -> Shortest | None:
    """Find a shortest line to the aim. None if there is none, or ``most_tables`` is too few."""
    first = pack_view(now)
    columns, costs = now.variant.columns, cost_table(Weights())
    tables, facts = new_beam(most_tables, first)
    work = new_work(first, most_tables // 2, 2 * most_tables)
    k.is_new(first, columns, k.SPLITS, work[3])
    begin, end = 0, 1
    while begin < end:
        span = (begin, end, end, most_tables - end)
        made, is_cut = k.advance(tables, facts, span, (columns, k.SPLITS, 0), costs, work)
        if is_cut:
            return None
        begin, end = end, end + made
        ply = tables[begin:end]
        has_gap = (ply[:, k.LENGTHS : k.LENGTHS + columns] == 0).any(axis=1)
        is_met = {
            Aim.EMPTY: has_gap,
            Aim.RUN: ply[:, k.REMOVED] > 0,
            Aim.KEEP: has_gap & (ply[:, k.HIDDEN] < sum(start.face_down)),
        }[aim]
        if is_met.any():
            moves = way_to(facts, begin + int(is_met.argmax()))
            return Shortest(tuple(map(action_of, moves)), end)
    return None
