"""The searches that a worker can be asked to run.

The bot imports this module only to name one, so each loads the compiled kernel when it runs.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from engine.coaching import Advice, Grade, Judgement, Turn
from engine.lines import Line, Proof, Solution, Verdict, winning_line, write_line
from engine.position import Position, play
from engine.puzzles import Aim
from engine.seeds import deal_table
from engine.variants import Variant
from engine.view import View

if TYPE_CHECKING:
    from engine.search.solver import Budget

_PAR_BEAM = 256
_PROOF_NODES = 400_000
_PAR_SECONDS = 2
_SHARE_FOR_KEEPING = 0.85
_PUZZLE_TABLES = 60_000
_PROBE_NODES = 150_000


def hint(view: View) -> Line:
    return advise(view).plan


def advise(view: View, unlike: Sequence[Line] = ()) -> Advice:
    from engine.search import advice

    return advice.advise(view, unlike)


def chance(view: View) -> float:
    from engine.search import advice

    return advice.Appraisal(view).chance


def judge(turn: Turn) -> Judgement:
    from engine.search import judging

    return judging.judge(turn)


def pinpoint(turn: Turn, judgement: Judgement) -> Judgement:
    from engine.search import judging

    return judging.pinpoint(turn, judgement)


def puzzle_hint(aim: Aim, start: View, now: View) -> Advice:
    from engine.search.shortest import shortest

    found = shortest(aim, start, now, _PUZZLE_TABLES)
    return Advice(found.line if found else ())


def solve(
    position: Position, seconds: float, shorten: int = 0, *, for_score: bool = True
) -> Solution:
    """``shorten`` is the widest beam to spend on finding a shorter win.

    With ``for_score``, a Sun game's win keeps every run if such a one is found in the time.
    """
    from engine.search import solver

    budget, for_keeping = _timed(seconds), _timed(seconds * _SHARE_FOR_KEEPING)
    found = solver.solve(position, budget)
    if not found.line:
        return found
    keeping = solver.keeping_every_run(position, for_keeping) if for_score else None
    return replace(found, line=keeping or solver.shortened(position, found.line, shorten, budget))


def par(opening: Position, proof: Line, shorten: int) -> int:
    """The length of the shortest win known; 0 if there is none."""
    found = solve(opening, _PAR_SECONDS, shorten, for_score=False).line if shorten else ()
    return min(map(len, filter(None, [_checked(opening, proof), found])), default=0)


def prove(
    variant: Variant, suits: int, seeds: Sequence[str], shorten: int, grade: Grade | None = None
) -> Proof | None:
    """The first of these seeds whose deal can be won, and has the grade if one is given.

    A line that will give a par must come from the shortening beams. A deal on which they find
    nothing would have a par a third longer, so it is used only if no other turns up.
    """
    from engine.search import grading, solver

    overall = _timed(12)
    uneven = None
    for seed in dict.fromkeys(seeds):
        budget = replace(overall, nodes=_PROOF_NODES)
        position = deal_table(variant, suits, seed)
        if overall.is_out or (grade and grading.grade(position) not in (grade, None)):
            continue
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


def examine(opening: Position, actions: Line, proof: Line, shorten: int = 0) -> Finding:
    """Can the game still be won, and if not, when could it last?

    Whatever leads to a winnable position is winnable, so the last one is found by bisection.
    """
    from engine.search import solver

    positions = [opening]
    for action in actions:
        positions.append(play(positions[-1], action)[0])
    now = solve(positions[-1], 3, shorten, for_score=bool(shorten))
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


def _checked(opening: Position, proof: Line) -> Line:
    """Replaying a stored line checks it, and adds the collections that a Sun game needs."""
    return (winning_line(opening, proof) or ()) if proof else ()


def _timed(seconds: float) -> "Budget":
    """In CPU time, but a starved worker still answers in the end."""
    from engine.search.solver import Budget

    cpu, wall = time.process_time() + seconds, time.monotonic() + max(2 * seconds, 3)
    return Budget(2**62, lambda: time.process_time() > cpu or time.monotonic() > wall)
