"""Playing the daily deal, and an admin's settings for it."""

from collections.abc import Awaitable, Callable
from datetime import time
from functools import partial
from typing import TypeVar
from zoneinfo import ZoneInfo

from bot.contests import dailies, schedule
from bot.contests.contest import Contest, short_id
from bot.contests.groups import WORLD, Group, change_group, group_of, load_group
from bot.play.access import adopt_language, require_admin, require_group
from bot.play.contest_actions import ConfigureDaily, ListDailies, OpenDaily, Origin, PlayDaily
from bot.play.joining import take_part
from bot.play.outcomes import DailyChoice, Done, Entered, InLobby, Organised
from bot.play.refusals import Reason, RefusedError
from bot.play.searches import Search
from bot.play.seat import Seat
from bot.play.snapshots import ContestSummary
from engine.lines import Proof
from engine.variants import VARIANTS

_T = TypeVar("_T")


async def play_daily(
    seat: Seat, action: PlayDaily
) -> Entered | InLobby | Search[Entered | InLobby]:
    group = await chosen_group(seat, action.origin, action.group_id)
    return await _with_todays_daily(seat, action.origin, group, take_part)


async def list_dailies(seat: Seat, _action: ListDailies) -> tuple[DailyChoice, ...]:
    groups = [group for group in await _their_groups(seat) if group.daily or group.post_at]
    choices = []
    for group in (*groups, await load_group(seat.services.store, WORLD)):
        daily = await dailies.todays_daily(seat.services, group)
        variant, suits = group.daily_game(group.today(seat.now))
        if daily:
            variant, suits = VARIANTS[daily.terms.variant], daily.terms.suits
        choices.append(
            DailyChoice(
                group_id=group_id_of(group),
                title=group.title,
                is_worldwide=group.key == WORLD,
                variant=variant,
                suits=suits,
                has_begun=daily is not None and daily.id in seat.player.contests,
            )
        )
    return tuple(choices)


def group_id_of(group: Group) -> str:
    return WORLD if group.key == WORLD else short_id(group.key, length=8)


async def chosen_group(seat: Seat, origin: Origin, group_id: str) -> Group:
    """They may have left it since we last saw them there, so the platform is asked."""
    store = seat.services.store
    here = await group_of(store, origin.chat)
    if group_id in ("", group_id_of(here)):
        return here
    if group_id == WORLD:
        return await load_group(store, WORLD)
    roster = seat.rosters.get(seat.user.platform)
    for group in await _their_groups(seat):
        if (
            group_id_of(group) == group_id
            and roster
            and await roster.is_member(group.chat(), seat.user)
        ):
            return group
    raise RefusedError(Reason.NOT_MEMBER)


async def _their_groups(seat: Seat) -> list[Group]:
    groups = [await load_group(seat.services.store, key) for key in seat.player.groups]
    return list({group.key: group for group in groups}.values())


async def open_daily(seat: Seat, action: OpenDaily) -> Organised | Search[Organised]:
    async def summarise(_seat: Seat, _origin: Origin, contest: Contest) -> Organised:
        return Organised(ContestSummary.of(contest))

    group = await group_of(seat.services.store, action.origin.chat)
    return await _with_todays_daily(seat, action.origin, group, summarise)


async def configure_daily(seat: Seat, action: ConfigureDaily) -> Done:
    origin = await require_admin(seat, action.origin)
    key = (await require_group(seat, origin)).key

    def change(group: Group) -> None:
        group.variant = action.variant.key if action.variant else group.variant
        group.suits = action.suits or group.suits
        group.scoring = action.scoring or group.scoring
        if action.climbs is not None or action.variant or action.suits:
            group.climbs = bool(action.climbs)
        if action.post_at is not None:
            group.is_muted = not action.post_at
        if action.zone:
            group.zone = ZoneInfo(action.zone).key
        if action.post_at:
            group.post_at = time.fromisoformat(action.post_at).isoformat("minutes")
            group.thread = origin.chat.thread
        elif action.post_at is not None:
            group.post_at = ""

    group = await change_group(seat.services.store, key, change)
    await adopt_language(seat, origin, group)
    await dailies.note_played(seat.services, group, group.today(seat.now))
    if group.post_at or group.daily:
        await schedule.prove_next_daily(seat.services, key)
        await schedule.post_daily_at(seat.services, key, dailies.next_post(group, seat.now))
    return Done()


async def _with_todays_daily(
    seat: Seat, origin: Origin, group: Group, then: Callable[[Seat, Origin, Contest], Awaitable[_T]]
) -> _T | Search[_T]:
    """If nobody has opened it yet, a deal has to be proved first."""
    day = group.today(seat.now)
    is_there = origin.chat.is_group and group.key != WORLD
    await dailies.note_played(seat.services, group, day)
    if contest := await dailies.todays_daily(seat.services, group):
        return await then(seat, origin, contest)

    async def open_with(seat: Seat, deal: Proof) -> _T:
        if is_there and not group.post_at:
            await adopt_language(seat, origin, group)
        thread = origin.chat.thread if is_there else group.thread
        contest = await dailies.open_daily(seat.services, group, thread, deal, day)
        return await then(seat, origin, contest)

    prove = partial(dailies.deal_for_daily, seat.services, group)
    return Search(prove, open_with)
