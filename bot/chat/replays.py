"""Sending a game as an animation, which a worker draws."""

from dataclasses import replace
from functools import partial

from bot.chat.context import Context
from bot.chat.replies import File, Reply
from bot.wording.names import board_labels
from bot.workers.animation import draw_replay
from engine.game import Game


def replay_reply(context: Context, game: Game, caption: Reply) -> Reply:
    """Answer with the caption and the game's animation, once that is drawn."""
    look, shape = context.player.look, context.messenger.shape

    async def send(_context: Context, gif: bytes) -> Reply:
        return replace(caption, attachment=File("replay.gif", gif))

    task = partial(draw_replay, game, board_labels(), shape, look.name, look.four_colours)
    return context.run_in_worker(task, send)
