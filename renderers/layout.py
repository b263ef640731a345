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
_HEIGHTS = (720, 860, 1000, 1140, MAX_SIDE)
"""Few, so that the buttons under the picture rarely shift."""
_STEPS = ((50, 15), (44, 12), (38, 9), (34, 7), (30, 5), (28, 4))
"""How much shows of a face-up and of a face-down card, from roomy to tight."""
_LANE_CARDS = 35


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


def lay_out(view: View) -> Layout:
    parts = [
        (column, range(start, min(start + _LANE_CARDS, len(pile))))
        for column, pile in enumerate(view.face_up)
        for start in range(0, len(pile) or 1, _LANE_CARDS)
    ]
    pitch = (WIDTH - 2 * _MARGIN) // len(parts)
    width = min(pitch - 4, 112)
    card = (width, max(width * 4 // 3, 92))
    left = (WIDTH - pitch * len(parts) + pitch - width) // 2
    room = MAX_SIDE - CARDS_TOP - card[1] - _MARGIN
    steps = [pair for pair in _STEPS if pair[0] <= max(width * 7 // 10, 34)]

    lanes = []
    for place, (column, cards) in enumerate(parts):
        backs = 0 if cards.start else view.face_down[column]
        covered = max(len(cards) - 1, 0)
        step, back_step = next(
            (pair for pair in steps if covered * pair[0] + backs * pair[1] <= room - _FOOT),
            steps[-1],
        )
        if backs:
            # Only a written table can have so many face-down cards that some do not fit.
            backs = min(backs, (room - covered * step) // back_step)
        lanes.append(Lane(column, left + place * pitch, backs, back_step, cards, step))
    layout = Layout((WIDTH, MAX_SIDE), card, tuple(lanes))
    needed = max(map(layout.bottom, lanes)) + _FOOT
    height = next((height for height in _HEIGHTS if height >= needed), MAX_SIDE)
    return Layout((WIDTH, height), card, layout.lanes)
