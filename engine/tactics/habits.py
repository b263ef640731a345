"""Which kind of mistake a turn was, and the puzzle that asks for the coach's way instead."""

from itertools import pairwise

from engine.cards import rank_of
from engine.coaching import Habit, Mistake
from engine.puzzles import Aim
from engine.tactics.plans import Ending, goal_of, turning_columns, views_along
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
    before, coachs = _off_suit(view), _off_suit(views_along(view, better)[-1])
    return Habit.OFF_SUIT if _off_suit(views[-1]) > max(before, coachs) else Habit.MISSED_JOIN


def aim_against(mistake: Mistake) -> tuple[Aim, int] | None:
    """An aim, with its count, that the coach's plan meets and the player's turn did not."""
    own, coach = goal_of(mistake.view, mistake.rest_of_turn), goal_of(mistake.view, mistake.better)
    if coach.ending is Ending.TURN and own.ending is not Ending.TURN:
        return Aim.TURN, 1
    if coach.ending is Ending.TURN and coach.gaps_after > own.gaps_after:
        return Aim.KEEP, coach.gaps_after
    return (Aim.JOIN, coach.joins) if coach.joins > max(own.joins, 0) else None


def _gaps(view: View) -> int:
    return len(view.gaps) - len(turning_columns(view))


def _off_suit(view: View) -> int:
    """How many cards lie on the next higher rank of another suit."""
    pairs = (pair for pile in view.face_up for pair in pairwise(pile))
    return sum(rank_of(under) - rank_of(card) == 1 and under - card != 1 for under, card in pairs)
