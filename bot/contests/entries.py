"""A player's entry in a contest: making it, keeping its result up to date, and ranking it."""

from collections.abc import Mapping
from enum import IntEnum
from typing import ClassVar

import msgspec

from bot.contests import schedule
from bot.contests.contest import CONTEST, Contest, Kind, Order, contest_space
from bot.contests.services import Services
from bot.players.games import SavedGame
from bot.players.identity import User
from bot.storage.records import Migration, Record, Transaction, only_adds_fields, transact

STANDINGS = "table"
"""The sorted set of a contest's entrants, by `Entry.standing`."""

# A standing packs these fields, from the most significant, into the 53 bits of a set's score.
_RUNS_BITS = 10
_TURNED_BITS = 8
_MOVES_BITS = 32
_A_GOOD_FEW = 10
_MOST_RUNS = 31
_MOST_TURNED = 255


class _Tier(IntEnum):
    WON = 0
    NOT_WON = 1
    NO_MOVE = 2
    """Apart, because by fewest moves alone, giving up at once would beat a fruitless try."""
    DISQUALIFIED = 3


def _pack(tier: _Tier, runs_short: int = 0, turned_short: int = 0, moves: int = 0) -> int:
    packed = (tier << _RUNS_BITS) + runs_short
    packed = (packed << _TURNED_BITS) + turned_short
    return (packed << _MOVES_BITS) + moves


def entry_name(user_key: str) -> str:
    return f"entry:{user_key}"


MOST_ENTRANTS = {Kind.DUEL: 2, Kind.KNOCKOUT: 16}


class Result(msgspec.Struct, omit_defaults=True):
    won: bool = False
    over: bool = False
    runs: int = 0
    turned: int = 0
    moves: int = 0
    hints: int = 0
    score: int = 0
    seconds: int = 0
    resumptions: int = 0

    @property
    def age(self) -> int:
        """Grows with every change to a game, so a late report cannot undo a newer one."""
        return self.moves + self.hints + int(self.over) + 2 * self.resumptions

    def standing(self, order: Order) -> float:
        """Lower is better, and equal is a tie."""
        return Entry(name="", group="", result=self).standing(order)


class Entry(Record):
    FORMAT = 2
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {1: only_adds_fields}

    name: str
    group: str
    result: Result | None = None
    """None until the board has been shown."""
    disqualified: bool = False
    is_disqualified_by_rival: bool = False
    """Then their rating goes by how they played."""
    rating: int = 0
    """After the close, if they were rated."""
    rating_change: int = 0

    @property
    def has_won(self) -> bool:
        return bool(self.result and self.result.won and not self.disqualified)

    @property
    def is_placed(self) -> bool:
        return bool(self.result and self.result.moves and not self.disqualified)

    @property
    def got_somewhere(self) -> bool:
        """Enough for a podium: a completed run, or a good few cards turned."""
        if self.result is None or self.disqualified:
            return False
        return self.result.runs > 0 or self.result.turned >= _A_GOOD_FEW

    def standing(self, order: Order) -> float:
        """Lower is better, and equal is a tie."""
        result = self.result
        if self.disqualified:
            return _pack(_Tier.DISQUALIFIED)
        if result is None or not result.moves:
            return _pack(_Tier.NO_MOVE)
        if not result.won:
            return _pack(
                _Tier.NOT_WON,
                runs_short=_MOST_RUNS - result.runs,
                turned_short=_MOST_TURNED - result.turned,
                moves=result.moves,
            )
        return {
            Order.MOVES: result.moves,
            Order.SCORE: -result.score,
            Order.TIME: result.seconds,
        }[order]


async def contest_and_entry(
    records: Transaction, user_key: str
) -> tuple[Contest | None, Entry | None]:
    await records.fetch(CONTEST, entry_name(user_key))
    return await records.get(CONTEST, Contest), await records.get(entry_name(user_key), Entry)


def put_entry(records: Transaction, contest: Contest, user_key: str, entry: Entry) -> None:
    records.put(entry_name(user_key), entry)
    records.rank(STANDINGS, user_key, entry.standing(contest.terms.order))


class ContestFullError(Exception):
    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self.limit = limit


async def enter(services: Services, contest_id: str, user: User, group: str) -> Entry | None:
    """Their entry, new or old; None if they have none and it is too late.

    Raises ContestFullError.
    """

    async def work(records: Transaction) -> Entry | None:
        contest, entry = await contest_and_entry(records, user.key)
        if entry is None and contest and contest.takes_entries(services.clock()):
            if most := MOST_ENTRANTS.get(contest.kind):
                if await services.store.count(records.space, STANDINGS) >= most:
                    raise ContestFullError(most)
                records.put(CONTEST, contest)  # Two who want the last seat cannot both commit.
            entry = Entry(name=user.name[:64], group=group)
            put_entry(records, contest, user.key, entry)
        return entry

    return await transact(services.store, contest_space(contest_id), work)


def result_of(saved: SavedGame) -> Result:
    view = saved.view()
    return Result(
        won=view.won,
        over=saved.is_over,
        runs=view.runs,
        turned=view.turned,
        moves=view.moves,
        hints=saved.game.hints,
        score=view.score,
        seconds=int(saved.seconds or 0) if view.won else 0,
        resumptions=saved.resumptions,
    )


async def report(services: Services, user_key: str, saved: SavedGame, name: str = "") -> None:
    """Copy a game's result, and their present name, to its entry.

    Repeated or overtaken reports change nothing."""
    result = result_of(saved)

    async def work(records: Transaction) -> Contest | None:
        contest, entry = await contest_and_entry(records, user_key)
        if not contest or not entry or contest.is_revealed:
            return None
        is_newer = entry.result is None or entry.result.age < result.age
        is_renamed = bool(name and entry.name) and entry.name != name[:64]
        if not is_newer and not is_renamed:
            return None
        entry.result = result if is_newer else entry.result
        entry.name = name[:64] if is_renamed else entry.name
        put_entry(records, contest, user_key, entry)
        return contest

    contest = await transact(services.store, contest_space(saved.id), work)
    if contest and contest.is_running(services.clock()):
        await schedule.refresh_posts(services, contest)
