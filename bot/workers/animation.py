"""Drawing a game's replay, in a worker."""

from dataclasses import replace

from engine.game import Game
from renderers.animation import MAX_FRAMES, render_gif
from renderers.labels import Labels
from renderers.layout import Shape
from renderers.theme import theme_named


def draw_replay(game: Game, labels: Labels, shape: Shape, theme: str, four_colours: bool) -> bytes:
    """A GIF of the moves that stand; those that were undone are left out."""
    actions = game.actions()
    stride = len(actions) // MAX_FRAMES + 1
    game = replace(game.restart(), undone="")
    views = []
    for number, action in enumerate(actions):
        if number % stride == 0:
            views.append(game.view())
        game = game.play(action)
    views.append(game.view())
    return render_gif(views, labels, theme_named(theme, four_colours=four_colours), shape)
