"""The picture against the slow way of drawing it: python -m benchmarks.render"""

import statistics
import time
from collections.abc import Callable
from io import BytesIO

from PIL import Image

from engine.game import Game
from engine.hints import make_plan
from engine.variants import GIGANTIC, SPIDER, Variant
from engine.view import View
from renderers import artwork
from renderers.layout import CARDS_TOP, lay_out
from renderers.picture import render_png
from renderers.theme import LIGHT


def slow_png(view: View) -> bytes:
    """The baseline: the same cards, each drawn onto an RGB canvas, with default PNG settings.

    It leaves out the status bar and the column numbers, which flatters it a little.
    """
    layout = lay_out(view)
    canvas, out = Image.new("RGB", layout.size, LIGHT.felt), BytesIO()
    outline = artwork.card_outline(layout.card, False)
    for lane in layout.lanes:
        for row in range(lane.backs):
            back = artwork.card_back(LIGHT, layout.card)
            canvas.paste(back, (lane.x, CARDS_TOP + row * lane.back_step), outline)
        for index in lane.cards:
            card = view.face_up[lane.column][index]
            face = artwork.card_face(LIGHT, card, layout.card, lane.step, LIGHT.paper, False)
            canvas.paste(face, (lane.x, lane.y(index)), outline)
    canvas.save(out, "PNG")
    return out.getvalue()


def positions(variant: Variant, games: int) -> list[View]:
    views = []
    for seed in range(games):
        game = Game.new(variant, 4, f"render {seed}")
        while plan := make_plan(game.view()):
            for action in plan:
                game = game.play(action)
                views.append(game.view())
    return views


def measure(draw: Callable[[View], bytes], views: list[View]) -> tuple[float, float, float]:
    """Median milliseconds, and median and largest kilobytes."""
    times, sizes = [], []
    for view in views:
        start = time.perf_counter()
        sizes.append(len(draw(view)) / 1000)
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times), statistics.median(sizes), max(sizes)


def main() -> None:
    print("| Table | Positions | Way | Median ms | Median kB | Largest kB | Speed-up |")
    print("|---|---|---|---|---|---|---|")
    for variant, games in ((SPIDER, 5), (GIGANTIC, 2)):
        views = positions(variant, games)
        slow, fast = measure(slow_png, views), measure(render_png, views)
        for way, (ms, size, largest) in (("baseline", slow), ("sprites", fast)):
            figures = f"{ms:.1f} | {size:.0f} | {largest:.0f} | {slow[0] / ms:.0f}×"
            print(f"| {variant.name} | {len(views)} | {way} | {figures} |")


if __name__ == "__main__":
    main()
