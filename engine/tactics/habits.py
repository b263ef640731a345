"""Which kind of mistake a turn was, and the puzzle that asks for the coach's way instead."""

from itertools import pairwise

from engine.cards import rank_of
from engine.coaching import Habit
from engine.hints import Plan
from engine.puzzles import Aim
from engine.tactics.plans import Ending, goal_of, turning_columns, views_along
from engine.view import View


def habit_in(view: View, played: Plan, better: Plan) -> Habit | None:
    """Compare two ways to go on from one table. None if no habit explains the difference."""
    own, coach = goal_of(view, played), goal_of(view, better)
    if own.ending not in (Ending.TURN, Ending.DEAL):  # The game stopped before the turn did.
        return None
    views = views_along(view, played)
    if coach.ending is Ending.TURN and own.ending is Ending.DEAL:
        return Habit.EARLY_DEAL
    if coach.ending is Ending.TURN and coach.gaps_after > own.gaps_after:
        most_gaps = max(len(seen.gaps) - len(turning_columns(seen)) for seen in views)
        return Habit.LOST_GAP if most_gaps > own.gaps_after else Habit.MISSED_GAP
    if coach.joins > max(own.joins, 0):
        before, coachs = _off_suit(view), _off_suit(views_along(view, better)[-1])
        return Habit.OFF_SUIT if _off_suit(views[-1]) > max(before, coachs) else Habit.MISSED_JOIN
    return None


def aim_against(habit: Habit, view: View, better: Plan) -> tuple[Aim, int]:
    """The aim and its count that the coach's plan meets, and that a turn with this habit missed."""
    goal = goal_of(view, better)
    if habit is Habit.EARLY_DEAL:
        return Aim.TURN, 1
    if habit in (Habit.LOST_GAP, Habit.MISSED_GAP):
        return Aim.KEEP, goal.gaps_after
    return Aim.JOIN, goal.joins


def _off_suit(view: View) -> int:
    """How many cards lie on the next higher rank of another suit."""
    pairs = (pair for pile in view.face_up for pair in pairwise(pile))
    return sum(rank_of(under) - rank_of(card) == 1 and under - card != 1 for under, card in pairs)
