"""/finish: playing out a game that has no hidden card left."""

from bot.chat.boards import board_reply
from bot.chat.context import Context
from bot.chat.replies import Reply
from bot.play import Finish, Finished
from bot.wording.languages import ngettext
from bot.wording.names import verdict_text


async def finish(context: Context) -> Reply:
    return await context.act_slowly(Finish(), _show_finish)


async def _show_finish(context: Context, finished: Finished) -> Reply:
    count = len(finished.steps)
    if not count:
        return board_reply(context, finished.game, verdict_text(finished.verdict))
    news = ngettext("Finished in {count} move.", "Finished in {count} moves.", count)
    return board_reply(context, finished.game, news.format(count=count))
