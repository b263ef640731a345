"""Playing the daily deal, and an admin's settings for it."""

from collections.abc import Awaitable, Callable
from datetime import time
from functools import partial
from typing import TypeVar
from zoneinfo import ZoneInfo

from bot.contests import dailies, schedule
from bot.contests.contest import Contest
from bot.contests.groups import Group, change_group, group_of
from bot.play.access import adopt_language, require_admin, require_group
from bot.play.contest_actions import ConfigureDaily, OpenDaily, Origin, PlayDaily
from bot.play.joining import take_part
from bot.play.outcomes import Done, Entered, InLobby, Organised
from bot.play.searches import Search
from bot.play.seat import Seat
from bot.play.snapshots import ContestSummary
from engine.lines import Proof

_T = TypeVar("_T")


async def play_daily(
    seat: Seat, action: PlayDaily
) -> Entered | InLobby | Search[Entered | InLobby]:
    return await _with_todays_daily(seat, action.origin, take_part)


async def open_daily(seat: Seat, action: OpenDaily) -> Organised | Search[Organised]:
    async def summarise(_seat: Seat, _origin: Origin, contest: Contest) -> Organised:
        return Organised(ContestSummary.of(contest))

    return await _with_todays_daily(seat, action.origin, summarise)


async def configure_daily(seat: Seat, action: ConfigureDaily) -> Done:
    origin = await require_admin(seat, action.origin)
    key = (await require_group(seat, origin)).key

    def change(group: Group) -> None:
        group.variant = action.variant.key if action.variant else group.variant
        group.suits = action.suits or group.suits
        group.scoring = action.scoring or group.scoring
        if action.zone:
            group.zone = ZoneInfo(action.zone).key
        if action.post_at:
            group.post_at = time.fromisoformat(action.post_at).isoformat("minutes")
            group.thread = origin.chat.thread
        elif action.post_at is not None:
            group.post_at = ""

    group = await change_group(seat.services.store, key, change)
    await adopt_language(seat, origin, group)
    if group.post_at:
        await schedule.prove_next_daily(seat.services, key)
        await schedule.post_daily_at(seat.services, key, dailies.next_post(group, seat.now))
    return Done()


async def _with_todays_daily(
    seat: Seat, origin: Origin, then: Callable[[Seat, Origin, Contest], Awaitable[_T]]
) -> _T | Search[_T]:
    """If nobody has opened it yet, a deal has to be proved first."""
    group = await group_of(seat.services.store, origin.chat)
    if contest := await dailies.todays_daily(seat.services, group):
        return await then(seat, origin, contest)

    async def open_with(seat: Seat, deal: Proof) -> _T:
        if not group.post_at:
            await adopt_language(seat, origin, group)
        contest = await dailies.open_daily(seat.services, group, origin.chat.thread, deal)
        return await then(seat, origin, contest)

    prove = partial(dailies.deal_for_daily, seat.services, group)
    return Search(prove, open_with)
