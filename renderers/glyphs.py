"""Greyscale masks of words and suit pips. The pips are our own outlines, not a font's."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFont

from engine.cards import Suit

Point: TypeAlias = tuple[float, float]

_PIP_SIDE = 256
_CAPITAL = 0.711
"""The font's capital height as a share of its size."""


@cache
def _font_data() -> bytes:
    return files("renderers").joinpath("fonts/RobotoCondensed-Bold.ttf").read_bytes()


@lru_cache(maxsize=24)
def font(capital_height: int) -> ImageFont.FreeTypeFont:
    size = round(capital_height / _CAPITAL)
    return ImageFont.truetype(BytesIO(_font_data()), size, layout_engine=ImageFont.Layout.BASIC)


def word(text: str, capital_height: int, widest: int, stretch: float = 1) -> Image.Image:
    """The text, no wider than ``widest``. Capitals start a quarter of their height down."""
    face, margin = font(capital_height), capital_height // 4
    left, _, right, _ = face.getbbox(text, anchor="ls")
    mask = Image.new("L", (max(1, int(right - left)), capital_height + 2 * margin + 2))
    ImageDraw.Draw(mask).text((-left, margin + capital_height), text, 255, face, anchor="ls")
    width = min(round(mask.width * stretch), widest)
    return mask.resize((width, mask.height), Image.Resampling.LANCZOS)


def drawable(text: str) -> str:
    """The text without what would show as an empty box: the font has Latin, Greek and Cyrillic."""

    def shape(letter: str) -> bytes:
        return word(letter, 20, 100).tobytes()

    missing = shape("\uffff")
    return "".join(c for c in text if c == " " or (c.isprintable() and shape(c) != missing))


@lru_cache(maxsize=256)
def pip(suit: Suit, width: int, height: int) -> Image.Image:
    return _large_pip(suit).resize((width, height), Image.Resampling.LANCZOS)


def _curve(*points: Point) -> list[Point]:
    """Cubic Bézier segments, end to end."""
    line = []
    for start in range(0, len(points) - 1, 3):
        for step in range(25):
            t = step / 24
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
            pairs = list(zip(weights, points[start : start + 4], strict=True))
            line.append((sum(w * x for w, (x, _) in pairs), sum(w * y for w, (_, y) in pairs)))
    return line


# Right halves, in a unit square; each is mirrored about x = 0.5.
_STEM = _curve((0.53, 0.5), (0.53, 0.8), (0.58, 0.93), (0.72, 1.0))
_HALVES = {
    Suit.SPADES: [
        _curve(
            *((0.5, 0), (0.62, 0.2), (1, 0.36), (1, 0.6)),
            *((1, 0.85), (0.62, 0.88), (0.5, 0.64)),
        ),
        _STEM,
    ],
    Suit.HEARTS: [
        _curve(
            *((0.5, 0.27), (0.58, -0.08), (1, -0.04), (1, 0.3)),
            *((1, 0.56), (0.64, 0.76), (0.5, 1)),
        )
    ],
    Suit.DIAMONDS: [
        _curve(
            *((0.5, 0), (0.62, 0.18), (0.78, 0.36), (0.95, 0.5)),
            *((0.78, 0.64), (0.62, 0.82), (0.5, 1)),
        )
    ],
    Suit.CLUBS: [_STEM, [(0.55, 0.35), (0.55, 0.52), (0.7, 0.54), (0.7, 0.64), (0.5, 0.62)]],
}
# The club's leaves stand well apart, or it would pass for a spade on a phone.
_CLUB_LEAVES = ((0.5, 0.21), (0.21, 0.6), (0.79, 0.6))


@cache
def _large_pip(suit: Suit) -> Image.Image:
    mask = Image.new("L", (_PIP_SIDE, _PIP_SIDE))
    draw = ImageDraw.Draw(mask)
    for half in _HALVES[suit]:
        outline = [*half, *((1 - x, y) for x, y in reversed(half))]
        draw.polygon([(x * _PIP_SIDE, y * _PIP_SIDE) for x, y in outline], 255)
    if suit is Suit.CLUBS:
        for x, y in _CLUB_LEAVES:
            draw.circle((x * _PIP_SIDE, y * _PIP_SIDE), 0.21 * _PIP_SIDE, 255)
    return mask
