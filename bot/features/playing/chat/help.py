"""Help from the visible cards: /hint and /finish."""

from bot.chat.boards import board_reply
from bot.chat.context import Context
from bot.chat.playing import ask_for_hint, play_and_show
from bot.chat.replies import Reply
from bot.core.actions import Finish, FollowPlan
from bot.core.outcomes import Finished
from bot.core.refusals import Reason, RefusedError
from bot.wording.languages import ngettext
from bot.wording.names import verdict_text


async def hint(context: Context) -> Reply:
    """``/hint play`` plays the whole of the plan that the last hint began."""
    if context.text.casefold() == "play":
        try:
            return await play_and_show(context, FollowPlan())
        except RefusedError as refused:
            if refused.refusal.reason is not Reason.NO_LINE:
                raise
    else:
        context.note_ignored(context.text)
    return await ask_for_hint(context)


async def finish(context: Context) -> Reply:
    return await context.act_slowly(Finish(), _show_finish)


async def _show_finish(context: Context, finished: Finished) -> Reply:
    count = len(finished.steps)
    if not count:
        return board_reply(context, finished.game, verdict_text(finished.verdict))
    news = ngettext("Finished in {count} move.", "Finished in {count} moves.", count)
    return board_reply(context, finished.game, news.format(count=count))
