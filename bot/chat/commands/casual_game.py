"""Beginning and ending a game: /new, /restart, /resign and /resume."""

import contextlib

from bot.chat.boards import board_reply
from bot.chat.context import Context
from bot.chat.entering import left_the_lobby, resignation_question
from bot.chat.replies import Reply
from bot.chat.starting import YES, read_new_game, start_or_ask
from bot.play import Leave, Permit, Resign, Restart, Resume
from bot.play.refusals import RefusedError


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
    """Typed while waiting for a race, it means that race, not the casual game."""
    if context.player.lobby and not context.request.tap:
        with contextlib.suppress(RefusedError):
            await context.act(Leave(context.origin))
            return left_the_lobby()
    game = await context.look(Permit.MOVE)
    is_confirmed = context.text.casefold().rstrip(".") == YES
    context.note_ignored("" if is_confirmed else context.text)
    if game.contest and not is_confirmed:
        return resignation_question(context, game)
    return board_reply(context, (await context.act(Resign())).game)


async def resume(context: Context) -> Reply:
    return board_reply(context, (await context.act(Resume())).game)
