"""Everywhere that cards can be put down, for a front end that drags them and knows no rule."""

from typing import NamedTuple

from engine import errors
from engine.cards import Pile, rank_of, run_length
from engine.moves import Move
from engine.rules import check_run
from engine.tactics.carrying import carry, sequence_length
from engine.view import View


class Drop(NamedTuple):
    source: int
    cards: int
    """How many cards are picked up."""
    target: int
    cost: int
    """How many moves it takes: more than one for a sequence of mixed suits."""
    is_idle: bool
    """Whether it only moves a whole column to an empty one. A tap never chooses such a drop."""

    @property
    def move(self) -> Move:
        return Move(self.source, self.target, self.cards)


def drops(view: View) -> list[Drop]:
    """List every possible drop. Among those of the same cards, the best comes first."""
    if view.won:
        return []
    columns_ending_in: dict[int, list[int]] = {}
    for column, pile in enumerate(view.face_up):
        if pile:
            columns_ending_in.setdefault(rank_of(pile[-1]), []).append(column)
    gaps = view.gaps
    found = []
    for source, pile in enumerate(view.face_up):
        movable = run_length(pile)
        for count in range(1, sequence_length(pile) + 1):
            parents = columns_ending_in.get(rank_of(pile[-count]) + 1, [])
            if parents or gaps:
                found += _drops_of(view, source, count, parents, gaps, is_one_run=count <= movable)
    return found


def best_drop(view: View, source: int, count: int) -> Move:
    """Where a tap sends these cards. Raises an IllegalMoveError if they have nowhere to go."""
    if not 0 <= source < view.variant.columns:
        raise errors.NoSuchColumnError(source, view.variant.columns)
    pile = view.face_up[source]
    if not 0 < count <= len(pile):
        raise errors.BadCountError(source, count, len(pile))
    for drop in drops(view):
        if (drop.source, drop.cards) == (source, count) and not drop.is_idle:
            return drop.move
    check_run(source, pile[-count:])
    raise errors.NoPlaceError(source, pile[-count:])


def _drops_of(
    view: View,
    source: int,
    count: int,
    parents: list[int],
    gaps: tuple[int, ...],
    *,
    is_one_run: bool,
) -> list[Drop]:
    pile = view.face_up[source]

    def cost_to(target: int) -> int:
        return 1 if is_one_run else len(carry(view, Move(source, target, count)))

    found = []
    for target in sorted(parents, key=lambda column: _target_order(pile[-count:], view, column)):
        if cost := cost_to(target):
            found.append(Drop(source, count, target, cost, is_idle=False))
    if gaps and (cost := cost_to(gaps[0])):
        is_idle = count == len(pile) and not view.face_down[source]
        found += [Drop(source, count, gap, cost, is_idle) for gap in gaps]
    return found


def _target_order(cards: Pile, view: View, target: int) -> tuple[int, int]:
    """A sort key: first the longest run of the cards' own suit, then the shortest of another."""
    onto = view.face_up[target]
    is_own_suit = onto[-1] - cards[0] == 1
    return (0, -run_length(onto)) if is_own_suit else (1, run_length(onto))
