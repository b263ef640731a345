"""Redraw the pictures in the docs with the real renderer: python -m docs.gallery"""

from pathlib import Path

from bot.cli.autoplay import follow_hints
from bot.players.player import Look
from bot.workers import searches
from engine.game import Game
from engine.hints import make_plan
from engine.variants import GIGANTIC, SPIDER, WISP, Variant
from renderers.chart import Bar, render_chart
from renderers.labels import ENGLISH
from renderers.layout import UPRIGHT, WIDE
from renderers.picture import render_png
from renderers.podium import Finisher, render_podium
from renderers.theme import CONTRAST, DARK, theme_named

FOLDER = Path(__file__).with_name("pictures")


def after_hints(variant: Variant, suits: int, seed: str, moves: int) -> Game:
    game = Game.new(variant, suits, seed)
    while game.moves < moves and (plan := make_plan(game.view())):
        for action in plan:
            game = game.play(action)
    return game


def pictures() -> dict[str, bytes]:
    four, early = (after_hints(SPIDER, 4, "q", moves).view() for moves in (40, 12))
    games = [follow_hints(Game.new(WISP, 2, f"picnic {n}"), searches.hint) for n in range(10)]
    wins = sorted((game for game in games if game.won), key=lambda game: game.moves)
    bars = [Bar(game.view().runs, WISP.runs, game.moves) for game in games]
    finishers = [
        Finisher(place, f"Player {place}", f"won, {game.moves} moves")
        for place, game in enumerate(wins[:3], 1)
    ]
    return {
        "table.png": render_png(after_hints(SPIDER, 2, "picnic", 30).view()),
        "dark.png": render_png(four, hint=make_plan(four)[0], theme=DARK),
        "contrast.png": render_png(four, theme=CONTRAST),
        "wide.png": render_png(early, theme=theme_named("light", four_colours=False), shape=WIDE),
        "gigantic.png": render_png(after_hints(GIGANTIC, 4, "a", 70).view()),
        "replay.gif": searches.animate(wins[0], ENGLISH, Look(), UPRIGHT),
        "podium.png": render_podium("Tournament · Will o' the Wisp, 2 suits", finishers),
        "stats.png": render_chart("Recent games: runs completed, and moves", bars),
    }


if __name__ == "__main__":
    for name, data in pictures().items():
        (FOLDER / name).write_bytes(data)
