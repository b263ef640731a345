"""Carrying a descending sequence of mixed suits, through empty columns and spare cards."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.cards import Pile, ends_in_whole_run, fits_on, rank_of, run_length
from engine.moves import Move
from engine.tactics.merits import after
from engine.view import View

_MOST_GAPS = 4


class _Joint(NamedTuple):
    """Between a card of a sequence and the one that lies on it."""

    is_linked: bool
    has_spare: bool
    """Another column could take the cards from here down."""


class _Choice(NamedTuple):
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
    """The sequence that a move was about, if it was refused for mixing suits."""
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
    """The moves that leave everything else as it was; none if there is too little room.

    They stop early if one of them completes a run, because that changes the table.
    """
    columns, pile = view.face_up, view.face_up[move.source]
    cards = pile[-move.count :]
    ends = {
        rank_of(p[-1]): c
        for c, p in enumerate(columns)
        if p and c not in (move.source, move.target)
    }
    spares = [ends.get(rank_of(card) + 1) for card in cards]

    joints = tuple(
        _Joint(is_linked=cards[at - 1] - cards[at] == 1, has_spare=spares[at] is not None)
        for at in range(1, len(cards))
    )

    def moves(
        top: int, end: int, source: int, target: int, gaps: list[int], opens: bool, closes: bool
    ) -> list[Move]:
        choice = _best(joints[top : end - 1], len(gaps), opens, closes)
        if choice is None:
            return []
        if not choice.split:
            return [Move(source, target, end - top)]
        split, in_gap = top + choice.split, choice.in_gap
        aside = gaps[0] if in_gap else spares[split] or 0
        left = gaps[1:] if in_gap else gaps
        return [
            *moves(split, end, source, aside, left + [target] * closes, False, in_gap),
            *moves(top, split, source, target, left, opens, closes),
            *moves(split, end, aside, target, left + [source] * opens, in_gap, False),
        ]

    gaps = [gap for gap in view.gaps if gap != move.target][:_MOST_GAPS]
    opens = move.count == len(pile) and not view.face_down[move.source]
    steps = moves(0, len(cards), move.source, move.target, gaps, opens, not columns[move.target])
    for made, step in enumerate(steps, 1):
        columns = after(columns, step)
        if ends_in_whole_run(columns[step.target]):
            return steps[:made]
    return steps


@lru_cache(maxsize=1 << 14)
def _best(joints: tuple[_Joint, ...], gaps: int, opens: bool, closes: bool) -> _Choice | None:
    """The cheapest way to carry a sequence of this shape, whatever its cards.

    ``gaps`` leaves out the target, which is one if ``closes``; ``opens`` says that the cards' own
    column becomes one.
    """
    if all(joint.is_linked for joint in joints):
        return _Choice(1, 0, False)
    choices = []
    for at, joint in enumerate(joints):
        upper, lower = joints[:at], joints[at + 1 :]
        for in_gap in (False, True):
            has_room = gaps > 0 if in_gap else joint.has_spare
            if not has_room:
                continue
            left = gaps - in_gap
            parts = (
                _best(lower, left + closes, False, in_gap),
                _best(upper, left, opens, closes),
                _best(lower, left + opens, in_gap, False),
            )
            if all(parts):
                choices.append(_Choice(sum(part.moves for part in parts if part), at + 1, in_gap))
    return min(choices, default=None)
