"""What a player can do to the table. Columns count from 0 here, and from 1 in all text."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Move:
    source: int
    target: int
    count: int


@dataclass(frozen=True, slots=True)
class Deal:
    pass


@dataclass(frozen=True, slots=True)
class Collect:
    """Take a completed run off the table, in a game that keeps them there."""

    column: int


Action: TypeAlias = Move | Deal | Collect

DEAL = Deal()
