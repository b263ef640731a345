"""/play: opening a game on the browser table."""

from bot.chat.buttons import Button, Style
from bot.chat.context import Context
from bot.chat.launchers import TableLauncher, TableTarget, secret_link
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Invitation, Reply
from bot.play import Entered, IssuePass, Join
from bot.wording.languages import _


async def play(context: Context) -> Reply:
    start = TableTarget.from_text(context.text)
    context.note_ignored("" if start.text else context.text)
    return await invite(context, start)


async def invite(context: Context, start: TableTarget) -> Reply:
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
    """The game is made the active one, because an Activity is launched with no link."""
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
