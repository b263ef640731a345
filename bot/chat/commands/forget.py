"""/forget: erasing a player, after asking."""

from bot.chat.buttons import Style
from bot.chat.context import Context
from bot.chat.replies import Placement, Reply
from bot.chat.starting import YES
from bot.play import Forget
from bot.wording.languages import _


async def forget(context: Context) -> Reply:
    if context.text.casefold().rstrip(".") != YES:
        context.note_ignored(context.text)
        text = _("Erase your games, statistics, ratings and settings for good?")
        question = context.question(text, "/forget yes")
        erase = context.button(_("Erase everything"), "forget", YES, style=Style.DANGER)
        return Reply(question, buttons=((erase, context.button(_("Keep playing"), "board")),))
    await context.act(Forget())
    return Reply(
        _("Done: I have erased you. An attempt at a contest that is still open stays used."),
        placement=Placement.IN_PLACE,
    )
