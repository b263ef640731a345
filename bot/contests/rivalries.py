"""The running score between two players, from their challenges and duels."""

from collections.abc import Callable

import msgspec

from bot.contests.contest import Order, Terms, short_id
from bot.contests.entries import Result
from bot.contests.services import Services
from bot.players.keys import RIVALRIES, player_space
from bot.storage.base import Rank, Store, Write
from bot.storage.records import Record, Transaction, load, transact

RIVALRY = "rivalry"
_BOUTS_KEPT = 20


class Bout(msgspec.Struct):
    """One deal that both have played."""

    id: str
    """That of the challenge or the duel."""
    results: dict[str, Result]
    counts: bool = True
    """If not, one of them used the hidden cards, had the deal before, or made no move."""
    is_news: bool = True
    """If not, many are answering one challenge, and its sender is told without a sound."""

    @property
    def winner(self) -> str:
        """Empty for a draw."""
        (one, first), (other, second) = self.results.items()
        lead = second.standing(Order.MOVES) - first.standing(Order.MOVES)
        if not lead:
            return ""
        return one if lead > 0 else other


class Rivalry(Record):
    id: str
    names: dict[str, str]
    terms: Terms
    """Those of their last game, for a rematch."""
    since: int = 0
    """When they first met. It keeps their rematches apart from those of an erased rivalry."""
    wins: dict[str, int] = msgspec.field(default_factory=dict)
    bouts: list[Bout] = msgspec.field(default_factory=list)
    rematch: str = ""
    """Their latest, which may be over."""

    def rival_of(self, user_key: str) -> str:
        return next(key for key in self.names if key != user_key)

    def bout(self, bout_id: str) -> Bout | None:
        return next((bout for bout in self.bouts if bout.id == bout_id), None)

    def count(self, bout: Bout) -> None:
        """One that was counted before is replaced, as when a resignation was taken back."""
        if earlier := self.bout(bout.id):
            self._add(earlier, -1)
            self.bouts.remove(earlier)
        self._add(bout, 1)
        self.bouts = [*self.bouts, bout][-_BOUTS_KEPT:]

    def _add(self, bout: Bout, wins: int) -> None:
        if bout.counts and bout.winner:
            self.wins[bout.winner] = self.wins.get(bout.winner, 0) + wins


def rivalry_space(rivalry_id: str) -> str:
    return f"r:{rivalry_id}"


def rivalry_id_of(*user_keys: str) -> str:
    return short_id("rivals", *sorted(user_keys))


async def load_rivalry(store: Store, rivalry_id: str) -> Rivalry | None:
    """The id may come from a player, so anything that is not one finds nothing."""
    if not (rivalry_id.isascii() and rivalry_id.isalnum()):
        return None
    return await load(store, rivalry_space(rivalry_id), RIVALRY, Rivalry)


async def meet(services: Services, names: dict[str, str], terms: Terms) -> str:
    """Two players, by key, are about to play one deal. Returns the id of their rivalry."""
    rivalry_id = rivalry_id_of(*names)

    async def work(records: Transaction) -> None:
        rivalry = await records.get(RIVALRY, Rivalry) or Rivalry(
            id=rivalry_id, names={}, terms=terms, since=int(services.clock())
        )
        rivalry.names = names
        rivalry.terms = terms
        records.put(RIVALRY, rivalry)

    for key in names:  # First, so that /forget can always find it.
        listed = Rank(RIVALRIES, rivalry_id, services.clock())
        await services.store.commit(player_space(key), {}, [], [listed])
    await transact(services.store, rivalry_space(rivalry_id), work)
    return rivalry_id


async def change_rivalry(store: Store, rivalry_id: str, change: Callable[[Rivalry], None]) -> None:
    async def work(records: Transaction) -> None:
        if rivalry := await records.get(RIVALRY, Rivalry):
            change(rivalry)
            records.put(RIVALRY, rivalry)

    await transact(store, rivalry_space(rivalry_id), work)


async def erase(store: Store, rivalry_id: str) -> None:
    await store.commit(rivalry_space(rivalry_id), {}, [Write(RIVALRY, None)])
