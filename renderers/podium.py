"""The podium of a contest, as a PNG."""

from collections.abc import Sequence
from dataclasses import dataclass

from anyascii import anyascii

from renderers import glyphs
from renderers.poster import Poster
from renderers.theme import LIGHT, Theme

_SIZE = (920, 560)
_TOPS = {1: 230, 2: 300, 3: 360}


@dataclass(frozen=True, slots=True)
class Finisher:
    place: int
    name: str
    result: str


def render_podium(title: str, finishers: Sequence[Finisher], theme: Theme = LIGHT) -> bytes:
    """``finishers`` come best first. Letters that the font lacks are spelt in Latin ones."""
    poster, (width, height) = Poster(_SIZE, title, theme), _SIZE
    # The best stand in the middle, and the rest to either side in turn.
    in_line = [*finishers[1::2][::-1], *finishers[::2]]
    pitch = min(290, (width - 30) // max(len(in_line), 1))
    left = (width - pitch * len(in_line)) // 2
    for slot, finisher in enumerate(in_line):
        x, top = left + slot * pitch, _TOPS.get(finisher.place, _TOPS[3])
        colour = {1: theme.last, 2: theme.paper}.get(finisher.place, theme.fresh)
        centre, room = x + pitch // 2, pitch - 28
        poster.block((x + 5, top, x + pitch - 5, height + 20), colour, 14)
        poster.write(str(finisher.place), (centre, top + 4), 56, room, colour, theme.edge)
        for line, words in enumerate(finisher.result.split(", ")[:3]):
            poster.write(words, (centre, top + 84 + line * 36), 23, room, colour, theme.edge)
        name = drawable_name(finisher.name[:64])
        if name:
            poster.write(name, (centre, top - 62), 34, room + 14, theme.felt, theme.text)
    return poster.png()


def drawable_name(name: str) -> str:
    """Signs that the font lacks are dropped, unless the name has nothing else."""
    letters = (glyphs.drawable(c) or (anyascii(c) if c.isalnum() else "") for c in name)
    spelt = "".join(letters)
    words = (spelt if any(map(str.isalnum, spelt)) else anyascii(name)).split()
    whole = " ".join(words)
    # The end may be what tells two players apart.
    return whole if len(whole) <= 16 else f"{whole[:10]}…{whole[-5:]}"
