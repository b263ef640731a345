"""Cached palette images. A table is pasted together from these and never holds an RGB pixel."""

from functools import lru_cache

from PIL import Image

from engine.cards import Card
from renderers import artwork, glyphs
from renderers.theme import Colour, Theme, palette_of


@lru_cache(maxsize=1024)
def face(
    theme: Theme, card: Card, size: tuple[int, int], step: int, paper: Colour, joined: bool
) -> Image.Image:
    return palette_of(theme).reduce(artwork.card_face(theme, card, size, step, paper, joined))


@lru_cache(maxsize=2048)
def strip(
    theme: Theme, card: Card, size: tuple[int, int], step: int, paper: Colour, joined: bool
) -> Image.Image:
    """A covered card: its index, and blank paper behind the next card's corners."""
    image = artwork.card_top(theme, card, size, step, paper, joined)
    return palette_of(theme).reduce(image.crop((0, 0, size[0], step + artwork.CORNER)))


@lru_cache(maxsize=64)
def back(theme: Theme, size: tuple[int, int], height: int) -> Image.Image:
    """The top ``height`` pixels of a face-down card."""
    return palette_of(theme).reduce(artwork.card_back(theme, size).crop((0, 0, size[0], height)))


@lru_cache(maxsize=256)
def outline(size: tuple[int, int], height: int, joined: bool) -> Image.Image:
    """The mask for the top ``height`` pixels of a card."""
    return artwork.card_outline(size, joined).crop((0, 0, size[0], height))


@lru_cache(maxsize=1024)
def text(
    theme: Theme, words: str, height: int, widest: int, ground: Colour, ink: Colour
) -> Image.Image:
    return palette_of(theme).shade(glyphs.word(words, height, widest), ground, ink)
