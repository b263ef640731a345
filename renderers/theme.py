"""Colours, and the fixed palette that a theme's sprites and pictures share."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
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
    rim: Colour
    """A card's outline, which also marks where a run breaks."""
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
    skin: Colour


LIGHT = Theme(
    felt=(20, 104, 68),
    bar=(11, 62, 42),
    text=(255, 255, 255),
    faint=(168, 214, 190),
    edge=(12, 36, 28),
    rim=(12, 36, 28),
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
    skin=(255, 222, 186),
)
DARK = replace(
    LIGHT,
    felt=(14, 18, 26),
    bar=(30, 36, 50),
    text=(236, 240, 246),
    faint=(150, 162, 184),
    edge=(2, 3, 6),
    rim=(140, 152, 176),
    paper=(60, 70, 94),
    stuck=(20, 24, 34),
    fresh=(98, 80, 30),
    hinted=(14, 86, 112),
    inks=((250, 250, 252), (255, 140, 140), (150, 200, 255), (160, 246, 150)),
    back=(52, 36, 92),
    back_line=(132, 112, 196),
)
CONTRAST = replace(
    LIGHT,
    felt=(0, 0, 0),
    bar=(36, 36, 36),
    faint=(255, 255, 255),
    edge=(0, 0, 0),
    rim=(0, 0, 0),
    stuck=(200, 200, 200),
    fresh=(255, 244, 96),
    hinted=(150, 255, 255),
    inks=((0, 0, 0), (190, 0, 0), (0, 24, 210), (0, 96, 16)),
    back=(20, 20, 120),
    back_line=(255, 255, 255),
    last=(255, 224, 0),
)
THEMES = {"light": LIGHT, "dark": DARK, "contrast": CONTRAST}


@cache
def theme_named(name: str, *, four_colours: bool = True) -> Theme:
    theme = THEMES[name]
    black, red, _, _ = theme.inks
    return theme if four_colours else replace(theme, inks=(black, red, red, black))


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


class Palette:
    """Every colour of a theme, with ramps between those that meet at a smoothed edge."""

    def __init__(self, theme: Theme) -> None:
        papers = (theme.paper, theme.stuck, theme.fresh, theme.hinted)
        pairs = [(paper, ink) for paper in papers for ink in (*theme.inks, theme.rim)]
        pairs += [(theme.felt, theme.text), (theme.bar, theme.text)]
        pairs += [(theme.bar, theme.faint), (theme.felt, theme.faint), (theme.felt, theme.last)]
        pairs += [(theme.last, theme.edge), (theme.hint, theme.edge), (theme.bar, theme.hint)]
        pairs += [(theme.back, theme.back_line), (theme.paper, theme.gold)]
        pairs += [(theme.skin, theme.edge), (theme.gold, theme.edge)]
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


@lru_cache(maxsize=16)
def palette_of(theme: Theme) -> Palette:
    return Palette(theme)
