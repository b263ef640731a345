"""The searches that a worker can be asked to run.

The bot imports this module only to name one, so each loads the compiled kernel when it runs.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from engine.lines import Line, Proof, Solution, Verdict, winning_line, write_line
from engine.position import Position, play
from engine.seeds import deal_table
from engine.variants import Variant
from engine.view import View

if TYPE_CHECKING:
    from engine.search.solver import Budget

_PAR_BEAM = 256
_PROOF_NODES = 400_000
_ENDGAME_NODES = 40_000
_PROBE_NODES = 150_000


def hint(view: View) -> Line:
    from engine.search import planner, solver

    if view.is_open:
        table = Position(view.variant, view.suits, ((),) * len(view.face_up), view.face_up, ())
        table = replace(table, removed=view.removed, keeps_runs=view.keeps_runs)
        if line := solver.solve(table, solver.Budget(_ENDGAME_NODES), shorten=64).line:
            return line
    return tuple(planner.plan(view))


def solve(position: Position, seconds: float, shorten: int = 0) -> Solution:
    """``shorten`` is the widest beam to spend on finding a shorter win."""
    from engine.search import solver

    return solver.solve(position, _timed(seconds), shorten=shorten)


def prove(variant: Variant, suits: int, seeds: Sequence[str], shorten: int) -> Proof | None:
    """The first of these seeds whose deal can be won.

    A line that will give a par must come from the shortening beams. A deal on which they find
    nothing would have a par a third longer, so it is used only if no other turns up.
    """
    from engine.search import solver

    overall = _timed(12)
    uneven = None
    for seed in dict.fromkeys(seeds):
        budget = replace(overall, nodes=_PROOF_NODES)
        position = deal_table(variant, suits, seed)
        if line := solver.solve(position, budget).line:
            # No clock cuts this short, so that par means the same on a busy day as on a quiet one.
            short = solver.shortened(position, line, shorten)
            if len(short) < len(line) or shorten < _PAR_BEAM:
                return Proof(seed, write_line(short))
            uneven = uneven or Proof(seed, write_line(line))
    return uneven


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    """On the position after all the actions."""
    played: int | None = None
    """How many of the actions lead to the last position with a known win."""
    line: Line = ()
    """That win."""
    par: int = 0


def examine(opening: Position, actions: Line, proof: Line, shorten: int = 0) -> Finding:
    """Can the game still be won, and if not, when could it last?

    Whatever leads to a winnable position is winnable, so the last one is found by bisection.
    """
    from engine.search import solver

    positions = [opening]
    for action in actions:
        positions.append(play(positions[-1], action)[0])
    now = solve(positions[-1], 3, shorten)
    if now.verdict is Verdict.WON:
        return Finding(now.verdict, len(actions), now.line)
    good, bad = -1, len(actions)
    line = proof = _checked(opening, proof)
    if proof:
        same = [mine == theirs for mine, theirs in zip(actions, proof, strict=False)]
        good = [*same, False].index(False)
        line = proof[good:]
    overall = _timed(6)
    while bad - good > 1:
        middle = (good + bad) // 2
        found = solver.solve(positions[middle], replace(overall, nodes=_PROBE_NODES))
        if found.verdict is Verdict.WON:
            good, line = middle, found.line
        else:
            bad = middle
    verdict = Verdict.WON if good == len(actions) else now.verdict
    return Finding(verdict, good, line) if good >= 0 else Finding(verdict)


def review(opening: Position, actions: Line, proof: Line, shorten: int) -> Finding:
    wins = [_checked(opening, proof), solve(opening, 2, shorten).line if shorten else ()]
    par = min(map(len, filter(None, wins)), default=0)
    return replace(examine(opening, actions, wins[0] or wins[1]), par=par)


def _checked(opening: Position, proof: Line) -> Line:
    """Replaying a stored line checks it, and adds the collections that a Sun game needs."""
    return (winning_line(opening, proof) or ()) if proof else ()


def _timed(seconds: float) -> "Budget":
    """In CPU time, but a starved worker still answers in the end."""
    from engine.search.solver import Budget

    cpu, wall = time.process_time() + seconds, time.monotonic() + max(2 * seconds, 3)
    return Budget(2**62, lambda: time.process_time() > cpu or time.monotonic() > wall)
