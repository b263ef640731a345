"""Asking a worker for a game's animation."""

from functools import partial

from bot.chat.replies import File
from bot.players.player import Look
from bot.wording.names import board_labels
from bot.workers.animation import draw_replay
from engine.game import Game
from renderers.layout import Shape


def animation_task(game: Game, look: Look, shape: Shape) -> partial[bytes]:
    return partial(draw_replay, game, board_labels(), shape, look.name, look.four_colours)


def replay_file(gif: bytes) -> File:
    return File("replay.gif", gif)
