"""What a platform can offer while a player fills in a command's field."""

from bot.commands.context import Context, Suggestions
from bot.commands.keyboards import offered_moves
from bot.wording.names import action_label

MOST = 25


async def moves(context: Context) -> Suggestions:
    """What they typed comes first, so that pressing Enter never plays something else."""
    saved, typed = await context.find_game(), context.text
    if saved is None or saved.is_over:
        return []
    view = saved.view()
    offered = [
        (action_label(view, move), f"{move.source + 1} {move.target + 1} x{move.count}")
        for move in offered_moves(view, MOST, advising=context.contest is None)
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
