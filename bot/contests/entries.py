"""What is stored for a player in a contest, and how their result ranks."""

from collections.abc import Mapping
from enum import IntEnum
from typing import ClassVar

import msgspec

from bot.contests.contest import CONTEST, Contest, Order
from bot.players.games import SavedGame
from bot.storage.records import Migration, Record, Transaction, only_adds_fields
from engine.variants import Variant

STANDINGS = "table"
"""The sorted set of a contest's entrants, by `Entry.standing`."""
_PODIUM_MIN_CARDS_TURNED = 10

# A standing packs these fields, from the most significant, into the 53 bits of a set's score.
_RUNS_BITS = 10
_TURNED_BITS = 8
_MOVES_BITS = 32
_MOST_RUNS = 31
_MOST_TURNED = 255


class _Tier(IntEnum):
    WON = 0
    NOT_WON = 1
    NO_MOVE = 2
    """It is a tier of its own because by fewest moves, giving up at once would beat a real try."""
    DISQUALIFIED = 3


def _pack(tier: _Tier, runs_short: int = 0, turned_short: int = 0, moves: int = 0) -> int:
    packed = (tier << _RUNS_BITS) + runs_short
    packed = (packed << _TURNED_BITS) + turned_short
    return (packed << _MOVES_BITS) + moves


def entry_name(user_key: str) -> str:
    return f"entry:{user_key}"


class Result(msgspec.Struct, omit_defaults=True):
    """How far a player's game has got."""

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
        """A number that grows with every change to a game, so that a late report is known."""
        return self.moves + self.hints + int(self.over) + 2 * self.resumptions

    def standing(self, order: Order) -> float:
        """The number that ranks it: lower is better, and equal is a tie."""
        return Entry(name="", group="", result=self).standing(order)


class Entry(Record):
    FORMAT = 3
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {1: only_adds_fields, 2: only_adds_fields}

    name: str
    group: str
    result: Result | None = None
    """None until the board has been shown."""
    disqualified: bool = False
    is_disqualified_by_rival: bool = False
    """A starter who is no admin disqualified them, so they are still rated by their play."""
    rating: int = 0
    """The player's rating after the close; 0 if they were not rated."""
    rating_change: int = 0
    is_ready: bool = False
    """In a lobby, they have said that it may start."""
    is_unreached: bool = False
    """Their board could not be sent to them, and they have not been told so in their group."""

    def progress(self, variant: Variant) -> float:
        """From 0 to 1. Turning cards makes two fifths of it, and completing runs the rest."""
        result = self.result if self.result and not self.disqualified else Result()
        turned = result.turned / max(1, sum(variant.face_down))
        return 1 if result.won else 0.4 * turned + 0.6 * result.runs / variant.runs

    @property
    def has_won(self) -> bool:
        return bool(self.result and self.result.won and not self.disqualified)

    @property
    def is_placed(self) -> bool:
        """Whether they have made a move, and are not disqualified."""
        return bool(self.result and self.result.moves and not self.disqualified)

    @property
    def is_done(self) -> bool:
        """Whether their game is over, or they are disqualified."""
        return self.disqualified or bool(self.result and self.result.over)

    @property
    def qualifies_for_podium(self) -> bool:
        """Whether they completed a run, or turned enough cards."""
        if self.result is None or self.disqualified:
            return False
        return self.result.runs > 0 or self.result.turned >= _PODIUM_MIN_CARDS_TURNED

    def standing(self, order: Order) -> float:
        """The number that ranks it: lower is better, and equal is a tie."""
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
        if order is Order.SCORE:
            return -result.score
        return result.seconds if order is Order.TIME else result.moves


def result_of(saved: SavedGame) -> Result:
    view = saved.view()
    return Result(
        won=view.won,
        over=saved.is_over or saved.is_aside,
        runs=view.runs,
        turned=view.turned,
        moves=view.moves,
        hints=saved.game.hints,
        score=view.score,
        seconds=int(saved.seconds or 0) if view.won else 0,
        resumptions=saved.resumptions,
    )


async def contest_and_entry(
    records: Transaction, user_key: str
) -> tuple[Contest | None, Entry | None]:
    await records.fetch(CONTEST, entry_name(user_key))
    return await records.get(CONTEST, Contest), await records.get(entry_name(user_key), Entry)


def put_entry(records: Transaction, contest: Contest, user_key: str, entry: Entry) -> None:
    records.put(entry_name(user_key), entry)
    records.rank(STANDINGS, user_key, entry.standing(contest.terms.order))
