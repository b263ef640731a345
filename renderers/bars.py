"""People with a bar each, as a PNG: racers' progress, or each one's share of a shared game."""

from collections.abc import Sequence
from dataclasses import dataclass

from renderers.layout import BAR
from renderers.podium import drawable_name
from renderers.poster import Poster
from renderers.theme import LIGHT, Theme

MAX_BARS = 10
_WIDTH, _LEFT, _RIGHT = 920, 30, 890
_PITCH = 104
_FEWEST_BARS = 2


@dataclass(frozen=True, slots=True)
class Bar:
    name: str
    share: float
    """How full its bar is, from 0 to 1."""
    note: str
    place: int = 0
    """If not 0, it stands before the name, and the bar is gold."""


def render_bars(title: str, bars: Sequence[Bar], theme: Theme = LIGHT) -> bytes:
    bars = bars[:MAX_BARS]
    poster = Poster((_WIDTH, BAR + 24 + _PITCH * max(len(bars), _FEWEST_BARS)), title, theme)
    for number, bar in enumerate(bars):
        top = BAR + 16 + number * _PITCH
        name = f"{bar.place}. {drawable_name(bar.name)}" if bar.place else drawable_name(bar.name)
        if name:
            poster.write(name, (_LEFT, top), 32, 340, theme.felt, theme.text, anchor=0)
        poster.write(bar.note, (_RIGHT, top + 3), 28, 500, theme.felt, theme.faint, anchor=1)
        poster.block((_LEFT, top + 58, _RIGHT, top + 84), theme.bar, 13)
        if bar.share > 0:
            end = _LEFT + max(26, round((_RIGHT - _LEFT) * min(1, bar.share)))
            poster.block(
                (_LEFT, top + 58, end, top + 84), theme.last if bar.place else theme.hint, 13
            )
    return poster.png()
