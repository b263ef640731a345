"""Functions outside the chat whose arguments have changed."""

from bot.players.games import SavedGame
from bot.players.player import Look
from bot.wording.scores import itemised
from bot.workers.animation import draw_replay
from engine.game import Game
from renderers.labels import Labels
from renderers.layout import Shape


def score_lines(saved: SavedGame) -> str:
    return itemised(saved.game.score_items(saved.seconds))


def animate(game: Game, labels: Labels, look: Look, shape: Shape) -> bytes:
    return draw_replay(game, labels, shape, look.name, look.four_colours)
