"""A game as a GIF, which both platforms play in the chat."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import GifImagePlugin, Image, ImageChops

from engine.view import View
from renderers.labels import ENGLISH, Labels
from renderers.layout import UPRIGHT, Shape, lay_out
from renderers.picture import draw_table
from renderers.theme import LIGHT, Theme

MAX_BYTES = 4_900_000
MAX_FRAMES = 300
_CLEAR = 255
_STEP_MS, _FIRST_MS, _LAST_MS = 350, 1200, 3000


def render_gif(
    views: Sequence[View], labels: Labels = ENGLISH, theme: Theme = LIGHT, shape: Shape = UPRIGHT
) -> bytes:
    """A long game skips positions, as many as it takes to fit."""
    stride = -(-len(views) // MAX_FRAMES)
    while True:
        shown = [*views[:-1:stride], views[-1]]
        height = max(lay_out(view, shape).size[1] for view in shown)
        steady = replace(shape, heights=(height,))
        frames = (draw_table(view, labels=labels, theme=theme, shape=steady) for view in shown)
        gif = b"".join(_blocks(frames, len(shown)))
        if len(gif) <= MAX_BYTES:
            return gif
        stride *= 2


def _blocks(frames: Iterator[Image.Image], count: int) -> Iterator[bytes]:
    """One frame at a time, and only what changed in it. Pillow's own save keeps them all."""
    before = None
    for number, frame in enumerate(frames, 1):
        palette = frame.getpalette() or []
        frame.putpalette(palette + [0] * (768 - len(palette)))
        now = Image.frombytes("L", frame.size, frame.tobytes())
        box = (0, 0, *frame.size)
        if before is None:
            yield from GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0]
        else:
            changes = ImageChops.difference(before, now)
            frame.paste(_CLEAR, mask=changes.point([255] + [0] * 255))
            box = changes.getbbox() or (0, 0, 1, 1)
        pause = _LAST_MS if number == count else _STEP_MS if before else _FIRST_MS
        yield from GifImagePlugin.getdata(
            frame.crop(box), box[:2], duration=pause, transparency=_CLEAR, disposal=1
        )
        before = now
    yield b";"
