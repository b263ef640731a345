"""Redraw the pictures in the docs with the real renderer: python -m docs.gallery"""

from pathlib import Path

from engine.game import Game
from engine.hints import make_plan
from engine.variants import SPIDER, Variant
from renderers.picture import render_png

FOLDER = Path(__file__).with_name("pictures")


def after_hints(variant: Variant, suits: int, seed: str, moves: int) -> Game:
    game = Game.new(variant, suits, seed)
    while game.moves < moves and (plan := make_plan(game.view())):
        for action in plan:
            game = game.play(action)
    return game


def main() -> None:
    (FOLDER / "table.png").write_bytes(render_png(after_hints(SPIDER, 2, "picnic", 30).view()))


if __name__ == "__main__":
    main()
