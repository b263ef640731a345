"""Getting into a contest's game and out again: /join and /games."""

import math

from bot.chat.boards import board_reply
from bot.chat.buttons import MAX_ROWS, rows
from bot.chat.context import Context
from bot.chat.entering import left_the_lobby, resignation_question, show_entry
from bot.chat.replies import Reply
from bot.play import Join, Leave, Permit, Reason
from bot.play.refusals import RefusedError
from bot.players.games import Side
from bot.wording import contests
from bot.wording.languages import _
from bot.wording.names import game_title, moves_name


async def join(context: Context) -> Reply:
    return await show_entry(context, await context.act(Join(context.origin, context.text)))


async def leave(context: Context) -> Reply:
    try:
        await context.act(Leave(context.origin))
    except RefusedError as refused:
        contest_id = refused.refusal.contest_id
        if contest_id not in context.player.contests:
            raise
        await context.activate(contest_id)
        return resignation_question(context, await context.look(Permit.MOVE))
    return left_the_lobby()


async def games(context: Context) -> Reply:
    player = context.player
    ids = [game_id for game_id in (player.casual, *player.other_games) if game_id]
    if not ids:
        raise RefusedError(Reason.NO_GAME)
    if context.text in ids:
        return await _switch(context, context.text)
    if context.text.isdecimal() and 0 < int(context.text) <= len(ids):
        return await _switch(context, ids[int(context.text) - 1])

    context.note_ignored(context.text)
    lines = [_("Your games; /games 1 switches to the first:")]
    buttons = []
    for game in await context.seat.look_at_all():
        names = {None: _("Casual"), Side.PUZZLE: _("Puzzle"), Side.POSITION: _("Position")}
        kind = contests.kind(game.contest) if game.contest else names[game.side]
        label = f"{ids.index(game.id) + 1}) {kind}"
        title = game_title(game.view.variant, game.view.suits)
        state = _("finished") if game.is_over else moves_name(game.view.moves)
        mark = " ◀" if game.id == player.active_game else ""
        lines.append(f"{label} · {title} · {state}{mark}")
        buttons.append(context.button(label, "games", game.id))
    width = max(2, math.ceil(len(buttons) / MAX_ROWS))
    return Reply("\n".join(lines), buttons=rows(buttons, width))


async def _switch(context: Context, game_id: str) -> Reply:
    await context.activate(game_id)
    return board_reply(context, await context.look())
