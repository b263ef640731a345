"""The coach's verdict on a turn that was played, from what the player could see."""

from engine.coaching import Judgement, Turn
from engine.hints import Plan
from engine.moves import DEAL
from engine.rules import collectable
from engine.search.advice import Appraisal
from engine.search.coach.advisor import Effort, full_effort
from engine.search.coach.calibration import corrected
from engine.search.coach.searcher import chance_of, log_odds_of
from engine.tactics.plans import turning_columns, views_along
from engine.variants import SPIDER

_SURE_WIN, _SURE_LOSS = 4.0, -9.0
"""Log-odds beyond which no slip is counted."""
_ROUNDS, _ROUNDS_IN_A_LARGE_GAME = 2, 1
"""Of the comparison between the coach's plan and the player's."""
_LIGHT, _MOST_CONFIRMATIONS = Effort(), 2


def judge(turn: Turn, effort: Effort | None = None) -> Judgement:
    """Compare a turn with the coach's plan, and blame the first action that left that plan.

    Its slip is in the network's own log-odds. The corrected ones say that the coach would win a
    large game of few suits from almost any table, so they cannot tell good moves from bad there.
    """
    view, actions = turn.view, turn.actions
    views = views_along(view, actions)
    appraisal = Appraisal(view, effort)
    coach, played = appraisal.advisor, appraisal.chance
    if coach and (actions[-1] == DEAL or turning_columns(views[-1])):
        best = coach.best()
        rounds = _ROUNDS_IN_A_LARGE_GAME if view.variant.decks > SPIDER.decks else _ROUNDS
        lead = max(coach.lead_over(best, actions, rounds), 0) if best else 0
        at_best = coach.value or 0
        as_played = at_best - lead
        if lead:
            played = min(chance_of(corrected(view, as_played)), played)
        plan = best.plan if best and lead else actions
        if lead and collectable(view):
            plan = appraisal.plan()
    else:  # The game ended here, so the turn is worth whatever could still have been done.
        plan = appraisal.plan()
        played = min(Appraisal(views[-1], effort).chance, played)
        at_best, as_played = log_odds_of(appraisal.chance), log_odds_of(played)
    followed = _shared_start(plan, actions)
    slip = _clamped(at_best) - _clamped(as_played)
    cost = appraisal.chance - played
    before = Appraisal(views[followed], effort).chance if followed and cost else appraisal.chance
    after = max(before - cost, 0)
    return Judgement(appraisal.chance, played, slip, followed, plan[followed:], before, after)


def pinpoint(turn: Turn, whole: Judgement) -> Judgement:
    """Move the blame to the last action before which half of the loss could still be avoided.

    Light searches find that action by bisection. The coach then confirms it at full effort, or
    failing that the one found before it, so a long turn costs little more than a short one.
    A table with no hidden card goes to the solver at either effort.
    """
    views = views_along(turn.view, turn.actions)

    def blame_from(start: int, effort: Effort) -> Judgement | None:
        rest = judge(Turn(views[start], turn.actions[start:]), effort)
        if rest.better and rest.best - rest.played > (whole.best - whole.played) / 2:
            blame = start + rest.followed, rest.better, rest.before, rest.after
            return Judgement(whole.best, whole.played, whole.slip, *blame)
        return None

    starts, in_time, too_late = [], whole.followed, len(turn.actions)
    while too_late - in_time > 1:
        middle = (in_time + too_late) // 2
        if found := blame_from(middle, _LIGHT):
            starts.append(middle)
            in_time = found.followed
        else:
            too_late = middle
    full = full_effort(turn.view.variant)
    confirmed = (blame_from(start, full) for start in starts[::-1][:_MOST_CONFIRMATIONS])
    return next(filter(None, confirmed), whole)


def _shared_start(plan: Plan, actions: Plan) -> int:
    """How many actions they begin with alike, leaving at least one of those played."""
    shared = 0
    while shared < min(len(plan), len(actions) - 1) and plan[shared] == actions[shared]:
        shared += 1
    return shared


def _clamped(log_odds: float) -> float:
    return min(max(log_odds, _SURE_LOSS), _SURE_WIN)
