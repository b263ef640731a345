"""Beginning and ending a game: /new, /restart and /resign."""

from bot.chat.boards import board_reply
from bot.chat.buttons import Style
from bot.chat.context import Context
from bot.chat.replies import Reply
from bot.chat.starting import YES, read_new_game, start_or_ask
from bot.play import Permit, Resign, Restart
from bot.wording.languages import _


async def new(context: Context) -> Reply:
    text = context.text
    asked = context.player.asked
    if context.request.tap and text == YES and asked is None:
        text = ""  # The question has lapsed, so ask it again.
    elif text.casefold().rstrip(".") == YES:
        text = f"{asked or ''} {YES}"
    action, with_chooser = read_new_game(text)
    return await start_or_ask(context, action, with_chooser=with_chooser)


async def restart(context: Context) -> Reply:
    return await start_or_ask(context, Restart())


async def resign(context: Context) -> Reply:
    game = await context.look(Permit.MOVE)
    if game.contest and context.text.casefold() != YES:
        answers = (
            context.game_button(game, _("Resign"), "resign", YES, Style.DANGER),
            context.button(_("Keep playing"), "board"),
        )
        question = _("This ends your one attempt, and it ranks as it stands. /resign yes confirms.")
        return Reply(question, buttons=(answers,))
    return board_reply(context, (await context.act(Resign())).game)
