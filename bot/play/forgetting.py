"""Erasing a player. docs/privacy.md says what is kept until then."""

from functools import partial

from bot.contests import challenges, entries, ratings, rivalries, schedule, seasons
from bot.contests.contest import CONTEST, Contest, contest_space
from bot.contests.entries import STANDINGS, Entry, Result, entry_name
from bot.contests.groups import GROUP, Group, group_space
from bot.contests.puzzle_races import change_race
from bot.play.actions import Forget
from bot.play.outcomes import Done
from bot.play.seat import Seat
from bot.play.tournaments import LONGEST_SECONDS
from bot.players.games import Side
from bot.players.keys import (
    CASUAL,
    CHALLENGES,
    ENTERED,
    KNOWN_DEALS,
    LEFT_ALONE,
    PUZZLES,
    REVIEW,
    RIVALRIES,
    STATS,
    board_name,
)
from bot.players.player import Player
from bot.players.puzzle_ratings import load_puzzle_stats
from bot.storage.base import all_members
from bot.storage.records import DAMAGED, Transaction, encode, transact

_AFTER_THE_CLOSE = 24 * 3600


async def forget(seat: Seat, _action: Forget) -> Done:
    """Their own space goes last: if we stop halfway, it still lists what is left to erase."""
    store = seat.services.store
    records = seat.records
    entered = [member.split() for member in await _empty(records, ENTERED)]
    for contest_id, _group in entered:
        withdraw = partial(_withdraw, seat.user.key, seat.now)
        if contest := await transact(store, contest_space(contest_id), withdraw):
            await schedule.refresh_posts(seat.services, contest)
        records.delete(board_name(contest_id))
    for group in {group for _contest_id, group in entered}:
        await ratings.forget(store, group, seat.user.key)
        await seasons.forget(seat.services, group, seat.user.key)
        await transact(store, group_space(group), partial(_disown_weekly, seat.user.key))
    for challenge_id in await _empty(records, CHALLENGES):
        await challenges.erase(store, challenge_id)
    for rivalry_id in await _empty(records, RIVALRIES):
        await rivalries.erase(store, rivalry_id)
    for race_id in (await load_puzzle_stats(records)).races:
        await change_race(store, race_id, seat.now, lambda r: r.runners.pop(seat.user.key, None))
    for game_id in (seat.player.casual, *seat.player.other_games):
        seat.delete(game_id)
    unreadable = await _empty(records, DAMAGED) + await _empty(records, LEFT_ALONE)
    for name in (
        STATS,
        PUZZLES,
        KNOWN_DEALS,
        *map(board_name, (CASUAL, REVIEW, *Side)),
        *unreadable,
    ):
        records.delete(name)
    seat.changed.add("")  # Whoever is watching finds their pass gone, whatever game they show.
    seat.player = Player(handled=seat.player.handled, is_forgotten=True)
    return Done()


async def _empty(records: Transaction, name: str) -> list[str]:
    """Take every member out of a sorted set, and return them."""
    members = [member for member, _score in await all_members(records.store, records.space, name)]
    for member in members:
        records.rank(name, member, None)
    return members


async def _disown_weekly(key: str, records: Transaction) -> None:
    group = await records.get(GROUP, Group)
    if group and group.weekly and group.weekly.starter == key:
        group.weekly.starter = ""
        records.put(GROUP, group)


async def _withdraw(key: str, now: float, records: Transaction) -> Contest | None:
    """Returns the contest if its standings are still being posted."""
    contest, entry = await entries.contest_and_entry(records, key)
    records.delete(entry_name(key))
    records.rank(STANDINGS, key, None)
    if contest is None:
        return None
    before = encode(contest)
    contest.starter = "" if contest.starter == key else contest.starter
    for round_ in contest.rounds:
        round_.players = ["" if player == key else player for player in round_.players]
        round_.winners = ["" if player == key else player for player in round_.winners]
    if encode(contest) != before:
        records.put(CONTEST, contest)
    if entry and contest.is_running(now):
        used = Entry(name="", group=entry.group, result=Result(over=True), disqualified=True)
        latest_end = contest.ends if contest.day else contest.starts + LONGEST_SECONDS
        records.put(entry_name(key), used, max(contest.ends, latest_end) - now + _AFTER_THE_CLOSE)
    return None if contest.is_revealed else contest
