"""A player's recent results, as a PNG of bars."""

from collections.abc import Sequence
from dataclasses import dataclass

from renderers.poster import Poster
from renderers.theme import LIGHT, Theme

MAX_BARS = 12
_SIZE = (920, 480)
_FLOOR, _TALLEST = 420, 270


@dataclass(frozen=True, slots=True)
class Bar:
    runs: int
    of: int
    moves: int


def render_chart(title: str, bars: Sequence[Bar], theme: Theme = LIGHT) -> bytes:
    """Oldest first. A bar has a block for each run, and a win's is gold."""
    poster, bars = Poster(_SIZE, title, theme), bars[-MAX_BARS:]
    pitch = min(110, (_SIZE[0] - 20) // max(len(bars), 1))
    left = (_SIZE[0] - pitch * len(bars)) // 2
    for place, bar in enumerate(bars):
        x, block, won = left + place * pitch, _TALLEST // bar.of, bar.runs == bar.of
        for run in range(bar.of):
            colour = theme.last if won else theme.faint if run < bar.runs else theme.bar
            bottom = _FLOOR - run * block
            poster.block((x + 5, bottom - block + 4, x + pitch - 5, bottom), colour, 5)
        centre, room = x + pitch // 2, pitch - 8
        ink = theme.last if won else theme.faint
        poster.write(f"{bar.runs}/{bar.of}", (centre, 104), 24, room, theme.felt, ink)
        poster.write(str(bar.moves), (centre, _FLOOR + 8), 26, room, theme.felt, theme.text)
    return poster.png()
