"""A picture that is not a table: a title bar, blocks and words."""

from PIL import ImageDraw

from engine.cards import Suit
from renderers import glyphs
from renderers.layout import BAR
from renderers.png import encode_png
from renderers.theme import Colour, Theme, palette_of


class Poster:
    def __init__(self, size: tuple[int, int], title: str, theme: Theme) -> None:
        self._palette = palette_of(theme)
        self._image = self._palette.canvas(size, theme.felt)
        self.block((0, 0, size[0], BAR), theme.bar, 0)
        self.write(title, (size[0] // 2, 18), 32, size[0] - 40, theme.bar, theme.text)

    def block(self, box: tuple[int, int, int, int], colour: Colour, corner: int) -> None:
        ImageDraw.Draw(self._image).rounded_rectangle(box, corner, self._palette.index[colour])

    def line(self, points: list[tuple[int, int]], colour: Colour, width: int) -> None:
        ImageDraw.Draw(self._image).line(points, self._palette.index[colour], width)

    def write(
        self,
        text: str,
        top: tuple[int, int],
        size: int,
        room: int,
        on: Colour,
        ink: Colour,
        anchor: float = 0.5,
    ) -> int:
        """Returns how wide it is. ``top`` is its middle, or with an ``anchor`` of 0 or 1 an end."""
        sprite = self._palette.shade(glyphs.word(text, size, room), on, ink)
        self._image.paste(sprite, (top[0] - int(sprite.width * anchor), top[1]))
        return sprite.width

    def pip(self, suit: Suit, corner: tuple[int, int], side: int, on: Colour, ink: Colour) -> None:
        self._image.paste(self._palette.shade(glyphs.pip(suit, side, side), on, ink), corner)

    def png(self) -> bytes:
        return encode_png(self._image)
