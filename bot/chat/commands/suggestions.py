"""What a platform can offer while a player fills in a command's field."""

from bot.chat.command import Suggestions
from bot.chat.context import Context
from bot.chat.keyboards import offered_moves
from bot.play import Permit
from bot.wording.names import action_label

MOST = 25


async def moves(context: Context) -> Suggestions:
    """What they typed comes first, so that pressing Enter never plays something else."""
    game = await context.seat.look(context.player.active_game)
    if game is None or game.is_over:
        return []
    typed = context.text
    view = game.view
    offered = [
        (action_label(view, move), f"{move.source + 1} {move.target + 1} x{move.count}")
        for move in offered_moves(view, MOST, advising=Permit.RANK_MOVES in game.allowed)
    ]
    fitting = [(label, text) for label, text in offered if text.startswith(typed)]
    return [(typed, typed), *fitting] if typed else fitting


async def lengths(context: Context) -> Suggestions:
    typed = context.text
    if typed.isdecimal():
        return [(typed + unit,) * 2 for unit in "mhd"]
    return [
        (text, text) for text in ([typed] if typed else ["15m", "30m", "1h", "24h", "3d", "7d"])
    ]
