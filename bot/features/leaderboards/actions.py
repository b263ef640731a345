"""Reading a group's tables, an admin's removal of a row, and counting each closed contest."""

from dataclasses import dataclass

from bot.contests.contest import Contest
from bot.contests.entries import Entry
from bot.contests.groups import Group, load_group
from bot.contests.ranking import Page, Row
from bot.contests.services import Services
from bot.core.actions import Action, Origin
from bot.core.feature import Feature
from bot.core.groups import require_admin, require_group
from bot.core.transaction import PlayerTransaction
from bot.features.leaderboards.records import (
    ALL_TIME,
    CloseSeason,
    DropSeason,
    DropWeeks,
    Member,
    Scorer,
    member_name,
    ratings_name,
    ratings_of,
    season_of,
    week_of,
)
from bot.features.leaderboards.rules import ratings, seasons
from bot.players.keys import group_space
from bot.storage.records import Transaction, change_record, load, transact

_PAGE_LENGTH = 10


@dataclass(frozen=True)
class SetListed(Action[str | None]):
    """For admins: take a member off the leaderboards until they play again, or put them back.

    Their rating is kept. The outcome is their name, or None if they are not a member.
    """

    origin: Origin
    user_key: str
    is_listed: bool


async def set_listed(tx: PlayerTransaction, action: SetListed) -> str | None:
    group = await require_group(tx, await require_admin(tx, action.origin))
    key = action.user_key

    async def work(records: Transaction) -> str | None:
        member = await records.get(member_name(key), Member)
        if member is None:
            return None
        member.is_removed = not action.is_listed
        this_week = week_of(group.today(tx.now))
        for period, skill in member.skills.items():
            is_listed = action.is_listed and period in (ALL_TIME, this_week)
            records.rank(ratings_name(period), key, -skill.points if is_listed else None)
        records.put(member_name(key), member)
        return member.name

    return await transact(tx.store, group_space(group.key), work)


async def read_ratings(
    tx: PlayerTransaction, group: Group, period: str, number: int
) -> Page[Member]:
    return await ratings_of(tx.store, group.key, period).page(number, _PAGE_LENGTH, tx.actor.key)


async def read_season(tx: PlayerTransaction, group: Group, month: str, number: int) -> Page[Scorer]:
    return await season_of(tx.store, group.key, month).page(number, _PAGE_LENGTH, tx.actor.key)


async def read_members(tx: PlayerTransaction, group: Group) -> list[Row[Member]]:
    """Everyone on the group's leaderboard, in a few trips to the store."""
    table = ratings_of(tx.store, group.key, ALL_TIME)
    return await table.rows(0, await table.size())


async def update_member_name(tx: PlayerTransaction, group: Group) -> None:
    """Have the group's ratings show the name that the player has now."""
    space, record, name = group_space(group.key), member_name(tx.actor.key), tx.actor.name[:64]

    def rename(member: Member) -> None:
        member.name = name

    member = await load(tx.store, space, record, Member)
    if member and member.name != name:
        await change_record(tx.store, space, record, Member, rename)


async def _count_contest(services: Services, contest: Contest, rows: list[Row[Entry]]) -> None:
    if contest.friendly:
        return
    for key in dict.fromkeys(row.entry.group for row in rows):
        await seasons.award_points(services, await load_group(services.store, key), contest, rows)
    if any(row.entry.qualifies_for_podium for row in rows):
        await ratings.rate_contest(services, contest, rows)


async def _forget(tx: PlayerTransaction, group_keys: set[str]) -> None:
    async def erase_member(records: Transaction) -> None:
        member = await records.get(member_name(tx.actor.key), Member)
        for period in member.skills if member else ():
            records.rank(ratings_name(period), tx.actor.key, None)
        records.delete(member_name(tx.actor.key))

    for key in group_keys:
        await transact(tx.store, group_space(key), erase_member)
        await seasons.erase_from_seasons(tx.services, key, tx.actor.key)


FEATURE = Feature(
    actions={SetListed: set_listed},
    jobs={
        CloseSeason: seasons.close_season,
        DropSeason: seasons.drop_season,
        DropWeeks: ratings.drop_weeks,
    },
    on_contest_closed=(_count_contest,),
    on_forget=(_forget,),
)
