"""People with a bar each, as a PNG: racers' progress, or each one's share of a shared game."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.cards import Suit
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
    suits: tuple[Suit, ...] = ()
    """Their signs follow the name."""


def render_bars(title: str, bars: Sequence[Bar], theme: Theme = LIGHT) -> bytes:
    bars = bars[:MAX_BARS]
    poster = Poster((_WIDTH, BAR + 24 + _PITCH * max(len(bars), _FEWEST_BARS)), title, theme)
    for number, bar in enumerate(bars):
        top = BAR + 16 + number * _PITCH
        name = f"{bar.place}. {drawable_name(bar.name)}" if bar.place else drawable_name(bar.name)
        left, note_room = _LEFT + 14, 340 if bar.suits else 500
        if name:
            room = 260 if bar.suits else 340
            left += poster.write(name, (_LEFT, top), 32, room, theme.felt, theme.text, anchor=0)
        step = min(38, (_RIGHT - note_room - left) // max(1, len(bar.suits)))
        for count, suit in enumerate(bar.suits):
            poster.pip(suit, (left + count * step, top + 8), step - 4, theme.felt, theme.text)
        poster.write(bar.note, (_RIGHT, top + 3), 28, note_room, theme.felt, theme.faint, anchor=1)
        poster.block((_LEFT, top + 58, _RIGHT, top + 84), theme.bar, 13)
        if bar.share > 0:
            end = _LEFT + max(26, round((_RIGHT - _LEFT) * min(1, bar.share)))
            poster.block(
                (_LEFT, top + 58, end, top + 84), theme.last if bar.place else theme.hint, 13
            )
    return poster.png()
