"""A game or a contest as a player may see it. No hidden card or secret seed is in here."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Self

from bot.contests.contest import Contest, Kind, State, Terms
from bot.contests.standings import Row
from engine.advice import no_moves_left
from engine.scoring import Item, Scoring
from engine.variants import Variant
from engine.view import View


class Permit(StrEnum):
    """Something that a game may allow. `bot.play.permissions` decides."""

    MOVE = auto()
    """Also dealing, collecting and resigning."""
    UNDO = auto()
    REDO = auto()
    HINT = auto()
    FINISH = auto()
    RANK_MOVES = auto()
    """Offering the moves best first, which is advice of a kind."""
    CHECK = auto()
    SOLVE = auto()
    REVIEW = auto()
    REPLAY = auto()
    EXPORT = auto()
    SHARE = auto()
    """Showing its seed, and showing its table to other people."""
    RESTART = auto()
    RESUME = auto()
    """Taking a resignation back."""


class Uncounted(StrEnum):
    """Why a game sets no record."""

    ASSISTED = auto()
    """They asked for something that shows or uses its hidden cards."""
    PLAYED_BEFORE = auto()


@dataclass(frozen=True, slots=True)
class GameRef:
    id: str
    revision: int | None = None
    """If given, an action is refused unless the game is still at this revision."""


@dataclass(frozen=True, slots=True)
class ContestSummary:
    id: str
    kind: Kind
    terms: Terms
    state: State
    starts: float
    ends: float
    day: str
    friendly: bool
    is_worldwide: bool

    @classmethod
    def of(cls, contest: Contest) -> Self:
        return cls(
            id=contest.id,
            kind=contest.kind,
            terms=contest.terms,
            state=contest.state,
            starts=contest.starts,
            ends=contest.ends,
            day=contest.day,
            friendly=contest.friendly,
            is_worldwide=contest.is_worldwide,
        )


@dataclass(frozen=True, slots=True)
class Standings:
    contest: ContestSummary
    rows: tuple[Row, ...]
    """Best first. They may be only a part of the field."""
    entrants: int


@dataclass(frozen=True, slots=True)
class GameSummary:
    """Enough to route a request, without the cost of a view."""

    ref: GameRef
    variant: Variant
    is_over: bool
    is_casual: bool
    is_secret: bool


@dataclass(frozen=True, slots=True)
class Snapshot:
    """One of a player's games, at one revision."""

    id: str
    revision: int
    view: View
    scoring: Scoring
    score_items: tuple[Item, ...]
    is_over: bool
    allowed: frozenset[Permit]
    counts_for_records: bool
    counts_for_streaks: bool
    uncounted_because: Uncounted | None
    is_finishable: bool
    """No card is hidden, and a win has been found."""
    seed: str | None
    """None while it is secret, or if the table was not dealt from one."""
    is_casual: bool
    contest: ContestSummary | None
    """None for a casual game, and for one whose contest has been deleted."""

    @property
    def ref(self) -> GameRef:
        return GameRef(self.id, self.revision)

    @property
    def is_secret(self) -> bool:
        return Permit.SHARE not in self.allowed

    @property
    def is_stuck(self) -> bool:
        """It is still on, but no series of moves can turn a card or complete a run."""
        return not self.is_over and no_moves_left(self.view)
