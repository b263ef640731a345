"""Showing a hint, which comes from the visible cards alone."""

import asyncio
from functools import partial

from bot.commands.boards import show
from bot.commands.context import Context
from bot.i18n import _
from bot.messages import Reply
from bot.players import SavedGame
from bot.wording.names import action_command, action_label, reason_text
from bot.workers import tasks
from bot.workers.pool import Urgency, WorkError, Workers
from engine.advice import no_moves_left
from engine.hints import make_plan, reason_for
from engine.lines import Line, until_news
from engine.moves import Move
from engine.view import View


async def show_hint(context: Context, saved: SavedGame, news: str) -> Reply:
    """Hints keep to a plan until it ends or the player leaves it, which is why they never loop."""
    if saved.plan:
        return await _advise(news, context, saved.planned())
    await context.save(saved)
    work = partial(_plan, context.services.workers, saved.game.position.view())
    return context.later(work, partial(_advise, news), about=saved, quiet=True)


async def _plan(workers: Workers, view: View) -> Line:
    try:
        return await workers.run(partial(tasks.hint, view), Urgency.QUICK)
    except WorkError:
        return await asyncio.to_thread(make_plan, view)


async def _advise(news: str, context: Context, found: Line) -> Reply:
    saved = await context.live_game()
    view, plan = saved.view(), until_news(saved.game.position, found)
    saved.set_plan(plan)
    saved.update(saved.game.hinted(), context.now)
    await context.save(saved)
    if not plan:
        # When there are no moves left at all, the board itself says so.
        advice = "" if no_moves_left(view) else _("I see nothing useful left. Try /undo.")
        return show(context, saved, f"{news} {advice}".strip())
    text = (
        _("Hint: {move}, because {reason} ({command}).")
        if isinstance(plan[0], Move)
        else _("Hint: {command}, because {reason}.")
    )
    advice = text.format(
        move=action_label(view, plan[0]),
        reason=reason_text(reason_for(view, plan)),
        command=action_command(view, plan[0]),
    )
    label = _("Play the plan ({count})").format(count=len(plan))
    whole = context.button(label, "hint", "play", saved.stamp) if len(plan) > 1 else None
    return show(context, saved, f"{news} {advice}".strip(), hint=plan[0], offer=whole)
