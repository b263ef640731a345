"""Playing today's daily, an admin's settings for it, and the calendar of past ones."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto
from functools import partial
from typing import TypeVar

from bot.contests.contest import DAY_GRACE, WORLD, Contest, Kind, load_contest
from bot.contests.groups import Group, change_group, group_of, load_group
from bot.contests.standings import standings_of
from bot.contests.summaries import summary_of
from bot.core.actions import Action, Origin, SlowAction
from bot.core.checking import checked_choice, checked_time, checked_zone
from bot.core.feature import Feature
from bot.core.groups import (
    adopt_language,
    ask_if_member,
    groups_with_dailies,
    require_admin,
    require_group,
    their_groups,
)
from bot.core.joining import past_deal, take_part
from bot.core.outcomes import Done, Entered, InLobby, Organised, PastDeal
from bot.core.refusals import Reason, RefusedError
from bot.core.searches import Search
from bot.core.transaction import PlayerTransaction
from bot.features.dailies import rules
from bot.features.dailies.records import OpenScheduledDaily, ProveNextDaily
from bot.players.known_deals import has_won
from bot.support.days import day_after
from bot.support.ids import short_id
from engine.lines import Proof
from engine.scoring import Scoring
from engine.variants import SUIT_COUNTS, VARIANTS, Variant

_T = TypeVar("_T")
WEEKS_BACK = 12
"""How far back the calendar goes. A closed contest is kept a little longer than this."""


@dataclass(frozen=True, slots=True)
class DailyChoice:
    group_id: str
    """The id that names the group in `PlayDaily` and `ListDays`."""
    title: str
    """The group's name; empty if it is not known."""
    is_worldwide: bool
    variant: Variant
    suits: int
    has_begun: bool


@dataclass(frozen=True)
class PlayDaily(SlowAction[Entered | InLobby]):
    """Join the group's daily, or in private the worldwide one, opening it if need be."""

    origin: Origin
    group_id: str = ""
    """From `ListDailies`, to join the daily of another of their groups."""


@dataclass(frozen=True)
class ListDailies(Action[tuple[DailyChoice, ...]]):
    """List today's dailies of the player's groups, then the worldwide one. It joins none."""


@dataclass(frozen=True)
class OpenDaily(SlowAction[Organised]):
    """Open today's daily if need be, without joining it."""

    origin: Origin


@dataclass(frozen=True)
class ConfigureDaily(Action[Done]):
    """Change a group's daily, as one of its admins. What is None stays as it is."""

    origin: Origin
    variant: Variant | None = None
    suits: int | None = None
    scoring: Scoring | None = None
    zone: str | None = None
    post_at: str | None = None
    """A local time like ``09:00``, or empty for no post."""
    climbs: bool | None = None
    """Whether the game changes through the week. Choosing a game turns that off."""


class DayMark(StrEnum):
    WON = auto()
    PLAYED = auto()
    WON_LATER = auto()
    MISSED = auto()
    NO_DAILY = auto()
    """The group had none that day, so there was nothing to miss."""


@dataclass(frozen=True, slots=True)
class PastDay:
    day: str
    variant: Variant
    suits: int
    mark: DayMark


@dataclass(frozen=True, slots=True)
class Calendar:
    group_id: str
    days: tuple[PastDay, ...]
    """Up to seven, oldest first."""
    has_earlier: bool


@dataclass(frozen=True)
class ListDays(Action[Calendar]):
    origin: Origin
    group_id: str = ""
    weeks_back: int = 0


@dataclass(frozen=True)
class FindPastDaily(SlowAction[PastDeal]):
    origin: Origin
    day: str
    group_id: str = ""


async def play_daily(
    tx: PlayerTransaction, action: PlayDaily
) -> Entered | InLobby | Search[Entered | InLobby]:
    group = await _chosen_group(tx, action.origin, action.group_id)
    return await _with_todays_daily(tx, action.origin, group, take_part)


async def list_dailies(tx: PlayerTransaction, _action: ListDailies) -> tuple[DailyChoice, ...]:
    groups = sorted(await groups_with_dailies(tx), key=lambda group: group.key == WORLD)
    return tuple([await _daily_choice(tx, group) for group in groups])


async def _daily_choice(tx: PlayerTransaction, group: Group) -> DailyChoice:
    variant, suits = rules.daily_game(group, group.today(tx.now))
    if daily := await rules.todays_daily(tx.services, group):
        variant, suits = VARIANTS[daily.terms.variant], daily.terms.suits
    is_worldwide = group.key == WORLD
    has_begun = daily is not None and daily.id in tx.player.contests
    return DailyChoice(group_id_of(group), group.title, is_worldwide, variant, suits, has_begun)


def group_id_of(group: Group) -> str:
    """A short id for a group, which fits in a button and does not give its chat away."""
    return WORLD if group.key == WORLD else short_id(group.key, length=8)


def is_group_id(text: str) -> bool:
    return text == WORLD or re.fullmatch(r"[a-z2-7]{8}", text) is not None


async def _chosen_group(tx: PlayerTransaction, origin: Origin, group_id: str) -> Group:
    """The group with this id, or with none, the one where they are asking.

    They may have left a group since they were last seen there, so the platform is asked.
    """
    here = await group_of(tx.store, origin.chat)
    if group_id in ("", group_id_of(here)):
        return here
    if group_id == WORLD:
        return await load_group(tx.store, WORLD)
    for group in await their_groups(tx):
        if group_id_of(group) == group_id and await ask_if_member(tx, group.chat()):
            return group
    raise RefusedError(Reason.NOT_MEMBER)


async def open_without_joining(
    tx: PlayerTransaction, action: OpenDaily
) -> Organised | Search[Organised]:
    async def summarise(_tx: PlayerTransaction, _origin: Origin, contest: Contest) -> Organised:
        return Organised(summary_of(contest))

    group = await group_of(tx.store, action.origin.chat)
    return await _with_todays_daily(tx, action.origin, group, summarise)


async def configure_daily(tx: PlayerTransaction, action: ConfigureDaily) -> Done:
    origin = await require_admin(tx, action.origin)
    key = (await require_group(tx, origin)).key

    def change(group: Group) -> None:
        group.variant = action.variant.key if action.variant else group.variant
        group.suits = checked_choice(action.suits or group.suits, SUIT_COUNTS)
        group.scoring = action.scoring or group.scoring
        if action.climbs is not None or action.variant or action.suits:
            group.climbs = bool(action.climbs)
        if action.zone:
            group.zone = checked_zone(action.zone)
        if action.post_at is not None:
            group.post_at = ""
        if action.post_at:
            group.post_at = checked_time(action.post_at)
            group.thread = origin.chat.thread

    group = await change_group(tx.store, key, change)
    await adopt_language(tx, origin, group)
    await rules.note_played(tx.services, group, group.today(tx.now))
    if group.post_at or group.daily:
        await tx.services.jobs.add(ProveNextDaily(key), tx.now)
    if group.post_at:
        await rules.schedule_post(tx.services, group)
    return Done()


async def _with_todays_daily(
    tx: PlayerTransaction,
    origin: Origin,
    group: Group,
    then: Callable[[PlayerTransaction, Origin, Contest], Awaitable[_T]],
) -> _T | Search[_T]:
    """Call ``then`` with today's daily. If nobody has opened it yet, a deal is proved first."""
    day = group.today(tx.now)
    asks_in_group = origin.chat.is_group and group.key != WORLD
    await rules.note_played(tx.services, group, day)
    if contest := await rules.todays_daily(tx.services, group):
        if asks_in_group:
            await rules.post_if_unposted(tx.services, contest, origin.chat.thread)
        return await then(tx, origin, contest)

    async def open_with(tx: PlayerTransaction, deal: Proof) -> _T:
        opened = await rules.todays_daily(tx.services, await load_group(tx.store, group.key))
        if opened and opened.day == day:  # Another who asked just then has opened it.
            return await then(tx, origin, opened)
        if asks_in_group and not group.post_at:
            await adopt_language(tx, origin, group)
        thread = origin.chat.thread if asks_in_group else group.thread
        is_posted = asks_in_group or bool(group.post_at)
        contest = await rules.open_daily(tx.services, group, thread, deal, day, is_posted=is_posted)
        return await then(tx, origin, contest)

    return Search(partial(rules.deal_for_daily, tx.services, group), open_with)


async def list_days(tx: PlayerTransaction, action: ListDays) -> Calendar:
    group = await _chosen_group(tx, action.origin, action.group_id)
    weeks_back = min(max(action.weeks_back, 0), WEEKS_BACK - 1)
    last = day_after(_last_closed_day(tx, group), -7 * weeks_back)
    days = [await _past_day(tx, group, day_after(last, -back)) for back in range(6, -1, -1)]
    return Calendar(group_id_of(group), tuple(days), has_earlier=weeks_back < WEEKS_BACK - 1)


async def find_past_daily(
    tx: PlayerTransaction, action: FindPastDaily
) -> PastDeal | Search[PastDeal]:
    group = await _chosen_group(tx, action.origin, action.group_id)
    last = _last_closed_day(tx, group)
    try:
        day = date.fromisoformat(action.day).isoformat()
    except ValueError:
        raise RefusedError(Reason.NO_SUCH_DAY) from None
    if not day_after(last, -7 * WEEKS_BACK) < day <= last:
        raise RefusedError(Reason.NO_SUCH_DAY)

    async def create(tx: PlayerTransaction, deal: Proof) -> PastDeal:
        return _revealed(await rules.create_past_daily(tx.services, group, day, deal))

    if daily := await load_contest(tx.store, rules.daily_id(group.key, day)):
        return _revealed(daily)
    return Search(partial(tx.services.deals.ranked, *rules.deal_wanted(group, day)), create)


def _revealed(daily: Contest) -> PastDeal:
    if not daily.is_revealed:
        raise RefusedError(Reason.SECRET)
    return past_deal(daily)


def _last_closed_day(tx: PlayerTransaction, group: Group) -> str:
    return day_after(group.today(tx.now - DAY_GRACE), -1)


async def _past_day(tx: PlayerTransaction, group: Group, day: str) -> PastDay:
    daily = await load_contest(tx.store, rules.daily_id(group.key, day))
    if daily is None:
        return PastDay(day, *rules.daily_game(group, day), DayMark.NO_DAILY)
    row = await standings_of(tx.store, daily).row_of(tx.actor.key)
    unplayed = DayMark.NO_DAILY if daily.is_skipped else DayMark.MISSED
    mark = DayMark.PLAYED if row and row.entry.is_placed else unplayed
    if row and row.entry.has_won:
        mark = DayMark.WON
    elif await has_won(tx.records, daily.new_game()):
        mark = DayMark.WON_LATER
    return PastDay(day, VARIANTS[daily.terms.variant], daily.terms.suits, mark)


FEATURE = Feature(
    actions={
        PlayDaily: play_daily,
        OpenDaily: open_without_joining,
        ListDailies: list_dailies,
        ConfigureDaily: configure_daily,
        ListDays: list_days,
        FindPastDaily: find_past_daily,
    },
    jobs={OpenScheduledDaily: rules.open_on_schedule, ProveNextDaily: rules.prove_next},
    contest_rules={Kind.DAILY: rules.DailyRules()},
    on_contest_entered=(rules.note_entry,),
    on_contest_closed=(rules.note_results,),
)
