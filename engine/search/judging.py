"""The coach's verdict on a turn that was played, from what the player could see."""

from dataclasses import replace

from engine.coaching import Judgement, Turn
from engine.hints import Plan
from engine.moves import DEAL
from engine.rules import collectable
from engine.search.advice import advise
from engine.search.coach.advisor import Advisor
from engine.search.coach.calibration import corrected
from engine.search.coach.searcher import chance_of, log_odds_of
from engine.tactics.plans import turning_columns, views_along

_SURE_WIN, _SURE_LOSS = 4.0, -9.0
"""Log-odds beyond which no slip is counted."""


def judge(turn: Turn) -> Judgement:
    """Compare a turn with the coach's plan, and blame the first action that left that plan."""
    view, actions = turn.view, turn.actions
    end = views_along(view, actions)[-1]
    if actions[-1] == DEAL or turning_columns(end):
        advisor = Advisor(view)
        own = advisor.option_for(actions)
        found = advisor.best(rival=own)
        best = found if found and found.merit > own.merit else own
        plan, at_best = best.plan, corrected(view, best.value)
        as_played = corrected(view, best.value - (best.merit - own.merit))
        if plan != actions and collectable(view):  # The search took those runs to be gone.
            plan = advise(view).plan
    else:  # The game ended here, so the turn is worth whatever could still have been done.
        advice = advise(view)
        plan, as_played = advice.plan, log_odds_of(advise(end).chance or 0)
        at_best = max(log_odds_of(advice.chance or 0), as_played)
    followed = _shared_start(plan, actions)
    slip = _clamped(at_best) - _clamped(as_played)
    return Judgement(chance_of(at_best), chance_of(as_played), slip, followed, plan[followed:])


def pinpoint(turn: Turn, whole: Judgement) -> Judgement:
    """Move the blame to the last action before which half of the loss could still be avoided."""
    views = views_along(turn.view, turn.actions)
    found, too_late = whole, len(turn.actions)
    while too_late - found.followed > 1:
        middle = (found.followed + too_late) // 2
        rest = judge(Turn(views[middle], turn.actions[middle:]))
        if rest.better and rest.best - rest.played > (whole.best - whole.played) / 2:
            found = replace(whole, followed=middle + rest.followed, better=rest.better)
        else:
            too_late = middle
    return found


def _shared_start(plan: Plan, actions: Plan) -> int:
    """How many actions they begin with alike, leaving at least one of those played."""
    shared = 0
    while shared < min(len(plan), len(actions) - 1) and plan[shared] == actions[shared]:
        shared += 1
    return shared


def _clamped(log_odds: float) -> float:
    return min(max(log_odds, _SURE_LOSS), _SURE_WIN)
