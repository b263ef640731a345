"""How hard a deal is for someone who cannot see its hidden cards."""

from statistics import fmean

from engine.coaching import Grade
from engine.position import Position, play
from engine.search.coach.advisor import Advisor, Effort
from engine.search.coach.calibration import fitted, kind_name

_EFFORTS = [Effort(width, patience=8) for width in (6, 12, 24)]
"""The coach at three low strengths, which soon play different games."""
_DECIDED = 5.0
_TURNS = 60


def ease(deal: Position) -> float:
    """The mean log-odds of winning over the first turns of a few games on it."""
    return fmean(_mean_log_odds(deal, effort) for effort in _EFFORTS)


def grade(deal: Position) -> Grade | None:
    """Grade a deal, or return None if its variant has not been measured."""
    bounds = fitted()["grades"].get(kind_name(deal.variant, deal.suits))
    if bounds is None:
        return None
    found = ease(deal)
    if found < bounds[0]:
        return Grade.HARD
    return Grade.EASY if found > bounds[1] else Grade.MEDIUM


def _mean_log_odds(position: Position, effort: Effort) -> float:
    """Play the deal and average its log-odds. A decided game keeps its last value to the end."""
    values: list[float] = []
    value = 0.0
    while len(values) < _TURNS and abs(value) < _DECIDED:
        best = Advisor(position.view(), effort).best()
        if best is None:
            value = _DECIDED if position.view().won else -_DECIDED
        else:
            value = min(max(best.value, -_DECIDED), _DECIDED)
            for action in best.plan:
                position, _step = play(position, action)
        values.append(value)
    return (sum(values) + value * (_TURNS - len(values))) / _TURNS
