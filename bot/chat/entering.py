"""The answers to entering a contest and to opening one. Several commands share this."""

from dataclasses import replace
from functools import partial

from bot.chat.boards import board_reply
from bot.chat.buttons import Style
from bot.chat.command import YES
from bot.chat.contest_messages import ContestMessages, messages_about
from bot.chat.context import Context
from bot.chat.replies import Placement, Reply, Tracked
from bot.chat.viewer import Viewer
from bot.core.groups import group_here
from bot.core.outcomes import Entered, InLobby, Organised
from bot.core.refusals import Reason, RefusedError
from bot.core.snapshots import Snapshot
from bot.wording.contests import alias_text, lobby_text, yesterday_text
from bot.wording.languages import _


async def show_entry(context: Context, outcome: Entered | InLobby) -> Reply:
    if isinstance(outcome, InLobby):
        return _in_the_lobby(context, outcome)
    await context.activate(outcome.game.id)
    return entry_reply(context, outcome)


def entry_reply(viewer: Viewer, entered: Entered) -> Reply:
    """Show a contest's board. The first one comes with the rules."""
    if not entered.is_new:
        return board_reply(viewer, entered.game)
    news = _("One attempt. Undo stops at a turned card or a deal. /history switches games.")
    if entered.game.contest and (alias := alias_line(viewer, entered.game.contest.is_worldwide)):
        news = f"{news}\n{alias}"
    if entered.yesterday:
        news = f"{yesterday_text(entered.yesterday)}\n{news}"
    return replace(board_reply(viewer, entered.game, news), placement=Placement.NEW)


def alias_line(viewer: Viewer, is_worldwide: bool) -> str:
    """Tell a player who is under an alias in this table which row is theirs."""
    if not is_worldwide or viewer.player.shows_name or viewer.chat.is_group:
        return ""
    return f"{alias_text(viewer.user.key)} " + _("/settings name on shows your name there.")


def _in_the_lobby(viewer: Viewer, lobby: InLobby) -> Reply:
    if not lobby.starts_together:
        for subscriber in viewer.services.features.on_lobby:
            if reply := subscriber(viewer):
                return reply
    return Reply(notice=lobby_text(lobby), private=True)


async def show_lobby(context: Context, organised: Organised) -> Reply:
    """Answer with the standings, as the message that the contest's later news will edit."""
    messages = await _messages_here(context, organised)
    reply = await messages.standings()
    return replace(reply, role=Tracked(partial(messages.note_message, reply)))


async def show_standings(context: Context, organised: Organised) -> Reply:
    return await (await _messages_here(context, organised)).standings()


async def _messages_here(context: Context, organised: Organised) -> ContestMessages:
    group = await group_here(context.services.core, context.chat)
    messages = await messages_about(context.services, organised.contest.id, group)
    if messages is None:
        raise RefusedError(Reason.NO_TOURNAMENT)
    return messages


def left_the_lobby() -> Reply:
    text = _("You have left the race. You can join again until it starts.")
    return Reply(notice=text, private=True)


def resignation_question(context: Context, game: Snapshot) -> Reply:
    answers = (
        context.game_button(game, _("Resign"), "resign", YES, Style.DANGER),
        context.button(_("Keep playing"), "board"),
    )
    question = _("This ends your one attempt, and it ranks as it stands.")
    return Reply(context.question(question, "/resign yes"), buttons=(answers,))
