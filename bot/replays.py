"""Asking a worker for a game's animation."""

from functools import partial

from bot.hosts import Host
from bot.messages import File, Look
from bot.wording.names import board_labels
from bot.workers import tasks
from engine.game import Game


def replay_task(game: Game, look: Look, host: Host) -> partial[bytes]:
    return partial(tasks.animate, game, board_labels(), look, host.shape)


def replay_file(gif: bytes) -> File:
    return File("replay.gif", gif)
