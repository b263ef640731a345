"""Carrying: moving a descending sequence of mixed suits, which takes several moves.

Its lower part is parked in a gap or on a spare card, its upper part moves, and the lower follows.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.cards import Pile, ends_in_whole_run, fits_on, rank_of, run_length
from engine.moves import Move
from engine.tactics.merits import after
from engine.view import View

_MAX_GAPS_USED = 4


class _Boundary(NamedTuple):
    """The place between a card of a sequence and the one that lies on it."""

    is_linked: bool
    """Whether the two cards are of one suit."""
    has_spare: bool
    """Whether another column ends in a card that could take the cards from here down."""


class _Split(NamedTuple):
    moves: int
    split: int
    """How many cards are in the upper part; 0 if they all move at once."""
    in_gap: bool
    """Whether the lower part waits in a gap, rather than on a spare card."""


def carries(view: View) -> Iterator[tuple[Move, list[Move]]]:
    """Each sequence that cannot move in one piece but can be carried, and the moves that do it."""
    for source, pile in enumerate(view.face_up):
        longest = sequence_length(pile)
        for count in range(run_length(pile) + 1, longest + 1):
            targets = [
                t for t, onto in enumerate(view.face_up) if onto and fits_on(pile[-count], onto[-1])
            ]
            if count == longest and (count < len(pile) or view.face_down[source]):
                targets += view.gaps[:1]
            for move in (Move(source, target, count) for target in targets):
                if steps := carry(view, move):
                    yield move, steps


def meant_by(view: View, source: int, target: int, count: int | None) -> Move | None:
    """Find the sequence that a player meant, by a move that was refused for mixing suits."""
    pile, onto = view.face_up[source], view.face_up[target]
    count = count or (rank_of(onto[-1]) - rank_of(pile[-1]) if onto else 0)
    if 0 < count <= sequence_length(pile) and (not onto or fits_on(pile[-count], onto[-1])):
        return Move(source, target, count)
    return None


def sequence_length(pile: Pile) -> int:
    """How many cards at the free end descend by one, whatever their suits."""
    length = min(len(pile), 1)
    while length < len(pile) and fits_on(pile[-length], pile[-length - 1]):
        length += 1
    return length


def carry(view: View, move: Move) -> list[Move]:
    """The moves that carry a sequence and change nothing else; none if there is too little room.

    They stop early if one of them completes a run, because that changes the table.
    """
    columns, pile = view.face_up, view.face_up[move.source]
    cards = pile[-move.count :]
    column_ending_in = {
        rank_of(other[-1]): column
        for column, other in enumerate(columns)
        if other and column not in (move.source, move.target)
    }
    spares = [column_ending_in.get(rank_of(card) + 1) for card in cards]
    boundaries = tuple(
        _Boundary(is_linked=cards[at - 1] - cards[at] == 1, has_spare=spares[at] is not None)
        for at in range(1, len(cards))
    )

    def moves(
        top: int,
        end: int,
        source: int,
        target: int,
        gaps: list[int],
        frees_source: bool,
        fills_gap: bool,
    ) -> list[Move]:
        """The moves that take ``cards[top:end]`` from the source to the target."""
        choice = _cheapest_split(boundaries[top : end - 1], len(gaps), frees_source, fills_gap)
        if choice is None:
            return []
        if not choice.split:
            return [Move(source, target, end - top)]
        split, in_gap = top + choice.split, choice.in_gap
        aside = gaps[0] if in_gap else spares[split] or 0
        left = gaps[1:] if in_gap else gaps
        # The target is a gap until the upper part arrives, and the source may be one afterwards.
        gaps_before = [*left, target] if fills_gap else left
        gaps_after = [*left, source] if frees_source else left
        return [
            *moves(split, end, source, aside, gaps_before, False, in_gap),
            *moves(top, split, source, target, left, frees_source, fills_gap),
            *moves(split, end, aside, target, gaps_after, in_gap, False),
        ]

    gaps = [gap for gap in view.gaps if gap != move.target][:_MAX_GAPS_USED]
    frees_source = move.count == len(pile) and not view.face_down[move.source]
    steps = moves(
        0, len(cards), move.source, move.target, gaps, frees_source, not columns[move.target]
    )
    for made, step in enumerate(steps, 1):
        columns = after(columns, step)
        if ends_in_whole_run(columns[step.target]):
            return steps[:made]
    return steps


@lru_cache(maxsize=1 << 14)
def _cheapest_split(
    boundaries: tuple[_Boundary, ...], gaps: int, frees_source: bool, fills_gap: bool
) -> _Split | None:
    """The cheapest way to carry a sequence of this shape, whatever its cards.

    ``gaps`` counts the empty columns other than the target. ``fills_gap`` says that the target is
    empty, and ``frees_source`` that the cards leave their own column empty.
    """
    if all(boundary.is_linked for boundary in boundaries):
        return _Split(1, 0, False)
    choices = []
    for at, boundary in enumerate(boundaries):
        upper, lower = boundaries[:at], boundaries[at + 1 :]
        for in_gap in (False, True):
            has_room = gaps > 0 if in_gap else boundary.has_spare
            if not has_room:
                continue
            left = gaps - in_gap
            parts = (
                _cheapest_split(lower, left + fills_gap, False, in_gap),
                _cheapest_split(upper, left, frees_source, fills_gap),
                _cheapest_split(lower, left + frees_source, in_gap, False),
            )
            if all(parts):
                choices.append(_Split(sum(part.moves for part in parts if part), at + 1, in_gap))
    return min(choices, default=None)
