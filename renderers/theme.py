"""Colours, and the fixed palette that a theme's sprites and pictures share."""

from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from PIL import Image

Colour: TypeAlias = tuple[int, int, int]

RAMP = 6
"""Shades from a background to an ink, the background not counted."""


@dataclass(frozen=True, slots=True, eq=False)
class Theme:
    felt: Colour
    bar: Colour
    text: Colour
    faint: Colour
    edge: Colour
    paper: Colour
    """Cards that can move; the three that follow tint the others."""
    stuck: Colour
    fresh: Colour
    hinted: Colour
    inks: tuple[Colour, Colour, Colour, Colour]
    """By suit. They differ in brightness as well as hue."""
    back: Colour
    back_line: Colour
    last: Colour
    hint: Colour
    gold: Colour


LIGHT = Theme(
    felt=(20, 104, 68),
    bar=(11, 62, 42),
    text=(255, 255, 255),
    faint=(168, 214, 190),
    edge=(12, 36, 28),
    paper=(255, 255, 255),
    stuck=(208, 213, 212),
    fresh=(255, 240, 176),
    hinted=(186, 240, 255),
    inks=((14, 14, 20), (212, 16, 32), (16, 64, 204), (0, 116, 48)),
    back=(44, 66, 128),
    back_line=(168, 186, 232),
    last=(255, 196, 48),
    hint=(56, 216, 255),
    gold=(232, 168, 32),
)


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


class Palette:
    """Every colour of a theme, with ramps between those that meet at a smoothed edge."""

    def __init__(self, theme: Theme) -> None:
        papers = (theme.paper, theme.stuck, theme.fresh, theme.hinted)
        pairs = [(paper, ink) for paper in papers for ink in (*theme.inks, theme.edge)]
        pairs += [(theme.felt, theme.text), (theme.bar, theme.text)]
        pairs += [(theme.bar, theme.faint), (theme.felt, theme.faint), (theme.felt, theme.last)]
        pairs += [(theme.last, theme.edge), (theme.hint, theme.edge), (theme.bar, theme.hint)]
        pairs += [(theme.back, theme.back_line), (theme.paper, theme.gold)]
        shades = (blend(*pair, step / RAMP) for pair in pairs for step in range(RAMP + 1))
        self.index = {colour: i for i, colour in enumerate(dict.fromkeys(shades))}
        self.data = bytes(channel for colour in self.index for channel in colour)
        self._image = self.canvas((1, 1), theme.felt)

    def canvas(self, size: tuple[int, int], colour: Colour) -> Image.Image:
        image = Image.new("P", size, self.index[colour])
        image.putpalette(self.data)
        return image

    def reduce(self, image: Image.Image) -> Image.Image:
        return image.quantize(palette=self._image, dither=Image.Dither.NONE)

    def shade(self, coverage: Image.Image, ground: Colour, ink: Colour) -> Image.Image:
        """Ink on a plain ground, through a greyscale mask. The ground keeps its exact colour."""
        ramp = [self.index[blend(ground, ink, step / RAMP)] for step in range(RAMP + 1)]
        image = coverage.point([ramp[round(level * RAMP / 255)] for level in range(256)])
        image.putpalette(self.data)
        return image


@cache
def palette_of(theme: Theme) -> Palette:
    return Palette(theme)
