"""Cards drawn in full colour at any size. Slow; `renderers.sprites` caches the results."""

import cmath
import math

from PIL import Image, ImageDraw

from engine.cards import ACE, JACK, QUEEN, Card, rank_name, rank_of, suit_of
from renderers.courts import court
from renderers.glyphs import pip, word
from renderers.theme import Colour, Theme, blend

CORNER = 9
_SMOOTH = 3


def index_height(width: int, step: int) -> int:
    """The capital height of the rank, when ``step`` pixels of the card show."""
    return min(step - max(6, step // 4), width * 23 // 50)


def card_top(
    theme: Theme, card: Card, size: tuple[int, int], step: int, paper: Colour, joined: bool
) -> Image.Image:
    """A card with only its index.

    One that is ``joined`` to the card above it in a run has a hairline there instead of an edge.
    """
    width = size[0]
    image = _blank(theme, size, paper, joined)
    ink, suit = theme.inks[suit_of(card)], suit_of(card)
    capital, margin = index_height(width, step), max(4, width // 15)
    top = (step - capital) // 2 + 1
    # A tight column has no height to spare, so its ranks and pips grow sideways instead.
    stretch = min(1.4, max(1.0, width * 0.42 / capital))
    pip_width = min(round(capital * min(stretch, 1.25)), (width - 2 * margin) * 43 // 100)
    room = width - 2 * margin - pip_width - 2
    rank = word(rank_name(rank_of(card)), capital, room, stretch)
    image.paste(ink, (margin, top - capital // 4 - (rank_of(card) == QUEEN) * 2), rank)
    pip_height = min(capital, pip_width * 6 // 5)
    corner = (width - margin - pip_width, top + (capital - pip_height) // 2)
    image.paste(ink, corner, pip(suit, pip_width, pip_height))
    return image


def card_face(
    theme: Theme, card: Card, size: tuple[int, int], step: int, paper: Colour, joined: bool
) -> Image.Image:
    image, (width, height) = card_top(theme, card, size, step, paper, joined), size
    ink, suit = theme.inks[suit_of(card)], suit_of(card)
    rank, room = rank_of(card), height - step - 2
    if rank >= JACK:
        side = min(room - 2, width - 12)
        bust = court(theme, rank, ink, side)
        image.paste(bust, ((width - side) // 2, height - side - 2), bust)
    else:
        side = min(room - 12, width * (7 if rank == ACE else 6) // 10)
        image.paste(
            ink, ((width - side) // 2, step + (room - side) // 2 - 2), pip(suit, side, side)
        )
    return image


def card_back(theme: Theme, size: tuple[int, int]) -> Image.Image:
    """A spider's web in a frame."""
    width, height = size[0] * _SMOOTH, size[1] * _SMOOTH
    web = Image.new("RGB", (width, height), theme.back)
    draw, thread = ImageDraw.Draw(web), blend(theme.back, theme.back_line, 2 / 3)
    spokes = [cmath.rect(1, math.tau * (n + 0.5) / 12) for n in range(13)]

    def at(spoke: complex, radius: float) -> tuple[float, float]:
        return width / 2 + spoke.real * radius, height / 2 + spoke.imag * radius

    for spoke in spokes:
        draw.line([at(spoke, 0), at(spoke, height)], thread, _SMOOTH + 1)
    for radius in range(width // 6, height, width // 6):
        draw.line([at(spoke, radius) for spoke in spokes], thread, _SMOOTH + 1)
    box = (_SMOOTH, _SMOOTH, width - _SMOOTH - 1, height - _SMOOTH - 1)
    draw.rounded_rectangle((0, 0, width, height), CORNER * _SMOOTH, None, theme.edge, 2 * _SMOOTH)
    draw.rounded_rectangle(box, (CORNER - 1) * _SMOOTH, None, theme.back_line, 2 * _SMOOTH)
    return web.reduce(_SMOOTH)


def card_outline(size: tuple[int, int], joined: bool) -> Image.Image:
    mask = Image.new("1", size)
    top = -CORNER if joined else 0
    ImageDraw.Draw(mask).rounded_rectangle((0, top, size[0] - 1, size[1] - 1), CORNER, 1)
    return mask


def _blank(theme: Theme, size: tuple[int, int], paper: Colour, joined: bool) -> Image.Image:
    image = Image.new("RGB", (size[0] * _SMOOTH, size[1] * _SMOOTH), theme.rim)
    draw = ImageDraw.Draw(image)
    top = (-CORNER if joined else 3) * _SMOOTH
    right, bottom = image.width - _SMOOTH - 1, image.height - 2 * _SMOOTH - 1
    draw.rounded_rectangle((_SMOOTH, top, right, bottom), (CORNER - 1) * _SMOOTH, paper)
    if joined:
        draw.rectangle((_SMOOTH, _SMOOTH, right, 2 * _SMOOTH - 1), blend(paper, theme.rim, 1 / 3))
    return image.reduce(_SMOOTH)
