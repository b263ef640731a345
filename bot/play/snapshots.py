"""A game or a contest as a player may see it. No hidden card or secret seed is in here."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Self

from bot.contests.contest import Contest, Kind, Order, State, Terms
from bot.contests.entries import Result
from bot.contests.rivalries import Bout, Rivalry
from bot.contests.standings import Row
from bot.players.games import Best, Side
from bot.players.keys import CASUAL
from engine.cards import Pile
from engine.moves import Action
from engine.puzzles import Aim
from engine.scoring import Item, Scoring
from engine.tactics.merits import no_moves_left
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
    CHANCE = auto()
    """Showing the chance to win."""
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
    FROM_ELSEWHERE = auto()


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
    is_weekly: bool = False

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
            is_weekly=contest.is_weekly,
        )


@dataclass(frozen=True, slots=True)
class Standings:
    contest: ContestSummary
    rows: tuple[Row, ...]
    """Best first. They may be only a part of the field."""
    entrants: int


@dataclass(frozen=True, slots=True)
class Placing:
    """Where a finished contest game stands."""

    place: int
    entrants: int
    ahead: Row | None
    """Whoever is just ahead."""
    par: int
    """0 if no win is known."""
    streak: int
    """In days for a daily, and otherwise in wins."""
    rating: int = 0
    """0 until the close."""
    rating_change: int = 0


@dataclass(frozen=True, slots=True)
class Match:
    """A challenge or a duel, from one player's side."""

    rivalry_id: str
    rival: str
    """Their name."""
    rival_result: Result | None
    """None while they are playing."""
    own_result: Result | None
    counts: bool
    wins: int
    losses: int
    """With the one before, the running score, which includes this game once both are done."""

    @property
    def lead(self) -> float | None:
        """Above 0 if they beat their rival, and None until both are done."""
        if self.own_result is None or self.rival_result is None:
            return None
        return self.rival_result.standing(Order.MOVES) - self.own_result.standing(Order.MOVES)

    @classmethod
    def after(cls, rivalry: Rivalry, bout: Bout, user_key: str) -> Self:
        rival = rivalry.rival_of(user_key)
        return cls(
            rivalry_id=rivalry.id,
            rival=rivalry.names[rival],
            rival_result=bout.results.get(rival),
            own_result=bout.results.get(user_key),
            counts=bout.counts,
            wins=rivalry.wins.get(user_key, 0),
            losses=rivalry.wins.get(rival, 0),
        )


@dataclass(frozen=True, slots=True)
class PuzzleState:
    aim: Aim
    par: int
    """The length of the shortest way."""
    is_solved: bool
    is_rated: bool
    answer: str
    """That way, as it is typed, once the puzzle is over."""
    rating: int
    rating_change: int
    """With the one before: theirs, once it is over."""


@dataclass(frozen=True, slots=True)
class Question:
    """A move waits until they say which cards it showed."""

    action: Action
    columns: tuple[int, ...]
    """Those still to be named, in order."""
    is_deal: bool
    candidates: Pile


@dataclass(frozen=True, slots=True)
class GameSummary:
    """Enough to route a request, without the cost of a view."""

    ref: GameRef
    variant: Variant
    is_over: bool
    is_casual: bool
    is_secret: bool
    waits_for_cards: bool = False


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
    placing: Placing | None = None
    match: Match | None = None
    records_set: tuple[Best, ...] = ()
    challenge_id: str = ""
    """For a casual game that is over: the challenge that carries its result."""
    just_turned: tuple[int, ...] = ()
    """The columns in which the last action turned a card."""
    side: Side | None = None
    puzzle: PuzzleState | None = None
    question: Question | None = None

    @property
    def board_name(self) -> str:
        """Games of one name take each other's place."""
        return CASUAL if self.is_casual else self.side or self.id

    @property
    def ref(self) -> GameRef:
        return GameRef(self.id, self.revision)

    @property
    def is_secret(self) -> bool:
        return Permit.SHARE not in self.allowed

    @property
    def is_stuck(self) -> bool:
        """It is still on, but no series of moves can turn a card or complete a run."""
        return not self.is_over and not self.puzzle and no_moves_left(self.view)
