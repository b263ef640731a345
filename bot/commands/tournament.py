"""Starting and stopping a group's tournament."""

import re
from functools import partial

from bot.commands import suggesting
from bot.commands.access import is_admin, require_admin, speak_my_language, this_group
from bot.commands.context import Context, DeclinedError, Option
from bot.commands.options import GAME_OPTIONS, read_choice, unknown_word
from bot.contests import closing, posts
from bot.contests.groups import Group, change_group
from bot.contests.opening import GroupBusyError, open_tournament
from bot.contests.records import Contest, Order, State, Terms, Venue, load_contest, short_id
from bot.i18n import N_, _
from bot.messages import Reply, plain
from bot.players import ENTERED
from engine.lines import Proof
from engine.scoring import Scoring
from engine.variants import VARIANTS

START_OPTIONS = (
    *GAME_OPTIONS,
    Option("length", N_("How long it runs, like 30m, 2h or 3d"), suggest=suggesting.lengths),
    Option("mode", N_("A race starts everyone together"), choices=(("race", "race"),)),
    Option("hints", N_("Allow hints, and show them in the table"), choices=(("on", "hints"),)),
    Option("order", N_("What ranks the winners"), choices=tuple((o.value, o.value) for o in Order)),
)

MAX_STARTS = 100
_EXAMPLE = "/tournament start spider 2 30m"
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}
_LENGTH = re.compile(
    r"(?<!\S)((?:\d+(?:\.\d+)?\s*"
    r"(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?))+)(?=$|[\s,.])",
    re.IGNORECASE,
)
_SHORTEST, _LONGEST = 1, 14 * _UNITS["d"]


async def start(context: Context) -> Reply:
    group = await this_group(context)
    choice = read_choice(context.text, _EXAMPLE, keep=_LENGTH)
    variant = choice.variant.key if choice.variant else "spider"
    terms = Terms(variant, choice.suits or 1, choice.scoring or Scoring.STANDARD, 0)
    for word in choice.rest:
        if _LENGTH.fullmatch(word):
            terms.length += _seconds(word)
        elif word in list(Order):
            terms.order = Order(word)
        elif word in ("race", "hints"):
            setattr(terms, word, True)
        elif word[0].isdecimal():
            complaint = _("“{word}” is not 1, 2 or 4 suits, nor a length; try {example}.")
            raise DeclinedError(complaint.format(word=plain(word), example=_EXAMPLE))
        else:
            raise unknown_word(word, choice, _EXAMPLE)
    terms.length = terms.length or _UNITS["h" if terms.race else "d"]
    return await _open(group, terms, context, Proof(choice.seed, "") if choice.seed else None)


async def rematch(context: Context) -> Reply:
    group = await this_group(context)
    last = await load_contest(context.services.store, context.text or group.tournament)
    if last is None or last.day or not last.venue(group.key):
        raise DeclinedError(_("No tournament is on. /tournament start opens one in a group."))
    return await _open(group, last.terms, context, None)


async def go(context: Context) -> Reply:
    contest = await managed(context)
    if contest.state is not State.LOBBY or context.text not in ("", contest.id):
        raise DeclinedError(_("It has already started."))
    await closing.start_now(context.services, contest.id)
    return Reply(notice=_("The race is on!"))


async def end(context: Context) -> Reply:
    await closing.stop(context.services, (await managed(context)).id, State.CLOSING)
    return Reply(notice=_("Time is up; counting the results."))


async def cancel(context: Context) -> Reply:
    await closing.stop(context.services, (await managed(context)).id, State.CANCELLED)
    return Reply(_("The tournament is cancelled, and counts for nothing."))


async def restrict(context: Context) -> Reply:
    group = await this_group(context)
    await require_admin(context)
    word = context.text.casefold() or "on"
    if word not in ("on", "off"):
        raise DeclinedError(_("Say /tournament restrict on, or /tournament restrict off."))
    store = context.services.store
    await change_group(store, group.key, lambda g: setattr(g, "admins_only", word == "on"))
    if word == "on":
        return Reply(_("Only admins can start a tournament here."))
    return Reply(_("Any member can start a tournament here."))


async def present(context: Context) -> tuple[Group, Contest]:
    group = await this_group(context)
    contest = await load_contest(context.services.store, group.tournament)
    if contest is None or not contest.is_on(context.now) or not contest.venue(group.key):
        raise DeclinedError(_("No tournament is on. /tournament start opens one in a group."))
    return group, contest


async def managed(context: Context) -> Contest:
    """The group's tournament, if the asker may run it. A linked group's admins may not."""
    group, contest = await present(context)
    is_starter = contest.starter == context.request.user.key
    if not is_starter and not (contest.home == group.key and await is_admin(context)):
        raise DeclinedError(_("Only its starter, or an admin of its first group, can do that."))
    return contest


def busy() -> DeclinedError:
    return DeclinedError(_("A tournament is already on here: /join it, or see /standings."))


async def _open(group: Group, terms: Terms, context: Context, deal: Proof | None) -> Reply:
    services, request = context.services, context.request
    if group.admins_only:
        await require_admin(context)
    contest_id = short_id(group.key, request.id)
    running = await load_contest(services.store, group.tournament)
    if (
        running
        and running.id != contest_id
        and running.is_on(context.now)
        and running.venue(group.key)
    ):
        raise busy()
    if group.starts_on(group.today(context.now)) >= MAX_STARTS:
        complaint = _("A group can start {limit} tournaments a day; more tomorrow.")
        raise DeclinedError(complaint.format(limit=MAX_STARTS))
    if deal is None:
        proving = partial(services.stock.ranked, VARIANTS[terms.variant], terms.suits)
        return context.later(proving, partial(_open, group, terms))
    group = await speak_my_language(context, group)
    venue = Venue(group.key, request.chat.thread)
    try:
        contest = await open_tournament(services, contest_id, venue, terms, request.user.key, deal)
    except GroupBusyError:
        raise busy() from None
    context.records.rank(ENTERED, f"{contest_id} {group.key}", context.now)
    return await posts.lobby(services, contest, group)


def _seconds(word: str) -> float:
    parts = re.findall(r"([\d.]+)\s*([a-z])[a-z]*", word)
    seconds = sum(float(number) * _UNITS[unit] for number, unit in parts)
    if not _SHORTEST <= seconds <= _LONGEST:
        complaint = _("A tournament lasts up to 14 days, not “{word}”; try {example}.")
        raise DeclinedError(complaint.format(word=plain(word), example=_EXAMPLE))
    return seconds
