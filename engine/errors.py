"""Refusals as data. Whoever talks to the player puts them into words."""

from dataclasses import dataclass

from engine.cards import Card, Pile
from engine.moves import Move


class RefusalError(Exception):
    """The engine declined, and nothing changed."""


class UnreadableError(RefusalError):
    """The text does not say one clear thing."""


class IllegalMoveError(RefusalError):
    """The move is clear, and the rules forbid it."""


@dataclass
class NotAMoveError(UnreadableError):
    text: str


@dataclass
class AmbiguousError(UnreadableError):
    readings: tuple[str, str]
    """Two things that the text could mean, each spelled so that it has only one meaning."""


@dataclass
class ChainTooLongError(UnreadableError):
    limit: int


@dataclass
class HowManyError(UnreadableError):
    """A column that is all one run was sent to an empty column, with no count."""

    source: int
    target: int
    most: int


@dataclass
class WhichMoveError(UnreadableError):
    """A move was named by its cards, and no single move fits."""

    text: str
    moves: tuple[Move, ...]
    """Those that fit or, if none does, those that may have been meant."""
    is_ambiguous: bool


@dataclass
class BadSeedError(UnreadableError):
    text: str


@dataclass
class MicrosoftNumberError(BadSeedError):
    """From ``limit`` on, PySolFC's "ms" numbers name other deals than its plain numbers."""

    limit: int


@dataclass
class NoSuchColumnError(IllegalMoveError):
    column: int
    columns: int


@dataclass
class SameColumnError(IllegalMoveError):
    column: int


@dataclass
class EmptySourceError(IllegalMoveError):
    column: int


@dataclass
class BadCountError(IllegalMoveError):
    column: int
    count: int
    face_up: int


@dataclass
class BrokenRunError(IllegalMoveError):
    """``card`` lies on ``under`` but is not the next lower rank."""

    column: int
    under: Card
    card: Card


class MixedSuitsError(BrokenRunError):
    """``card`` is the next lower rank, but of another suit."""


@dataclass
class WrongRankError(IllegalMoveError):
    cards: Pile
    target: int
    onto: Card


@dataclass
class NoPlaceError(IllegalMoveError):
    column: int
    cards: Pile


@dataclass
class GapsError(IllegalMoveError):
    columns: tuple[int, ...]


class EmptyStockError(IllegalMoveError):
    pass


@dataclass
class NothingToCollectError(IllegalMoveError):
    column: int | None


class RunsLeaveByThemselvesError(IllegalMoveError):
    pass


class NothingToUndoError(IllegalMoveError):
    pass


class NothingToRedoError(IllegalMoveError):
    pass


class CardSeenError(IllegalMoveError):
    """In a contest, a move that showed a new card cannot be taken back."""


@dataclass
class NotYourTurnError(IllegalMoveError):
    player: str
    """The name of the one whose turn it is."""


@dataclass
class NotYourMoveError(IllegalMoveError):
    """At a shared table, the move to take back was somebody else's."""

    player: str


class GameOverError(IllegalMoveError):
    pass


@dataclass
class TooManyMovesError(IllegalMoveError):
    limit: int


class NoDealInPuzzleError(IllegalMoveError):
    pass


@dataclass
class NotUnseenError(IllegalMoveError):
    """A card was said to have turned up, and every copy of it is somewhere else."""

    card: Card


@dataclass
class TooManyNamedError(IllegalMoveError):
    wanted: int
