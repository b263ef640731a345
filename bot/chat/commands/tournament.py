"""Starting and stopping a group's tournament."""

import re

from bot.chat.command import Option
from bot.chat.commands import suggestions
from bot.chat.context import Context
from bot.chat.entering import show_lobby
from bot.chat.game_words import GAME_OPTIONS, Choice, read_choice, unknown_word
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Reply
from bot.play import (
    CancelTournament,
    EndTournament,
    Order,
    Rematch,
    RestrictStarts,
    StartRace,
    StartTournament,
    Terms,
)
from bot.play.access import require_admin, require_group
from bot.play.tournaments import LONGEST_SECONDS, SHORTEST_SECONDS
from bot.wording.languages import N_, _
from bot.wording.quoting import plain
from engine.scoring import Scoring
from engine.variants import SPIDER

START_OPTIONS = (
    *GAME_OPTIONS,
    Option("length", N_("How long it runs, like 30m, 2h or 3d"), suggest=suggestions.lengths),
    Option("mode", N_("A race starts everyone together"), choices=(("race", "race"),)),
    Option("hints", N_("Allow hints, and show them in the table"), choices=(("on", "hints"),)),
    Option("order", N_("What ranks the winners"), choices=tuple((o.value, o.value) for o in Order)),
)

_EXAMPLE = "/tournament start spider 2 30m"
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}
_LENGTH = re.compile(
    r"(?<!\S)((?:\d+(?:\.\d+)?\s*"
    r"(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?))+)(?=$|[\s,.])",
    re.IGNORECASE,
)


async def start(context: Context) -> Reply:
    await require_group(context.seat, context.origin)
    choice = read_choice(context.text, _EXAMPLE, keep=_LENGTH)
    action = StartTournament(context.origin, _terms(choice), choice.seed)
    return await context.act_slowly(action, show_lobby)


async def rematch(context: Context) -> Reply:
    return await context.act_slowly(Rematch(context.origin, context.text), show_lobby)


async def go(context: Context) -> Reply:
    await context.act(StartRace(context.origin, context.text))
    return Reply(notice=_("The race is on!"))


async def end(context: Context) -> Reply:
    await context.act(EndTournament(context.origin))
    return Reply(notice=_("Time is up; counting the results."))


async def cancel(context: Context) -> Reply:
    if not (await context.act(CancelTournament(context.origin))).is_void:
        return Reply(_("Others have played, so it ends with a result. Only an admin can void it."))
    return Reply(_("The tournament is cancelled, and counts for nothing."))


async def restrict(context: Context) -> Reply:
    origin = await require_admin(context.seat, context.origin)
    word = context.text.casefold() or "on"
    if word not in ("on", "off"):
        raise DeclinedError(_("Say /tournament restrict on, or /tournament restrict off."))
    await context.act(RestrictStarts(origin, admins_only=word == "on"))
    if word == "on":
        return Reply(_("Only admins can start a tournament here."))
    return Reply(_("Any member can start a tournament here."))


def _terms(choice: Choice) -> Terms:
    terms = Terms(
        variant=(choice.variant or SPIDER).key,
        suits=choice.suits or 1,
        scoring=choice.scoring or Scoring.STANDARD,
        length=0,
    )
    for word in choice.rest:
        if _LENGTH.fullmatch(word):
            terms.length += _seconds(word)
        elif word in list(Order):
            terms.order = Order(word)
        elif word == "race":
            terms.race = True
        elif word == "hints":
            terms.hints = True
        elif word[0].isdecimal():
            complaint = _("“{word}” is not 1, 2 or 4 suits, nor a length; try {example}.")
            raise DeclinedError(complaint.format(word=plain(word), example=_EXAMPLE))
        else:
            raise unknown_word(word, choice, _EXAMPLE)
    terms.length = terms.length or _UNITS["h" if terms.race else "d"]
    return terms


def _seconds(word: str) -> float:
    parts = re.findall(r"([\d.]+)\s*([a-z])[a-z]*", word)
    seconds = sum(float(number) * _UNITS[unit] for number, unit in parts)
    if not SHORTEST_SECONDS <= seconds <= LONGEST_SECONDS:
        complaint = _("A tournament lasts up to 14 days, not “{word}”; try {example}.")
        raise DeclinedError(complaint.format(word=plain(word), example=_EXAMPLE))
    return seconds
