"""Proving a loss by counting, once the stock is gone: the cards in the way have nowhere to go.

It plays an easier game, so a loss in that is a loss in the real one. A card that has left its first
place is *loose*, and loose cards may be laid out again in any way, whatever their suits. All that
matters then is how far each column has been dug, so shuffling runs to and fro makes no new tables.
"""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from engine.cards import ACE, KING, Pile, Suit, rank_of, whole_run
from engine.position import Position

_Heights: TypeAlias = tuple[int, ...]
"""How many cards of each column have never moved."""

_MAX_TABLES = 1000
_RUNS = [whole_run(suit) for suit in Suit]


def lacks_room(position: Position) -> bool:
    """Whether counting proves that the game is lost. False proves nothing."""
    if position.stock:
        return False
    columns = [down + up for down, up in zip(position.face_down, position.face_up, strict=True)]
    first = tuple(_past_sequence(column, len(column)) for column in columns)
    seen, waiting = {first}, [first]
    while waiting:
        heights = waiting.pop()
        if not any(heights) or len(seen) > _MAX_TABLES:
            return False
        for place, height in enumerate(heights):
            if height and _has_room(columns, _with(heights, place, height - 1), bare=place):
                dug = _with(heights, place, _past_sequence(columns[place], height - 1))
                if dug not in seen:
                    seen.add(dug)
                    waiting.append(dug)
    return True


def _with(heights: _Heights, place: int, height: int) -> _Heights:
    return (*heights[:place], height, *heights[place + 1 :])


def _past_sequence(column: Pile, height: int) -> int:
    """Lower a height past the cards that lie on the next rank up, which count as loose."""
    while height > 1 and rank_of(column[height - 2]) - rank_of(column[height - 1]) == 1:
        height -= 1
    return height


def _has_room(columns: Sequence[Pile], heights: _Heights, bare: int) -> bool:
    """Whether the loose cards fit in the other columns, when a card has just left one ``bare``."""
    loose = Counter(card for at, column in enumerate(columns) for card in column[heights[at] :])
    unplaced = [0] * (KING + 1)  # By rank. Each card is a place for one of the rank below.
    for card, copies in loose.items():
        unplaced[rank_of(card)] += copies
        unplaced[rank_of(card) - 1] -= copies
    others = [column[: heights[at]] for at, column in enumerate(columns) if at != bare]
    for column in filter(None, others):
        unplaced[rank_of(column[-1]) - 1] -= 1
    # A completed run takes away as many places as cards, except that its king never had one.
    unplaced[KING] -= sum(min(loose[card] for card in run) for run in _RUNS)
    return sum(max(count, 0) for count in unplaced[ACE:]) <= others.count(())
