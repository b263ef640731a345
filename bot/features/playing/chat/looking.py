"""Looking at the active game: /board and /score, and /play, which opens the browser table."""

from bot.chat.boards import board_reply
from bot.chat.buttons import Button, Style
from bot.chat.context import Context
from bot.chat.launchers import TableLauncher, secret_link
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Invitation, Reply
from bot.core.actions import IssuePass, Join
from bot.core.links import TableTarget
from bot.core.outcomes import Entered
from bot.wording.languages import _
from bot.wording.moves import column_text
from bot.wording.names import game_title, seed_text
from bot.wording.quoting import plain
from bot.wording.refusals import cause
from bot.wording.scores import itemised
from engine.errors import NoSuchColumnError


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


async def play_command(context: Context) -> Reply:
    start = TableTarget.from_text(context.text)
    context.note_ignored("" if start.text else context.text)
    return await invite_to_table(context, start)


async def invite_to_table(context: Context, start: TableTarget) -> Reply:
    launcher = context.services.launchers.get(context.chat.platform)
    if launcher is None:
        raise DeclinedError(
            _("There is no browser table here. My host can run spider-bot web, or publish one.")
        )
    if launcher.link_seconds:
        return await _private_link(context, launcher, start)
    button = launcher.button(context.chat, start)
    return Reply(_("Drag the cards on the table."), buttons=((button,),) if button else ())


async def _private_link(context: Context, launcher: TableLauncher, start: TableTarget) -> Reply:
    """Answer with a secret link. The game is made active too, since an Activity has no link."""
    if start.contest_id:
        # Only here can the platform show that they are a member of the group.
        outcome = await context.act(Join(context.origin, start.contest_id))
        if isinstance(outcome, Entered):
            await context.activate(outcome.game.id)
    elif start.game_id:
        await context.activate(start.game_id)
    issued = await context.act(IssuePass(launcher.link_seconds))
    url = secret_link(context.services.table_url, issued.token, start)
    return Reply(
        _("Drag the cards on the table. This link is yours alone, so do not pass it on."),
        buttons=((Button(_("Play"), "play", style=Style.PRIMARY, url=url),),),
        private=True,
        role=Invitation(),
    )
