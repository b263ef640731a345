"""Starting and stopping a group's tournament."""

from functools import partial

from bot.contests import closing, schedule, standings
from bot.contests.contest import Contest, Kind, State, Terms, Venue, load_contest, short_id
from bot.contests.groups import Group, change_group
from bot.contests.opening import GroupBusyError, change_contest, claim_group, open_tournament
from bot.play.access import (
    adopt_language,
    note_interference,
    require_admin,
    require_group,
    require_organiser,
)
from bot.play.contest_actions import (
    CancelTournament,
    EndTournament,
    Origin,
    Rematch,
    RestrictStarts,
    StartRace,
    StartTournament,
)
from bot.play.outcomes import Cancelled, Done, Organised
from bot.play.refusals import Reason, Refusal, RefusedError
from bot.play.searches import Search
from bot.play.seat import Seat
from bot.play.snapshots import ContestSummary
from bot.players.keys import ENTERED
from engine.errors import BadSeedError
from engine.lines import Proof
from engine.seeds import normal_seed
from engine.variants import SUIT_COUNTS, VARIANTS

MAX_STARTS = 100
"""For each group and day."""
SHORTEST_SECONDS = 1
LONGEST_SECONDS = 14 * 24 * 3600


async def start(seat: Seat, action: StartTournament) -> Organised | Search[Organised]:
    origin, terms = action.origin, action.terms
    if terms.variant not in VARIANTS or terms.suits not in SUIT_COUNTS:
        raise ValueError(f"there is no game {terms.variant} with {terms.suits} suits")
    if terms.length < SHORTEST_SECONDS:
        raise ValueError(f"a tournament cannot last {terms.length} seconds")
    group = await require_group(seat, origin)
    if action.seed is None:
        return await _prove_and_open(seat, origin, group, terms, [])
    try:
        named_deal = Proof(normal_seed(action.seed), line="")
    except BadSeedError as error:
        raise RefusedError(Refusal(Reason.ILLEGAL, error=error)) from None
    return await _open(origin, group, terms, [], seat, named_deal)


async def rematch(seat: Seat, action: Rematch) -> Search[Organised]:
    group = await require_group(seat, action.origin)
    last = await load_contest(seat.services.store, action.contest_id or group.tournament)
    if last is None or last.kind is Kind.DAILY or not last.venue(group.key):
        raise RefusedError(Reason.NO_TOURNAMENT)
    return await _prove_and_open(
        seat, action.origin, group, last.terms, [v for v in last.venues if v.group != group.key]
    )


async def start_race(seat: Seat, action: StartRace) -> Done:
    contest = await require_organiser(seat, action.origin)
    if contest.state is not State.LOBBY or action.contest_id not in ("", contest.id):
        raise RefusedError(Reason.ALREADY_STARTED)
    await closing.start_now(seat.services, contest.id)
    return Done()


async def end(seat: Seat, action: EndTournament) -> Done:
    contest = await require_organiser(seat, action.origin)
    if await _is_anyone_else_playing(seat, contest):
        await note_interference(seat, action.origin, contest)
    await closing.stop(seat.services, contest.id, State.CLOSING)
    return Done()


async def cancel(seat: Seat, action: CancelTournament) -> Cancelled:
    contest = await require_organiser(seat, action.origin)
    own = await standings.row_of(seat.services.store, contest, seat.user.key)
    best = await standings.page(seat.services.store, contest.id, 0, 2)
    has_rival = any(row.entry.is_placed and row.key != seat.user.key for row in best)
    is_void = not (own and has_rival and await note_interference(seat, action.origin, contest))
    await closing.stop(seat.services, contest.id, State.CANCELLED if is_void else State.CLOSING)
    return Cancelled(is_void)


async def _is_anyone_else_playing(seat: Seat, contest: Contest) -> bool:
    async for row in standings.all_rows(seat.services.store, contest.id):
        is_done = row.entry.disqualified or (row.entry.result and row.entry.result.over)
        if row.key != seat.user.key and not is_done:
            return True
    return False


async def restrict_starts(seat: Seat, action: RestrictStarts) -> Done:
    def change(group: Group) -> None:
        group.admins_only = action.admins_only

    group = await require_group(seat, await require_admin(seat, action.origin))
    await change_group(seat.services.store, group.key, change)
    return Done()


async def _prove_and_open(
    seat: Seat, origin: Origin, group: Group, terms: Terms, guests: list[Venue]
) -> Search[Organised]:
    await _require_may_start(seat, origin, group)
    prove = partial(seat.services.deals.ranked, VARIANTS[terms.variant], terms.suits)
    return Search(prove, partial(_open, origin, group, terms, guests))


async def _open(
    origin: Origin, group: Group, terms: Terms, guests: list[Venue], seat: Seat, deal: Proof
) -> Organised:
    await _require_may_start(seat, origin, group)
    await adopt_language(seat, origin, group)
    contest_id = _contest_id(seat, group)
    venue = Venue(group.key, origin.chat.thread)
    try:
        contest = await open_tournament(
            seat.services, contest_id, venue, terms, seat.user.key, deal
        )
    except GroupBusyError:
        raise RefusedError(Reason.GROUP_BUSY) from None
    for guest in guests:
        contest = await _invite(seat, contest, guest)
    seat.records.rank(ENTERED, f"{contest_id} {group.key}", seat.now)
    return Organised(ContestSummary.of(contest))


async def _invite(seat: Seat, contest: Contest, guest: Venue) -> Contest:
    """A group that has begun a tournament of its own meanwhile is left out."""

    def add_venue(contest: Contest) -> None:
        if not contest.venue(guest.group):
            contest.venues.append(Venue(guest.group, guest.thread))

    try:
        await claim_group(seat.services, guest.group, contest.id)
    except GroupBusyError:
        return contest
    await seat.services.jobs.add(schedule.UpdatePosts(contest.id, guest.group), seat.now + 1)
    return await change_contest(seat.services, contest.id, add_venue) or contest


async def _require_may_start(seat: Seat, origin: Origin, group: Group) -> None:
    if group.admins_only:
        await require_admin(seat, origin)
    latest = await load_contest(seat.services.store, group.tournament)
    if latest and latest.is_on(seat.now) and latest.venue(group.key):
        is_this_request = latest.id == _contest_id(seat, group)
        if not is_this_request:
            raise RefusedError(Reason.GROUP_BUSY)
    if group.starts_on(group.today(seat.now)) >= MAX_STARTS:
        raise RefusedError(Refusal(Reason.TOO_MANY_STARTS, limit=MAX_STARTS))


def _contest_id(seat: Seat, group: Group) -> str:
    """It comes from the request, so running that again opens no second tournament."""
    return short_id(group.key, seat.user.key, seat.request_id)
