"""What the coach is asked and what it answers. None of it holds a hidden card."""

from dataclasses import dataclass
from enum import StrEnum, auto

from engine.hints import Plan
from engine.moves import Action
from engine.view import View

LOWEST_KNOWN_CHANCE = 0.1
"""Too few games are won from below this chance to give it a figure."""


@dataclass(frozen=True, slots=True)
class Advice:
    plan: Plan
    """The actions to play next; empty if nothing useful was found."""
    chance: float | None = None
    """The table's chance to win, playing like the coach; None if it was not worked out."""


@dataclass(frozen=True, slots=True)
class Turn:
    """What was played from one new card to the next, or to the end of the game."""

    view: View
    actions: Plan


@dataclass(frozen=True, slots=True)
class Judgement:
    """The coach's verdict on a turn, which leaves out the luck of the card that it showed."""

    best: float
    """The chance to win with the coach's plan."""
    played: float
    """The chance to win with the player's actions. It is never above the coach's."""
    slip: float
    """The log-odds that the turn lost. They tell good from bad even in a game that is decided."""
    followed: int
    """How many of the turn's actions came before the mistake."""
    better: Plan
    """The coach's plan from the table on which the mistake was made."""
    before: float
    """That table's own chance to win, if the turn cost anything."""
    after: float
    """What the mistake and the rest of the turn left of it."""


class Grade(StrEnum):
    """How hard a deal is. Each grade holds a third of a variant's deals at one number of suits."""

    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


@dataclass(frozen=True, slots=True)
class Point:
    """What one action did to the chance to win."""

    chosen: float
    """The chance to win after the action, before any card that it showed."""
    shown: float
    """The chance to win once any card that the action showed was seen."""
    is_deal: bool = False
    is_appraised: bool = True
    """Whether ``shown`` is this table's own chance. If not, it is carried over to draw a line."""


class Habit(StrEnum):
    """A kind of mistake, told by what the coach's plan achieves that the player's turn did not."""

    EARLY_DEAL = auto()
    """They dealt, and it turns a card."""
    LOST_GAP = auto()
    """They filled an empty column for good, where it keeps one or makes better use of it."""
    MISSED_GAP = auto()
    """They gave up no empty column, but it turns a card and makes one."""
    OFF_SUIT = auto()
    """They put more cards on other suits than it does, and it makes more joins in suit."""
    MISSED_JOIN = auto()
    """It makes more joins in suit."""


@dataclass(frozen=True, slots=True)
class Mistake:
    after_moves: int
    view: View
    played: Action
    better: Plan
    chance: float
    chance_after: float
    cost: float
    """Of the whole turn."""
    rest_of_turn: Plan = ()
    """What was played from ``played`` to the next new card."""


@dataclass(frozen=True, slots=True)
class Review:
    """How a game went. ``first_chance + luck - cost`` is the chance to win at its end."""

    first_chance: float
    points: tuple[Point, ...]
    """A point for each action that was not undone."""
    luck: float
    cost: float
    accuracy: float | None
    """How near the play came to the coach's, from 0 to 1; None if nothing was played."""
    mistakes: tuple[Mistake, ...]
    """The choices that cost the most, costliest first."""
    slips: tuple[Mistake, ...] = ()
    """Every choice that cost more than the coach's own error, in the order of play."""
