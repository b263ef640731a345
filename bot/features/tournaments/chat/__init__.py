"""/tournament, and its subcommands that start, extend and stop one."""

import re

from bot.chat.buttons import Button, Style
from bot.chat.clock_words import TIME_OR_OFFSET, read_time, weekday_of
from bot.chat.command import Command, Option, Suggestions, choices, help_line
from bot.chat.context import Context
from bot.chat.entering import show_lobby
from bot.chat.feature import ChatFeature
from bot.chat.game_words import GAME_OPTIONS, Choice, read_choice, unknown_word
from bot.chat.refusals import DeclinedError, contradiction, unknown_words
from bot.chat.replies import Reply
from bot.core.groups import require_admin, require_group
from bot.core.values import LONGEST_CONTEST, Group, Kind, Order, Terms
from bot.features.tournaments.actions import running, starting
from bot.features.tournaments.chat import planner, posts
from bot.features.tournaments.chat.moderation import disqualify, link, reinstate, unlink
from bot.features.tournaments.records import SendRaceBoard
from bot.support.days import next_time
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
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}
_LENGTH = re.compile(
    r"""(?<!\S)
    (?: \d+ (?:\.\d+)? \s*  # One or more of a number and its unit, as in 1h30m.
        (?: s|secs?|seconds? | m|mins?|minutes? | h|hrs?|hours? | d|days? | w|weeks? )
    )+
    (?=$|[\s,.])
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LENGTH_OR_TIME = re.compile(f"(?x:{_LENGTH.pattern})|{TIME_OR_OFFSET.pattern}")


async def _start(context: Context) -> Reply:
    group = await require_group(context.tx, context.origin)
    choice = read_choice(context.text, _EXAMPLE, keep=_LENGTH_OR_TIME)
    is_weekly = "weekly" in choice.rest
    starts_at = _take_start_time(choice, group, context.now)
    terms = _terms(choice)
    action = starting.StartTournament(context.origin, terms, choice.seed, starts_at, is_weekly)
    return await context.act_slowly(action, show_lobby)


async def _extend(context: Context) -> Reply:
    group = await require_group(context.tx, context.origin)
    length = context.text.casefold().strip("+. ") or "1h"
    if not _LENGTH.fullmatch(length):
        raise unknown_words(length, "/tournament extend 1h")
    extended = await context.act(running.ExtendTournament(context.origin, _seconds(length)))
    ends = clock_for(context.chat.platform, group.zone)(extended.contest.ends)
    return Reply(_("Ends {time}.").format(time=ends))


async def _repeat(context: Context) -> Reply:
    word = context.text.casefold() or "on"
    if word not in ("on", "off", "weekly"):
        raise unknown_words(word, "/tournament repeat off")
    await context.act(running.RepeatWeekly(context.origin, is_on=word != "off"))
    return Reply(_("No tournament repeats here.") if word == "off" else _("It repeats every week."))


async def _rematch(context: Context) -> Reply:
    return await context.act_slowly(starting.Rematch(context.origin, context.text), show_lobby)


async def _go(context: Context) -> Reply:
    await context.act(running.StartRace(context.origin, context.text))
    return Reply(notice=_("The race is on!"))


async def _end(context: Context) -> Reply:
    await context.act(running.EndTournament(context.origin))
    return Reply(notice=_("Time is up; counting the results."))


async def _cancel(context: Context) -> Reply:
    if not (await context.act(running.CancelTournament(context.origin))).is_void:
        return Reply(_("Others have played, so it ends with a result. Only an admin can void it."))
    return Reply(_("The tournament is cancelled, and counts for nothing."))


async def _restrict(context: Context) -> Reply:
    origin = await require_admin(context.tx, context.origin)
    word = context.text.casefold() or "on"
    if word not in ("on", "off"):
        raise DeclinedError(_("Say /tournament restrict on, or /tournament restrict off."))
    await context.act(starting.RestrictStarts(origin, admins_only=word == "on"))
    if word == "on":
        return Reply(_("Only admins can start a tournament here."))
    return Reply(_("Any member can start a tournament here."))


def _take_start_time(choice: Choice, group: Group, now: float) -> float | None:
    """Read the start time, and take its words out of the choice: a time, and perhaps a day."""
    clock_time, days_ahead, rest = None, None, []
    local = group.local(now)
    for word in choice.rest:
        if found := read_time(word):
            clock_time = found
        elif (weekday := weekday_of(word)) is not None:
            days_ahead = (weekday - local.weekday()) % 7
        elif word == "tomorrow":
            days_ahead = 1
        elif word not in ("at", "on", "to", "today", "weekly"):
            rest.append(word)
    choice.rest = rest
    if days_ahead is None:
        return next_time(clock_time, local) if clock_time else None
    if clock_time is None:
        question = _("At what time? Try {example}.")
        raise DeclinedError(question.format(example="/tournament start saturday 12:00"))
    return planner.start_time(group, now, days_ahead, clock_time)


def _terms(choice: Choice) -> Terms:
    variant = choice.variant or SPIDER
    terms = Terms(variant.key, choice.suits or 1, choice.scoring or Scoring.STANDARD, length=0)
    for word in choice.rest:
        if _LENGTH.fullmatch(word):
            terms.length += _seconds(word)
        elif word in list(Order):
            terms.order = Order(word)
        elif word == "race":
            terms.race = True
        elif word == "knockout":
            terms.knockout = True
        elif word == "hints":
            terms.hints = True
        elif word[0].isdecimal():
            complaint = _("“{word}” is not 1, 2 or 4 suits, nor a length; try {example}.")
            raise DeclinedError(complaint.format(word=plain(word), example=_EXAMPLE))
        else:
            raise unknown_word(word, choice, _EXAMPLE)
    if terms.race and terms.knockout:
        raise contradiction("knockout", _EXAMPLE)
    terms.length = terms.length or _UNITS["h" if terms.race else "d"]
    return terms


def _seconds(word: str) -> float:
    parts = re.findall(r"([\d.]+)\s*([a-z])[a-z]*", word)
    seconds = sum(float(number) * _UNITS[unit] for number, unit in parts)
    if not starting.SHORTEST_SECONDS <= seconds <= LONGEST_CONTEST:
        complaint = _("A tournament lasts up to 14 days, not “{word}”; try {example}.")
        raise DeclinedError(complaint.format(word=plain(word), example=_EXAMPLE))
    return seconds


_START_OPTIONS = (
    *GAME_OPTIONS,
    Option("length", N_("How long it runs, like 30m, 2h or 3d"), suggest=_suggest_lengths),
    Option("mode", N_("A race starts everyone together"), choices=choices("race", "knockout")),
    Option("hints", N_("Allow hints, and show them in the table"), choices=(("on", "hints"),)),
    Option("order", N_("What ranks the winners"), choices=choices(*map(str, Order))),
    Option("at", N_("When it starts, like 20:00 or Saturday 12:00")),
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
    Command("repeat", N_("Have it come back every week"), _repeat, "on", (_SWITCH,)),
    Command("go", N_("Start the race now"), _go, takes_names=True),
    Command("end", N_("End it now, with a result"), _end, takes_words=False),
    Command("cancel", N_("End it now, with no result"), _cancel, takes_words=False),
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
    Command("unlink", N_("Admins: stop sharing tournaments"), unlink, takes_words=False),
    Command("restrict", N_("Admins: let only admins start one"), _restrict, "on", (_SWITCH,)),
)


async def _help(context: Context) -> Reply:
    """List the subcommands, in answer to /tournament with none or with an unknown one."""
    lines = [help_line("/tournament ", command) for command in _SUBCOMMANDS]
    if context.text:
        complaint = _("I don't know “{word}”. Try one of these:")
        lines.insert(0, complaint.format(word=plain(context.text)))
    plan = Button(_("Set one up with buttons"), "tournament", "plan", style=Style.PRIMARY)
    return Reply("\n".join(lines), buttons=((plan,),))


_COMMAND = Command(
    "tournament",
    N_("Run a group tournament"),
    _help,
    "start",
    place=210,
    anonymous=True,
    subcommands=_SUBCOMMANDS,
)
CHAT = ChatFeature(
    commands=(_COMMAND,),
    jobs={SendRaceBoard: posts.send_race_board},
    contest_messages={
        Kind.TOURNAMENT: posts.TournamentMessages,
        Kind.RACE: posts.RaceMessages,
        Kind.KNOCKOUT: posts.KnockoutMessages,
    },
)
