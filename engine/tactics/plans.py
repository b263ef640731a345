"""What a plan does, as far as the visible cards can tell."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import accumulate, pairwise

from engine.cards import RUN_LENGTH, ends_in_whole_run, fits_on, suit_of
from engine.hints import Plan
from engine.moves import Action, Collect, Deal, Move
from engine.tactics.merits import after
from engine.view import View


class Ending(Enum):
    WIN = auto()
    TURN = auto()
    DEAL = auto()
    COLLECT = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Goal:
    ending: Ending
    moves: int
    """How many moves the plan has, not counting a deal."""
    column: int
    """The column in which a card turns, or 0 if none does."""
    runs: int
    """How many runs the plan completes."""
    gaps_before: int
    gaps_after: int
    joins: int
    """How many more cards lie on the next higher of their suit after the plan."""


def view_after(view: View, action: Action) -> View:
    """The table after an action, with no card turned or dealt yet."""
    if isinstance(action, Deal):
        return view
    piles = list(after(view.face_up, action) if isinstance(action, Move) else view.face_up)
    removed = list(view.removed)
    for column, pile in enumerate(piles):
        if ends_in_whole_run(pile) and (action == Collect(column) or not view.keeps_runs):
            piles[column] = pile[:-RUN_LENGTH]
            removed.append(suit_of(pile[-1]))
    return replace(view, face_up=tuple(piles), removed=tuple(removed), last=None, fresh=())


def views_along(view: View, plan: Plan) -> list[View]:
    """The table before each action, and after the last."""
    return list(accumulate(plan, view_after, initial=view))


def turning_columns(view: View) -> list[int]:
    """The columns in which a card is about to turn, on a table from `view_after`."""
    return [column for column in view.gaps if view.face_down[column]]


def empty_columns(view: View) -> list[int]:
    """The same table's columns that have nothing at all in them."""
    return [column for column in view.gaps if not view.face_down[column]]


def goal_of(view: View, plan: Plan) -> Goal:
    end = views_along(view, plan)[-1]
    turning = turning_columns(end)
    if isinstance(plan[-1], Deal):
        ending = Ending.DEAL
    elif turning:
        ending = Ending.TURN
    elif end.won:
        ending = Ending.WIN
    else:
        ending = Ending.COLLECT if isinstance(plan[-1], Collect) else Ending.OTHER
    return Goal(
        ending,
        moves=len(plan) - 1 if ending is Ending.DEAL else len(plan),
        column=turning[0] if turning else 0,
        runs=end.runs - view.runs,
        gaps_before=len(view.gaps),
        gaps_after=len(empty_columns(end)),
        joins=joins_on(end) - joins_on(view),
    )


def joins_on(view: View) -> int:
    """How many cards lie on the next higher of their suit, counting the runs that have left."""
    on_the_table = sum(under - card == 1 for pile in view.face_up for under, card in pairwise(pile))
    return on_the_table + (RUN_LENGTH - 1) * len(view.removed)


def off_suit_on(view: View) -> int:
    """How many cards lie on the next higher rank of another suit."""
    pairs = (pair for pile in view.face_up for pair in pairwise(pile))
    return sum(fits_on(card, under) and under - card != 1 for under, card in pairs)
