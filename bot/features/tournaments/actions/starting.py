"""Starting a group's tournament, and who may."""

from dataclasses import dataclass
from functools import partial

from bot.contests.contest import Terms, Venue, load_contest
from bot.contests.groups import Group, change_group, tournaments_on
from bot.contests.summaries import summary_of
from bot.core.actions import Action, Origin, SlowAction
from bot.core.checking import checked_time
from bot.core.groups import adopt_language, is_admin, require_admin, require_group
from bot.core.outcomes import Done, Organised
from bot.core.platforms import CannotTellError
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.searches import Search
from bot.core.transaction import PlayerTransaction
from bot.features.tournaments.rules import opening
from bot.players.keys import ENTERED
from bot.support.ids import short_id
from engine.errors import BadSeedError
from engine.lines import Proof
from engine.seeds import normal_seed
from engine.variants import SUIT_COUNTS, VARIANTS

MAX_STARTS = 100
"""After this many tournaments in a day, only an admin starts another in the group."""
SHORTEST_SECONDS = 1
LONGEST_WAIT = 14 * 24 * 3600
"""How far ahead a start time may be."""


@dataclass(frozen=True)
class StartTournament(SlowAction[Organised]):
    origin: Origin
    terms: Terms
    seed: str | None = None
    """The deal to play, which makes it a friendly; None for a secret, proven one."""
    starts_at: float | None = None
    is_weekly: bool = False
    local_start: str = ""
    """The start's time of day as it was named, like ``02:30``, which a weekly one keeps to."""


@dataclass(frozen=True)
class Rematch(SlowAction[Organised]):
    origin: Origin
    contest_id: str = ""
    """The tournament to repeat; empty means the group's latest."""


@dataclass(frozen=True)
class RestrictStarts(Action[Done]):
    origin: Origin
    admins_only: bool


async def start_tournament(
    tx: PlayerTransaction, action: StartTournament
) -> Organised | Search[Organised]:
    origin, terms = action.origin, action.terms
    if terms.variant not in VARIANTS or terms.suits not in SUIT_COUNTS:
        raise ValueError(f"there is no game {terms.variant} with {terms.suits} suits")
    if terms.length < SHORTEST_SECONDS:
        raise ValueError(f"a tournament cannot last {terms.length} seconds")
    group = await require_group(tx, origin)
    if action.starts_at is not None and not 0 < action.starts_at - tx.now <= LONGEST_WAIT:
        raise RefusedError(Reason.BAD_START_TIME)
    if action.seed is None:
        return await _prove_and_open(tx, action, group, group.partners)
    try:
        named_deal = Proof(normal_seed(action.seed), line="")
    except BadSeedError as error:
        raise RefusedError(Refusal(Reason.ILLEGAL, error=error)) from None
    return await _open(action, group, group.partners, tx, named_deal)


async def start_rematch(tx: PlayerTransaction, action: Rematch) -> Search[Organised]:
    group = await require_group(tx, action.origin)
    last = await load_contest(tx.store, action.contest_id or group.tournament)
    if last is None or last.day or not last.venue(group.key):
        raise RefusedError(Reason.NO_TOURNAMENT)
    guests = [venue for venue in (*last.venues, *group.partners) if venue.group != group.key]
    return await _prove_and_open(tx, StartTournament(action.origin, last.terms), group, guests)


async def restrict_starts(tx: PlayerTransaction, action: RestrictStarts) -> Done:
    def change(group: Group) -> None:
        group.admins_only = action.admins_only

    group = await require_group(tx, await require_admin(tx, action.origin))
    await change_group(tx.store, group.key, change)
    return Done()


async def _prove_and_open(
    tx: PlayerTransaction, action: StartTournament, group: Group, guests: list[Venue]
) -> Search[Organised]:
    await _require_may_start(tx, action, group)
    terms = action.terms
    prove = partial(tx.services.deals.ranked, VARIANTS[terms.variant], terms.suits)
    return Search(prove, partial(_open, action, group, guests))


async def _open(
    action: StartTournament, group: Group, guests: list[Venue], tx: PlayerTransaction, deal: Proof
) -> Organised:
    await _require_may_start(tx, action, group)
    await adopt_language(tx, action.origin, group)
    contest_id = _contest_id(tx, group)
    is_by_member = await _is_member_only(tx, action.origin)
    try:
        contest = await opening.open_tournament(
            tx.services,
            contest_id,
            Venue(group.key, action.origin.chat.thread),
            action.terms,
            tx.actor.key,
            deal,
            starts_at=action.starts_at,
            is_weekly=action.is_weekly,
            is_by_member=is_by_member,
            local_start=action.local_start and checked_time(action.local_start),
        )
    except opening.GroupBusyError:
        raise RefusedError(Reason.GROUP_BUSY) from None
    for guest in guests:
        contest = await opening.invite_group(tx.services, contest, guest)
    if action.is_weekly:
        await opening.make_weekly(tx.services, contest)
    tx.records.rank(ENTERED, f"{contest_id} {group.key}", tx.now)
    return Organised(summary_of(contest))


async def _require_may_start(tx: PlayerTransaction, action: StartTournament, group: Group) -> None:
    """Refuse unless there is room: a group has one tournament on, and one waiting for its time.

    What members have started is never in an admin's way.
    """
    if group.admins_only:
        await require_admin(tx, action.origin)
    if action.is_weekly:
        await require_may_repeat(tx, action.origin, group)
    ids = (group.upcoming,) if action.starts_at else (group.tournament, group.previous)
    others = [
        c for c in await tournaments_on(tx.services, group, ids) if c.id != _contest_id(tx, group)
    ]
    is_at_limit = group.starts_on(group.today(tx.now)) >= MAX_STARTS
    is_member = bool(others or is_at_limit) and await _is_member_only(tx, action.origin)
    if any(is_member or not other.is_by_member for other in others):
        raise RefusedError(Reason.GROUP_BUSY)
    if is_at_limit and is_member:
        raise RefusedError(Refusal(Reason.TOO_MANY_STARTS, limit=MAX_STARTS))


async def require_may_repeat(tx: PlayerTransaction, origin: Origin, group: Group) -> None:
    """A weekly tournament posts unasked, so it takes an admin, or an admin's leave."""
    replaces_anothers = group.weekly and group.weekly.starter != tx.actor.key
    if replaces_anothers or not group.members_may_repeat:
        await require_admin(tx, origin)


async def _is_member_only(tx: PlayerTransaction, origin: Origin) -> bool:
    try:
        return not await is_admin(tx, origin)
    except CannotTellError:
        return True


def _contest_id(tx: PlayerTransaction, group: Group) -> str:
    """Derive the id from the request, so that running that again opens no second tournament."""
    return short_id(group.key, tx.actor.key, tx.request_id)
