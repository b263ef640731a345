"""/tournament and its subcommands."""

from bot.chat.buttons import Button, Style
from bot.chat.command import Command, Option, choices, help_line
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.replies import Reply
from bot.core.values import Kind
from bot.features.tournaments.chat.commands import (
    START_OPTIONS,
    cancel,
    end,
    extend,
    go,
    rematch,
    repeat_command,
    restrict,
    start,
    suggest_lengths,
)
from bot.features.tournaments.chat.moderation import disqualify, link, reinstate, unlink
from bot.features.tournaments.chat.planner import plan
from bot.features.tournaments.chat.posts import (
    KnockoutMessages,
    RaceMessages,
    TournamentMessages,
    send_race_board,
)
from bot.features.tournaments.records import SendRaceBoard
from bot.wording.languages import N_, _
from bot.wording.quoting import plain

_PLAYER = Option("player", N_("Their name in the standings"))
_CODE = Option("code", N_("The code from the other group; leave it out to get one"))
_LONGER = Option("length", N_("How much, like 30m, 2h or 1d"), suggest=suggest_lengths)
_SWITCH = Option("switch", N_("On or off"), choices=choices("on", "off"))
_SUBCOMMANDS = (
    Command("start", N_("Start a tournament"), start, "spider 2 30m", START_OPTIONS),
    Command("plan", N_("Set one up with buttons"), plan, takes_names=True),
    Command("extend", N_("Give it more time"), extend, "1h", (_LONGER,)),
    Command("repeat", N_("Have it come back every week"), repeat_command, "on", (_SWITCH,)),
    Command("go", N_("Start the race now"), go, takes_names=True),
    Command("end", N_("End it now, with a result"), end, takes_words=False),
    Command("cancel", N_("End it now, with no result"), cancel, takes_words=False),
    Command("rematch", N_("Start another like the last"), rematch, takes_names=True),
    Command("disqualify", N_("Disqualify a player"), disqualify, "", (_PLAYER,), takes_names=True),
    Command(
        "reinstate", N_("Take a disqualification back"), reinstate, "", (_PLAYER,), takes_names=True
    ),
    Command(
        "link",
        N_("Admins: share tournaments with another group"),
        link,
        "",
        (_CODE,),
        takes_names=True,
    ),
    Command("unlink", N_("Admins: stop sharing tournaments"), unlink, takes_words=False),
    Command("restrict", N_("Admins: let only admins start one"), restrict, "on", (_SWITCH,)),
)


async def _help(context: Context) -> Reply:
    """The answer to /tournament with no subcommand that it knows."""
    lines = [help_line("/tournament ", command) for command in _SUBCOMMANDS]
    if context.text:
        lines.insert(
            0, _("I don't know “{word}”. Try one of these:").format(word=plain(context.text))
        )
    planner = Button(_("Set one up with buttons"), "tournament", "plan", style=Style.PRIMARY)
    return Reply("\n".join(lines), buttons=((planner,),))


CHAT = ChatFeature(
    commands=(
        Command(
            "tournament",
            N_("Run a group tournament"),
            _help,
            "start",
            place=210,
            anonymous=True,
            subcommands=_SUBCOMMANDS,
        ),
    ),
    jobs={SendRaceBoard: send_race_board},
    contest_messages={
        Kind.TOURNAMENT: TournamentMessages,
        Kind.RACE: RaceMessages,
        Kind.KNOCKOUT: KnockoutMessages,
    },
)
