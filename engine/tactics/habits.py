"""Which kind of mistake a turn was, and the puzzle that asks for the coach's way instead."""

from engine.coaching import Habit, Mistake
from engine.puzzles import Aim
from engine.tactics.plans import Ending, empty_columns, goal_of, off_suit_on, views_along
from engine.view import View


def habit_in(mistake: Mistake) -> Habit | None:
    """Compare the rest of the turn with the coach's plan. None if no habit explains the loss."""
    view, played, better = mistake.view, mistake.rest_of_turn, mistake.better
    own, coach = goal_of(view, played), goal_of(view, better)
    has_stopped_midway = own.ending not in (Ending.TURN, Ending.DEAL)
    if has_stopped_midway or aim_against(mistake) is None:
        return None
    views = views_along(view, played)
    if own.ending is Ending.DEAL:  # A gap that is filled last of all is filled in order to deal.
        has_lost_gap = not _gaps(views[max(0, len(played) - 2)]) and any(map(_gaps, views))
    else:
        has_lost_gap = own.gaps_after < min(coach.gaps_after, max(map(_gaps, views)))
    if has_lost_gap:
        return Habit.LOST_GAP
    if coach.ending is Ending.TURN and own.ending is Ending.DEAL:
        return Habit.EARLY_DEAL
    if coach.ending is Ending.TURN and coach.gaps_after > own.gaps_after:
        return Habit.MISSED_GAP
    before, coachs = off_suit_on(view), off_suit_on(views_along(view, better)[-1])
    return Habit.OFF_SUIT if off_suit_on(views[-1]) > max(before, coachs) else Habit.MISSED_JOIN


def aim_against(mistake: Mistake) -> tuple[Aim, int] | None:
    """An aim, with its count, that the coach's plan meets and the player's turn did not."""
    own, coach = goal_of(mistake.view, mistake.rest_of_turn), goal_of(mistake.view, mistake.better)
    if coach.ending is Ending.TURN and own.ending is not Ending.TURN:
        return Aim.TURN, 1
    if coach.ending is Ending.TURN and coach.gaps_after > own.gaps_after:
        return Aim.KEEP, coach.gaps_after
    return (Aim.JOIN, coach.joins) if coach.joins > max(own.joins, 0) else None


def _gaps(view: View) -> int:
    return len(empty_columns(view))
