"""The rules of a daily, and what its entries and results do to a group."""

from bot.contests.contest import Contest, Kind, load_contest
from bot.contests.entries import Entry
from bot.contests.groups import WORLD, change_group, load_group
from bot.contests.ranking import Row
from bot.contests.rules import ContestRules
from bot.contests.services import Services
from bot.contests.standings import standings_of
from bot.core.transaction import PlayerTransaction
from bot.features.dailies.rules.opening import daily_id, note_played
from bot.support.days import day_after


class DailyRules(ContestRules):
    async def previous_row(
        self, services: Services, contest: Contest, user_key: str
    ) -> Row[Entry] | None:
        earlier = await load_contest(
            services.store, daily_id(contest.home, day_after(contest.day, -1))
        )
        row = await standings_of(services.store, earlier).row_of(user_key) if earlier else None
        return row if row and row.entry.rating else None


async def note_entry(tx: PlayerTransaction, contest: Contest, group_key: str) -> None:
    """Entering any contest keeps a group's posts going."""
    if contest.kind is Kind.DAILY:
        tx.player.daily_group = group_key
    if group_key != WORLD:
        group = await load_group(tx.store, group_key)
        await note_played(tx.services, group, group.today(tx.now))


async def note_results(services: Services, contest: Contest, rows: list[Row[Entry]]) -> None:
    """Keep the posts going in each group that played, and extend the streak of a daily's group."""
    for key in dict.fromkeys(row.entry.group for row in rows):
        group = await load_group(services.store, key)
        await note_played(services, group, contest.day or group.today(contest.ends))
    if contest.kind is Kind.DAILY and any(row.entry.has_won for row in rows):
        await change_group(
            services.store, contest.home, lambda group: group.streak.extend(contest.day)
        )
