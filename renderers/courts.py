"""The King, Queen and Jack: our own busts, told apart by their hats even when tiny."""

from functools import lru_cache

from PIL import Image, ImageDraw

from engine.cards import KING, QUEEN
from renderers.theme import Colour, Theme

_SIDE = 200


@lru_cache(maxsize=64)
def court(theme: Theme, rank: int, ink: Colour, side: int) -> Image.Image:
    """On a clear ground. The drawing is on a grid of 100 by 100."""
    image = Image.new("RGBA", (_SIDE, _SIDE), (*ink, 0))
    draw, scale = ImageDraw.Draw(image), _SIDE / 100

    def shape(colour: Colour, *points: tuple[int, int]) -> None:
        draw.polygon([(x * scale, y * scale) for x, y in points], colour)

    def mirrored(colour: Colour, *half: tuple[int, int]) -> None:
        shape(colour, *half, *((100 - x, y) for x, y in reversed(half)))

    def oval(colour: Colour, x: int, y: int, across: float, down: float) -> None:
        draw.ellipse([n * scale for n in (x - across, y - down, x + across, y + down)], colour)

    if rank == QUEEN:
        oval(ink, 50, 52, 31, 32)
        oval(ink, 23, 74, 11, 11)
        oval(ink, 77, 74, 11, 11)
        mirrored(theme.gold, (60, 78), (78, 88), (86, 100))
        mirrored(theme.skin, (57, 70), (60, 80), (50, 94))
    else:
        mirrored(ink, (66, 72), (90, 82), (98, 100))
        mirrored(theme.gold, (68, 72), (76, 77), (58, 100))
        oval(ink, 50, 52, 26, 18 if rank == KING else 22)
    oval(theme.skin, 50, 53, 19, 23)
    for x in (42, 58):
        oval(theme.edge, x, 50, 2.6, 2.6)
    if rank == KING:
        mirrored(ink, (50, 59), (60, 60), (70, 55), (68, 76), (50, 96))
        oval(theme.skin, 50, 68, 6, 2.5)
        mirrored(theme.gold, (50, 0), (62, 20), (82, 4), (73, 39))
        oval(ink, 50, 28, 4.5, 4.5)
    elif rank == QUEEN:
        oval(theme.edge, 50, 65, 5, 2)
        mirrored(theme.gold, (50, 8), (57, 22), (68, 14), (69, 36), (50, 32))
        for x, y in ((32, 12), (50, 6), (68, 12)):
            oval(theme.gold, x, y, 5, 5)
    else:
        oval(theme.edge, 50, 66, 6, 1.4)
        shape(theme.gold, (52, 26), (62, 8), (80, 0), (98, 2), (86, 16), (68, 28))
        oval(ink, 46, 27, 33, 13)
        shape(theme.gold, (26, 35), (73, 32), (73, 39), (27, 42))
    return image.resize((side, side), Image.Resampling.LANCZOS)
