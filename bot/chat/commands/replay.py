"""/replay: a finished game as an animation."""

from bot.chat.context import Context
from bot.chat.replays import animation_task, replay_file
from bot.chat.replies import Reply
from bot.play import Replay
from bot.wording.names import game_title, moves_name


async def replay(context: Context) -> Reply:
    revealed = await context.act(Replay())
    view = revealed.view

    async def send(_context: Context, gif: bytes) -> Reply:
        caption = f"{game_title(view.variant, view.suits)} · {moves_name(view.moves)}"
        return Reply(caption, replay_file(gif))

    task = animation_task(revealed.whole_game, context.player.look, context.messenger.shape)
    return context.run_in_worker(task, send)
