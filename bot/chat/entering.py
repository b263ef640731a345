"""The answers to entering a contest and to opening one. Several commands share this."""

from bot.chat import posts
from bot.chat.boards import entry_reply
from bot.chat.buttons import Style
from bot.chat.context import Context
from bot.chat.replies import Reply
from bot.chat.standings import standings
from bot.chat.starting import YES
from bot.contests.contest import Contest, Kind, load_contest
from bot.contests.groups import Group, group_of
from bot.play import Entered, InLobby, Organised, Reason, Snapshot
from bot.play.refusals import RefusedError
from bot.wording.languages import _


async def show_entry(context: Context, outcome: Entered | InLobby) -> Reply:
    if isinstance(outcome, InLobby):
        return _in_the_lobby(context, outcome)
    await context.activate(outcome.game.id)
    return entry_reply(context, outcome)


def _in_the_lobby(context: Context, lobby: InLobby) -> Reply:
    if lobby.contest.kind is Kind.RACE:
        return Reply(notice=_("You are in. Your board comes when the race starts."), private=True)
    if context.player.reminders:
        return Reply(notice=_("You are in. I will remind you when it starts."), private=True)
    remind = context.button(_("Remind me"), "remind", "on")
    return Reply(
        _("You are in. Tap its button again once it has started."),
        buttons=((remind,),),
        private=True,
    )


async def show_lobby(context: Context, organised: Organised) -> Reply:
    """The standings, as the message that the contest's later news will edit."""
    return await posts.lobby(context.services, *await _contest_and_group(context, organised))


async def show_standings(context: Context, organised: Organised) -> Reply:
    return await standings(context.services, *await _contest_and_group(context, organised))


async def _contest_and_group(context: Context, organised: Organised) -> tuple[Contest, Group]:
    store = context.services.store
    contest = await load_contest(store, organised.contest.id)
    if contest is None:
        raise RefusedError(Reason.NO_TOURNAMENT)
    return contest, await group_of(store, context.chat)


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
