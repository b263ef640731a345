"""The one reason that a plan beats another, read from the two tables that they lead to."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from engine.cards import ACE, KING, Card, Pile, fits_on, rank_of
from engine.hints import Plan
from engine.moves import DEAL, Move
from engine.rules import can_deal
from engine.tactics.merits import gain, is_progress, useful_moves
from engine.tactics.plans import (
    empty_columns,
    joins_on,
    off_suit_on,
    turning_columns,
    view_after,
    views_along,
)
from engine.view import View


class Merit(Enum):
    """What is true after one plan, and not after the other. The weightiest come first."""

    COMPLETES_RUN = auto()
    TURNS_CARD = auto()
    KEEPS_GAP = auto()
    EMPTIES_COLUMN = auto()
    MORE_GAPS = auto()
    TURNS_LAST_CARD = auto()
    LEAVES_KING = auto()
    """The other plan puts that King in an empty column, from which it can hardly move again."""
    BUILDS_IN_SUIT = auto()
    FREES_RANK = auto()
    KEEPS_RANK_FREE = auto()
    FEWER_OFF_SUIT = auto()
    FEWER_HIDDEN = auto()
    FEWER_MOVES = auto()


@dataclass(frozen=True, slots=True)
class Contrast:
    merit: Merit
    column: int = 0
    cards: Pile = ()


def obvious_plan(view: View) -> Plan:
    """What a hasty player does: the move that looks best, again and again, up to a new card."""
    plan: list[Move] = []
    while moves := useful_moves(view):
        columns, face_down = view.face_up, view.face_down
        move = next((move for move in moves if is_progress(columns, face_down, move)), None)
        if move:
            return (*plan, move)
        if gain(columns, face_down, moves[0]) <= 0:
            break
        plan.append(moves[0])
        view = view_after(view, moves[0])
    return (*plan, DEAL) if view.stock and can_deal(view) else tuple(plan)


def contrast(view: View, plan: Plan, rival: Plan) -> Contrast | None:
    """The weightiest way in which the plan does better. The rival may be no move at all."""
    return next(_contrasts(view, plan, rival), None)


def _contrasts(view: View, plan: Plan, rival: Plan) -> Iterator[Contrast]:
    ours, theirs = views_along(view, plan)[-1], views_along(view, rival)[-1]
    turning, other_turning = turning_columns(ours), turning_columns(theirs)
    if ours.runs > theirs.runs == view.runs:
        yield Contrast(Merit.COMPLETES_RUN)
    if turning and rival[-1:] == (DEAL,):
        yield Contrast(Merit.TURNS_CARD)
    if len(gaps := empty_columns(ours)) > len(empty_columns(theirs)):
        made = [column for column in gaps if view.face_up[column] and theirs.face_up[column]]
        if len(gaps) <= len(view.gaps) and not empty_columns(theirs):
            yield Contrast(Merit.KEEPS_GAP)
        yield Contrast(Merit.EMPTIES_COLUMN, made[0]) if made else Contrast(Merit.MORE_GAPS)
    hidden, other_hidden = (
        min((view.face_down[column] for column in some), default=0)
        for some in (turning, other_turning)
    )
    if hidden == 1 < other_hidden:
        yield Contrast(Merit.TURNS_LAST_CARD)
    yield from _kings_left(view, plan, rival)
    if joins_on(ours) > joins_on(theirs) and (run := longest_new_run(ours, theirs, view)):
        yield Contrast(Merit.BUILDS_IN_SUIT, cards=run)
    if not rival:
        return
    if DEAL not in (plan[-1], rival[-1]):  # A deal covers every free card.
        yield from _ranks_free(view, ours, theirs)
    if off_suit_on(ours) < off_suit_on(theirs):
        yield Contrast(Merit.FEWER_OFF_SUIT)
    if 0 < hidden < other_hidden:
        yield Contrast(Merit.FEWER_HIDDEN)
    if len(plan) < len(rival) and sorted(ours.face_up) == sorted(theirs.face_up):
        yield Contrast(Merit.FEWER_MOVES)


def longest_new_run(view: View, *others: View) -> Pile:
    """The longest run in suit that has a join which each of the other tables lacks."""
    joins = _joins(view)
    lacking = [joins - _joins(other) for other in others]
    runs = (
        run for run in _runs(view) if all(not some.keys().isdisjoint(run[1:]) for some in lacking)
    )
    return max(runs, key=len, default=())


def _joins(view: View) -> Counter[Card]:
    """The cards that lie on the next higher of their suit."""
    return Counter(card for run in _runs(view) for card in run[1:])


def _runs(view: View) -> Iterator[Pile]:
    for pile in view.face_up:
        breaks = [at for at in range(1, len(pile)) if pile[at - 1] - pile[at] != 1]
        yield from (pile[start:end] for start, end in pairwise([0, *breaks, len(pile)]))


def _kings_left(view: View, plan: Plan, rival: Plan) -> Iterator[Contrast]:
    ours = _kings_moved(view, plan)
    for column, king in _kings_moved(view, rival):
        if not ours and king in view.face_up[column]:
            yield Contrast(Merit.LEAVES_KING, column, (king,))


def _kings_moved(view: View, plan: Plan) -> list[tuple[int, Card]]:
    moved = (
        (move.source, before.face_up[move.source][-move.count])
        for before, move in zip(views_along(view, plan), plan, strict=False)
        if isinstance(move, Move)
    )
    return [(column, card) for column, card in moved if rank_of(card) == KING]


def _ranks_free(view: View, ours: View, theirs: View) -> Iterator[Contrast]:
    """The cards that are the only free one of their rank, if there are more such ranks in all."""
    free, other_free = (
        Counter(rank_of(pile[-1]) for pile in end.face_up if pile and rank_of(pile[-1]) != ACE)
        for end in (ours, theirs)
    )
    for pile in ours.face_up:
        card = pile[-1] if pile else None
        if card and free[rank_of(card)] == 1 and rank_of(card) not in other_free:
            is_wanted = any(other and fits_on(other[0], card) for other in ours.face_up)
            if is_wanted or len(free) > len(other_free):
                was_free = any(other[-1:] == (card,) for other in view.face_up)
                yield Contrast(
                    Merit.KEEPS_RANK_FREE if was_free else Merit.FREES_RANK, cards=(card,)
                )
