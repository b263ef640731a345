"""The coach's answers about one table: a plan, and the chance to win. They take only a view."""

from collections.abc import Sequence
from dataclasses import replace

from engine.coaching import Advice
from engine.hints import Plan
from engine.lines import Solution, Verdict
from engine.moves import Collect
from engine.position import Position
from engine.rules import collectable
from engine.search import solver
from engine.search.coach.advisor import Advisor
from engine.search.coach.calibration import corrected
from engine.search.coach.searcher import chance_of
from engine.view import View

_ENDGAME_NODES = 40_000
_ENDGAME_BEAM = 64
_MAX_CHANCE_IF_UNSOLVED = 0.1
"""The most that the chance can be for an open table on which the solver found no win."""


def advise(view: View, unlike: Sequence[Plan] = ()) -> Advice:
    """The best plan that is unlike all of these."""
    if view.won:
        return Advice((), 1)
    most = 1.0
    if view.is_open:
        found = _solve_open_table(view)
        if found.line:
            return Advice(() if unlike else found.line, 1)
        most = 0 if found.verdict is Verdict.LOST else _MAX_CHANCE_IF_UNSOLVED
    best = Advisor(view).best(unlike)
    chance = min(chance_of(corrected(view, best.value)), most) if best else 0
    if runs := collectable(view):  # The search took them to be gone already.
        return Advice(() if unlike else (Collect(runs[0]),), chance)
    return Advice(best.plan if best else (), chance)


def _solve_open_table(view: View) -> Solution:
    table = Position(view.variant, view.suits, ((),) * len(view.face_up), view.face_up, ())
    table = replace(table, removed=view.removed, keeps_runs=view.keeps_runs)
    return solver.solve(table, solver.Budget(_ENDGAME_NODES), shorten=_ENDGAME_BEAM)
