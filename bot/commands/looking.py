"""Looking at the present game: /board, /score and /export."""

from bot.commands.boards import show
from bot.commands.context import Context, DeclinedError
from bot.i18n import _
from bot.messages import File, Reply, plain
from bot.wording.names import game_title, seed_text
from bot.wording.scores import score_lines
from engine.tablefile import write_table


async def board(context: Context) -> Reply:
    saved = await context.game()
    if context.text.casefold() not in ("", "text"):
        complaint = _("I don't know “{word}”; try /board, or /board text.")
        raise DeclinedError(complaint.format(word=plain(context.text)))
    return show(context, saved, as_text=bool(context.text))


async def score(context: Context) -> Reply:
    saved = await context.game()
    game = saved.game
    lines = [game_title(game.opening.variant, game.opening.suits, game.scoring), score_lines(saved)]
    if game.seed and not context.is_secret:
        lines.append(_("This deal: {seed}").format(seed=seed_text(game.seed)))
    return Reply("\n".join(lines))


async def export(context: Context) -> Reply:
    game = (await context.game()).game
    context.keep_secret()
    file = File(f"{game.opening.variant.key}.json", write_table(game).encode() + b"\n")
    return Reply(_("Your game as a table file. It lists the hidden cards too."), file=file)
