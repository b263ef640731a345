"""/tournament, and its subcommands that start, extend and stop one."""

from bot.chat.buttons import Button, Style
from bot.chat.choosing import Chosen, id_in
from bot.chat.command import Command, Option, Suggestions, choices, help_line
from bot.chat.context import Context
from bot.chat.entering import show_entry, show_lobby
from bot.chat.feature import ChatFeature
from bot.chat.game_words import GAME_OPTIONS, Choice, read_choice, unknown_word
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Reply
from bot.core.groups import require_group
from bot.core.outcomes import Entered
from bot.core.values import Kind, Order, Terms
from bot.features.tournaments.actions import racing, running, starting
from bot.features.tournaments.actions.running import MovePosts
from bot.features.tournaments.chat import planner, posts, racers, times
from bot.features.tournaments.chat.moderation import disqualify, link, reinstate, unlink
from bot.features.tournaments.chat.times import Timing, read_length, read_timing
from bot.features.tournaments.records import PingRacers, SendRaceBoard
from bot.wording.languages import N_, _
from bot.wording.quoting import plain
from bot.wording.times import clock_for
from engine.scoring import Scoring
from engine.variants import SPIDER


async def _suggest_lengths(context: Context) -> Suggestions:
    typed = context.text
    if typed.isdecimal():
        lengths = [typed + unit for unit in "mhd"]
    else:
        lengths = [typed] if typed else ["15m", "30m", "1h", "24h", "3d", "7d"]
    return [(length, length) for length in lengths]


_EXAMPLE = "/tournament start spider 2 30m"
_MODES = ("race", "knockout")
_HOUR = 3600


async def _start(context: Context) -> Reply:
    group = await require_group(context.tx, context.origin)
    timing = Timing(None, "", None, "")

    def take_timing(words: str) -> str:
        nonlocal timing
        timing = read_timing(words, group, context.now)
        return " ".join(timing.rest.split()).replace("hints on", "hints")

    choice = read_choice(context.text, _EXAMPLE, take_timing)
    action = starting.StartTournament(
        context.origin,
        _terms(choice, timing.length),
        choice.seed,
        timing.starts_at,
        is_weekly="weekly" in choice.rest,
        local_start=timing.local_start,
    )
    return await context.act_slowly(action, show_lobby)


async def _extend(context: Context) -> Reply:
    group = await require_group(context.tx, context.origin)
    words = context.text.casefold().strip("+. ").removeprefix("by ")
    seconds = read_length(words or "1h", "/tournament extend 1h")
    extended = await context.act(running.ExtendTournament(context.origin, seconds))
    ends = clock_for(context.chat.platform, group.zone)(extended.contest.ends)
    return Reply(_("Ends {time}.").format(time=ends))


async def _repeat(context: Context) -> Reply:
    word = context.text
    await context.act(running.RepeatWeekly(context.origin, is_on=word != "off"))
    return Reply(_("No tournament repeats here.") if word == "off" else _("It repeats every week."))


async def _rematch(context: Context) -> Reply:
    rematch = starting.Rematch(context.origin, id_in(context.text, "/tournament rematch"))
    return await context.act_slowly(rematch, show_lobby)


async def _go(context: Context) -> Reply:
    await context.act(running.StartRace(context.origin, id_in(context.text, "/tournament go")))
    return Reply(notice=_("The race is on!"))


async def _ready(context: Context) -> Reply:
    ready = racing.GetReady(context.origin, id_in(context.text, "/tournament ready"))
    outcome = await context.act(ready)
    if isinstance(outcome, Entered):
        return await show_entry(context, outcome)
    return Reply(notice=_("You are ready. The race starts once everyone is."))


async def _end(context: Context) -> Reply:
    await context.act(running.EndTournament(context.origin))
    return Reply(notice=_("Time is up; counting the results."))


async def _cancel(context: Context) -> Reply:
    await context.act(running.CancelTournament(context.origin))
    return Reply(_("The tournament is cancelled, and counts for nothing."))


async def _here(context: Context) -> Reply:
    context.home = None
    await context.act(MovePosts(context.origin))
    return Reply(_("From now on, I post here."))


async def _restrict(context: Context) -> Reply:
    admins_only = context.text != "off"
    await context.act(starting.RestrictStarts(context.origin, admins_only))
    if admins_only:
        return Reply(_("Only admins can start a tournament here."))
    return Reply(_("Any member can start a tournament here."))


def _terms(choice: Choice, length: float | None) -> Terms:
    chosen = Chosen(_EXAMPLE)
    for word in choice.rest:
        if word in list(Order):
            chosen.choose("order", Order(word), word)
        elif word in _MODES:
            chosen.choose("mode", word, word)
        elif word[0].isdecimal():
            complaint = _("“{word}” is not 1, 2 or 4 suits, nor a length; try {example}.")
            raise DeclinedError(complaint.format(word=plain(word), example=_EXAMPLE))
        elif word in ("at", "on", "to", "for", "from", "in", "until"):
            complaint = _("I found no time or length after “{word}”; try {example}.")
            raise DeclinedError(complaint.format(word=word, example=times.EXAMPLE))
        elif word not in ("hints", "weekly"):
            raise unknown_word(word, choice, _EXAMPLE)
    is_race = chosen.get("mode") == "race"
    return Terms(
        (choice.variant or SPIDER).key,
        choice.suits or 1,
        choice.scoring or Scoring.STANDARD,
        length or (_HOUR if is_race else 24 * _HOUR),
        order=chosen.get("order", Order.TIME if is_race else Order.MOVES),
        hints="hints" in choice.rest,
        race=is_race,
        knockout=chosen.get("mode") == "knockout",
    )


_START_OPTIONS = (
    *GAME_OPTIONS,
    Option(
        "length",
        N_("How long it runs, like 30m, 2h or 3d"),
        suggest=_suggest_lengths,
        template="for {}",
    ),
    Option("mode", N_("A race starts everyone together"), choices=choices(*_MODES)),
    Option("hints", N_("Allow hints, and show them in the table"), choices=(("on", "hints"),)),
    Option("order", N_("What ranks the winners"), choices=choices(*map(str, Order))),
    Option("at", N_("When it starts, like 20:00 or Saturday 12:00"), template="at {}"),
    Option("repeat", N_("Have it come back every week"), choices=choices("weekly")),
)
_PLAYER = Option("player", N_("Their name in the standings"))
_CODE = Option("code", N_("The code from the other group; leave it out to get one"))
_LONGER = Option("length", N_("How much, like 30m, 2h or 1d"), suggest=_suggest_lengths)
_SWITCH = Option("switch", N_("On or off"), choices=choices("on", "off"))
_SUBCOMMANDS = (
    Command("start", N_("Start a tournament"), _start, "spider 2 30m", _START_OPTIONS),
    Command("plan", N_("Set one up with buttons"), planner.plan, takes_names=True),
    Command("extend", N_("Give it more time"), _extend, "1h", (_LONGER,)),
    Command(
        "repeat",
        N_("Have it come back every week"),
        _repeat,
        "on",
        (_SWITCH,),
        words=("on", "off", "weekly"),
    ),
    Command("ready", N_("Say that you are ready to race"), _ready, takes_names=True),
    Command("go", N_("Start the race now"), _go, takes_names=True),
    Command("end", N_("End it now, with a result"), _end, words=()),
    Command("cancel", N_("End it now, with no result"), _cancel, words=()),
    Command("rematch", N_("Start another like the last"), _rematch, takes_names=True),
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
    Command("unlink", N_("Admins: stop sharing tournaments"), unlink, words=()),
    Command(
        "restrict",
        N_("Admins: let only admins start one"),
        _restrict,
        "on",
        (_SWITCH,),
        words=("on", "off"),
    ),
    Command("here", N_("Admins: move my posts to this channel"), _here, words=()),
)


async def _help(context: Context) -> Reply:
    """List the subcommands, in answer to /tournament with none or with an unknown one."""
    lines = [help_line("/tournament ", command) for command in _SUBCOMMANDS]
    if context.text:
        complaint = _("I don't know “{word}”. Try one of these:")
        lines.insert(0, complaint.format(word=plain(context.text)))
    plan = Button(_("Set one up with buttons"), "tournament", "plan", style=Style.PRIMARY)
    return Reply("\n".join(lines), buttons=((plan,),), is_personal=True)


_COMMAND = Command(
    "tournament",
    N_("Run a group tournament"),
    _help,
    "start",
    place=210,
    is_main=True,
    anonymous=True,
    subcommands=_SUBCOMMANDS,
)
CHAT = ChatFeature(
    commands=(_COMMAND,),
    jobs={SendRaceBoard: racers.send_race_board, PingRacers: racers.ping_racers},
    contest_messages={
        Kind.TOURNAMENT: posts.TournamentMessages,
        Kind.RACE: posts.RaceMessages,
        Kind.KNOCKOUT: posts.KnockoutMessages,
    },
)
