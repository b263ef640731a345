"""What a store promises.

Records and sorted sets live in *spaces*, such as one player's. Every operation stays inside one
space, which is one hash slot in Redis Cluster, and a commit is all or nothing.
"""

import math
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

REVISION_BYTES = 8
UNCHECKED = "Could not check"
"""How a risk begins if the store would not say."""
LOSES_GAMES = "Redis loses games"
"""How a risk begins if the bot should not start with it."""


class StoreError(Exception):
    """The store could not be reached or refused the work. A write may or may not have landed."""


class StoreInUseError(StoreError):
    """Another process has the store, and the work cannot be done beside it."""


@dataclass(frozen=True, slots=True)
class Stored:
    revision: bytes
    """Random, and new with every write, so an old one can never come to match again."""
    data: bytes


@dataclass(frozen=True, slots=True)
class Write:
    name: str
    data: bytes | None
    """None deletes the record."""
    lifetime: float | None = None
    """Seconds until it expires; None keeps it for good."""


@dataclass(frozen=True, slots=True)
class Rank:
    name: str
    member: str
    score: float | None
    """None takes the member out of the set."""


@dataclass(frozen=True, slots=True)
class Key:
    space: str
    name: str
    is_set: bool = False
    lifetime: float | None = None


class Store(Protocol):
    async def read(self, space: str, names: Sequence[str]) -> list[Stored | None]: ...

    async def commit(
        self,
        space: str,
        expected: Mapping[str, bytes | None],
        writes: Sequence[Write] = (),
        ranks: Sequence[Rank] = (),
    ) -> bool:
        """Apply everything if each expected record has that revision (None: is absent)."""

    async def members(
        self, space: str, name: str, *, skip: int = 0, limit: int = 100, up_to: float = math.inf
    ) -> list[tuple[str, float]]:
        """A page of a sorted set, by rising score and then by member."""

    async def count(self, space: str, name: str, *, below: float = math.inf) -> int: ...

    def scan(self) -> AsyncIterator[Key]:
        """Every record and set, in no order and maybe twice. For the host's tools, not for play."""

    async def risks(self) -> list[str]:
        """Ways in which it is set up to lose games, each with its remedy."""

    async def close(self) -> None: ...


async def all_members(store: Store, space: str, name: str) -> list[tuple[str, float]]:
    """In one read, because members that move between pages could be missed."""
    joining = 500  # Room for those that arrive after the count.
    return await store.members(space, name, limit=await store.count(space, name) + joining)


def new_revision() -> bytes:
    return secrets.token_urlsafe(REVISION_BYTES).encode()[:REVISION_BYTES]
