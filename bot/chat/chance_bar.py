"""The chance to win, under a board: with each hint, and always for those who have turned it on."""

from dataclasses import replace

from bot.chat.context import Context
from bot.chat.replies import Reply
from bot.core.hints import chance_to_win
from bot.wording.plans import bar, chance_text


async def with_chance(context: Context, reply: Reply) -> Reply:
    live, chance = reply.live_game, context.chance
    if live is None or live.is_over:
        return reply
    if chance is None and context.player.shows_chance:
        game = await context.tx.look(context.player.game_on_board(live.name))
        chance = await chance_to_win(context.services.core, game) if game else None
    if chance is None:
        return reply
    drawn = "" if context.player.text_board else f"{bar(chance)} "
    return replace(reply, text=f"{reply.text}\n{drawn}{chance_text(chance)}")
