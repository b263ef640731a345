"""Where everything goes on the picture."""

from dataclasses import dataclass

from engine.view import View

MAX_SIDE = 1280
WIDTH = 920
"""Narrow on purpose: phones scale to the width, so this buys a long column more height."""

BAR = 84
NUMBERS_TOP = BAR + 26
NUMBER_HEIGHT = 42
CARDS_TOP = NUMBERS_TOP + NUMBER_HEIGHT + 4
_FOOT = NUMBER_HEIGHT + 6
_MARGIN = 5
_STEPS = ((50, 15), (44, 12), (38, 9), (34, 7), (30, 5), (28, 4))
"""How much shows of a face-up and of a face-down card, from roomy to tight."""


@dataclass(frozen=True, slots=True)
class Shape:
    heights: tuple[int, ...]
    """Ours have one each, so that nothing around the picture shifts in mid-game."""
    lane_cards: int
    snug: int
    """Cards close up to this step before the picture grows taller."""


UPRIGHT = Shape((1060,), 26, 50)
WIDE = Shape((780,), 16, 34)
"""For a preview of about 550 by 350, where a tall picture would shrink to nothing."""


@dataclass(frozen=True, slots=True)
class Lane:
    """A column, or one part of a column too long to be read in one piece."""

    column: int
    x: int
    backs: int
    back_step: int
    cards: range
    step: int

    def y(self, index: int) -> int:
        """The top of the column's face-up card at this index."""
        return CARDS_TOP + self.backs * self.back_step + (index - self.cards.start) * self.step


@dataclass(frozen=True, slots=True)
class Layout:
    size: tuple[int, int]
    card: tuple[int, int]
    lanes: tuple[Lane, ...]

    def bottom(self, lane: Lane) -> int:
        return lane.y(max(lane.cards.start, lane.cards.stop - 1)) + self.card[1]


def lay_out(view: View, shape: Shape = UPRIGHT) -> Layout:
    parts = [
        (column, range(start, min(start + shape.lane_cards, len(pile))))
        for column, pile in enumerate(view.face_up)
        for start in range(0, len(pile) or 1, shape.lane_cards)
    ]
    pitch = min((WIDTH - 2 * _MARGIN) // len(parts), 150)
    width = min(pitch - 4, 112)
    card = (width, max(width * 7 // 5, 92))
    left = (WIDTH - pitch * len(parts) + pitch - width) // 2
    steps = [pair for pair in _STEPS if pair[0] <= max(width * 7 // 10, 34)]
    stacks = [
        (max(len(cards) - 1, 0), 0 if cards.start else view.face_down[column])
        for column, cards in parts
    ]

    snug = next(pair for pair in steps if pair[0] <= shape.snug)
    around = CARDS_TOP + card[1] + _MARGIN
    needed = around + _FOOT + max(covered * snug[0] + backs * snug[1] for covered, backs in stacks)
    height = next((height for height in shape.heights if height >= needed), shape.heights[-1])
    room, lanes = height - around, []
    for place, ((column, cards), (covered, backs)) in enumerate(zip(parts, stacks, strict=True)):
        step, back_step = next(
            (pair for pair in steps if covered * pair[0] + backs * pair[1] <= room - _FOOT),
            steps[-1],
        )
        # Only a written table can have so many face-down cards that some do not fit.
        shown = max(0, min(backs, (room - covered * step) // back_step))
        lanes.append(Lane(column, left + place * pitch, shown, back_step, cards, step))
    return Layout((WIDTH, height), card, tuple(lanes))
