"""/finish: playing out a game that has no hidden card left."""

from dataclasses import replace
from functools import partial

from bot.commands.boards import show
from bot.commands.context import Context, DeclinedError
from bot.i18n import _, ngettext
from bot.messages import Reply
from bot.players import SavedGame
from bot.wording.refusals import explain
from bot.workers import tasks
from engine.errors import RefusalError
from engine.lines import Solution, Verdict


async def finish(context: Context) -> Reply:
    saved = await context.live_game()
    context.require_hints()
    if not saved.view().is_open:
        raise DeclinedError(_("/finish works once every card is dealt and face up."))
    return context.search(partial(tasks.solve, saved.game.position, 3, 256), _play_out, saved)


def offer_finish(context: Context, saved: SavedGame) -> None:
    """Look for a win after the move has been shown, and then add the button."""
    if not saved.view().is_open:
        saved.finishable = False
    elif context.allows_hints and not saved.finishable and not saved.is_over:
        context.search(partial(tasks.solve, saved.game.position, 0.25), _offer, saved, quiet=True)


async def _offer(context: Context, found: Solution) -> Reply:
    saved = await context.game()
    if not found.line or saved.is_over:
        return Reply()
    saved.finishable = True
    await context.save(saved)
    news = _("Every card is showing and it can be won. /finish plays it out.")
    return replace(show(context, saved, news), amends=True)


async def _play_out(context: Context, found: Solution) -> Reply:
    saved = await context.live_game()
    game, saved.finishable = saved.game.hinted(), False
    try:
        for action in found.line:
            game = game.play(action)
    except RefusalError as error:
        raise DeclinedError(explain(error, None)) from None
    saved.update(game, context.now)
    await context.save(saved)
    if found.line:
        count = len(found.line)
        news = ngettext("Finished in {count} move.", "Finished in {count} moves.", count)
        return show(context, saved, news.format(count=count))
    if found.verdict is Verdict.LOST:
        return show(context, saved, _("This can no longer be won: I tried every move."))
    return show(context, saved, _("I found no win in the time I have, but there may be one."))
