"""Looking at the active game: /board, /score and /export."""

from bot.chat.boards import board_reply
from bot.chat.context import Context
from bot.chat.refusals import DeclinedError
from bot.chat.replies import File, Reply
from bot.play import Export
from bot.wording.languages import _
from bot.wording.moves import column_text
from bot.wording.names import game_title, seed_text
from bot.wording.quoting import plain
from bot.wording.refusals import cause
from bot.wording.scores import itemised
from engine.errors import NoSuchColumnError
from engine.tablefile import write_table


async def board(context: Context) -> Reply:
    game = await context.look()
    number = context.text.casefold().removeprefix("text").strip(". ")
    if number.isdecimal():
        column, columns = (int(number) or 10) - 1, game.view.variant.columns
        if column >= columns:
            raise DeclinedError(cause(NoSuchColumnError(column, columns)))
        return Reply(column_text(game.view, column))
    if context.text.casefold() not in ("", "text"):
        complaint = _("I don't know “{word}”; try /board, or /board text.")
        raise DeclinedError(complaint.format(word=plain(context.text)))
    return board_reply(context, game, as_text=bool(context.text))


async def score(context: Context) -> Reply:
    game = await context.look()
    title = game_title(game.view.variant, game.view.suits, game.scoring)
    lines = [title, itemised(game.score_items)]
    if game.seed:
        lines.append(_("This deal: {seed}").format(seed=seed_text(game.seed)))
    return Reply("\n".join(lines))


async def export(context: Context) -> Reply:
    game = (await context.act(Export())).whole_game
    file = File(f"{game.opening.variant.key}.json", write_table(game).encode() + b"\n")
    return Reply(_("Your game as a table file. It lists the hidden cards too."), file)
