"""/hint: advice from the visible cards alone."""

from bot.chat.context import Context
from bot.chat.playing import ask_for_hint, play_and_show
from bot.chat.replies import Reply
from bot.play import FollowPlan, Reason
from bot.play.refusals import RefusedError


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
