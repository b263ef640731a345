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
from engine.search.coach.advisor import Advisor, Effort
from engine.search.coach.calibration import corrected
from engine.search.coach.searcher import chance_of
from engine.view import View

_ENDGAME_NODES = 40_000
_ENDGAME_BEAM = 64
_MAX_CHANCE_IF_UNSOLVED = 0.05
"""The most that the chance can be for an open table on which the solver found no win."""


class Appraisal:
    """What the coach makes of a table. Hints, the bar and reviews all take its one chance."""

    def __init__(self, view: View, effort: Effort | None = None) -> None:
        self._view = view
        found = _solve_open_table(view) if view.is_open and not view.won else None
        self._winning_line = found.line if found else ()
        self.advisor = None if view.won or self._winning_line else Advisor(view, effort)
        self.chance = 0.0 if self.advisor else 1.0
        if self.advisor and self.advisor.value is not None:
            self.chance = chance_of(corrected(view, self.advisor.value))
        if found and not found.line:
            most = 0 if found.verdict is Verdict.LOST else _MAX_CHANCE_IF_UNSOLVED
            self.chance = min(self.chance, most)

    def plan(self, unlike: Sequence[Plan] = ()) -> Plan:
        """The best plan that is unlike all of these."""
        if self.advisor is None:
            return () if unlike else self._winning_line
        if runs := collectable(self._view):  # The search took them to be gone already.
            return () if unlike else (Collect(runs[0]),)
        best = self.advisor.best(unlike)
        return best.plan if best else ()


def advise(view: View, unlike: Sequence[Plan] = ()) -> Advice:
    appraisal = Appraisal(view)
    return Advice(appraisal.plan(unlike), appraisal.chance)


def _solve_open_table(view: View) -> Solution:
    table = Position(view.variant, view.suits, ((),) * len(view.face_up), view.face_up, ())
    table = replace(table, removed=view.removed, keeps_runs=view.keeps_runs)
    return solver.solve(table, solver.Budget(_ENDGAME_NODES), shorten=_ENDGAME_BEAM)
