"""The podium of a contest, as a PNG."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import ImageDraw

from renderers import glyphs
from renderers.png import encode_png
from renderers.theme import LIGHT, Colour, Theme, palette_of

_SIZE = (920, 560)
_BAR = 84
_TOPS = {1: 230, 2: 300, 3: 360}


@dataclass(frozen=True, slots=True)
class Finisher:
    place: int
    name: str
    result: str


def render_podium(title: str, finishers: Sequence[Finisher], theme: Theme = LIGHT) -> bytes:
    """``finishers`` come best first. Letters that the font lacks are left out of a name."""
    palette, (width, height) = palette_of(theme), _SIZE
    image = palette.canvas(_SIZE, theme.felt)
    draw = ImageDraw.Draw(image)

    def write(
        text: str, at: tuple[int, int], size: int, room: int, on: Colour, ink: Colour
    ) -> None:
        sprite = palette.shade(glyphs.word(text, size, room), on, ink)
        image.paste(sprite, (at[0] - sprite.width // 2, at[1]))

    draw.rectangle((0, 0, width, _BAR), palette.index[theme.bar])
    write(title, (width // 2, 18), 32, width - 40, theme.bar, theme.text)
    # The best stand in the middle, and the rest to either side in turn.
    in_line = [*finishers[1::2][::-1], *finishers[::2]]
    pitch = min(290, (width - 30) // max(len(in_line), 1))
    left = (width - pitch * len(in_line)) // 2
    for slot, finisher in enumerate(in_line):
        x, top = left + slot * pitch, _TOPS.get(finisher.place, _TOPS[3])
        colour = {1: theme.last, 2: theme.paper}.get(finisher.place, theme.fresh)
        centre, room = x + pitch // 2, pitch - 28
        draw.rounded_rectangle((x + 5, top, x + pitch - 5, height + 20), 14, palette.index[colour])
        write(str(finisher.place), (centre, top + 4), 56, room, colour, theme.edge)
        for line, words in enumerate(finisher.result.split(", ")[:3]):
            write(words, (centre, top + 84 + line * 36), 23, room, colour, theme.edge)
        name = " ".join(glyphs.drawable(finisher.name[:64]).split())
        name = name if len(name) <= 16 else name[:15] + "…"
        if any(map(str.isalnum, name)):
            write(name, (centre, top - 62), 34, room + 14, theme.felt, theme.text)
    return encode_png(image)
