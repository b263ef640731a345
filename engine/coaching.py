"""What the coach is asked and what it answers. None of it holds a hidden card."""

from dataclasses import dataclass
from enum import StrEnum, auto

from engine.hints import Plan
from engine.moves import Action
from engine.view import View


@dataclass(frozen=True, slots=True)
class Advice:
    plan: Plan
    """Empty if nothing useful was found."""
    chance: float | None = None
    """Of winning by this plan and then playing on like the coach; None if it was not worked out."""


@dataclass(frozen=True, slots=True)
class Turn:
    """What was played from one new card to the next, or to the end of the game."""

    view: View
    actions: Plan


@dataclass(frozen=True, slots=True)
class Judgement:
    """On a turn, before the luck of what it showed."""

    best: float
    """The chance to win with the coach's plan."""
    played: float
    """The chance with the player's, which is never put higher."""
    slip: float
    """The difference in log-odds, which still tells good from bad in a game that is decided."""
    followed: int
    """How many of the turn's actions came before the one that cost it."""
    better: Plan
    """The coach's plan from there."""


class Grade(StrEnum):
    """Each holds a third of the deals of one variant and number of suits."""

    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


@dataclass(frozen=True, slots=True)
class Point:
    """What one action did to the chance to win."""

    chosen: float
    """The chance once it was made, before any card that it showed."""
    shown: float
    """The chance once that card was seen."""
    is_deal: bool = False


@dataclass(frozen=True, slots=True)
class Mistake:
    after_moves: int
    view: View
    played: Action
    better: Plan
    chance: float
    cost: float


@dataclass(frozen=True, slots=True)
class Review:
    """The first chance, with the luck and less the cost, makes the last."""

    first_chance: float
    points: tuple[Point, ...]
    """One for each action that stands."""
    luck: float
    cost: float
    accuracy: float | None
    """From 0 to 1; None if nothing was played."""
    mistakes: tuple[Mistake, ...]
    """Dearest first."""
