"""/replay: a finished game as an animation."""

from bot.commands.context import Context, DeclinedError
from bot.i18n import _
from bot.messages import Reply
from bot.replays import replay_file, replay_task
from bot.wording.names import game_title, moves_name


async def replay(context: Context) -> Reply:
    saved = await context.game()
    context.keep_secret()
    if not saved.is_over:
        raise DeclinedError(_("/replay shows a game that is over; this one is still on."))
    game = saved.game

    async def send(_context: Context, gif: bytes) -> Reply:
        title = game_title(game.opening.variant, game.opening.suits)
        return Reply(f"{title} · {moves_name(game.moves)}", file=replay_file(gif))

    return context.search(replay_task(game, context.player.look, context.host), send)
