"""What came of an action. By the time that a caller has one, it has been saved."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import TypeAlias

from bot.contests.puzzle_races import PuzzleRace
from bot.contests.standings import Row
from bot.play.snapshots import ContestSummary, GameRef, Permit, Snapshot
from engine.cards import Card, Pile, Suit
from engine.coaching import Grade, Review
from engine.errors import RefusalError
from engine.game import Game
from engine.hints import Reason as HintReason
from engine.lines import Line, Verdict
from engine.moves import Action as TableAction
from engine.scoring import Scoring
from engine.variants import Variant
from engine.view import View


@dataclass(frozen=True, slots=True)
class Moved:
    """A move, a deal or a collection."""

    action: TableAction
    cards: Pile = ()
    """Those that a move took."""
    cost: int = 1
    """How many moves it counts as: several, for a sequence of mixed suits."""


@dataclass(frozen=True, slots=True)
class Undone:
    pass


@dataclass(frozen=True, slots=True)
class Redone:
    pass


@dataclass(frozen=True, slots=True)
class Turned:
    column: int
    card: Card


@dataclass(frozen=True, slots=True)
class RunCompleted:
    suit: Suit


@dataclass(frozen=True, slots=True)
class Won:
    pass


Event: TypeAlias = Moved | Undone | Redone | Turned | RunCompleted | Won


@dataclass(frozen=True)
class Outcome:
    """A game after an action, and what happened to it, in order."""

    game: Snapshot
    events: tuple[Event, ...] = ()

    @property
    def view(self) -> View:
        return self.game.view

    @property
    def revision(self) -> int:
        return self.game.revision

    @property
    def allowed(self) -> frozenset[Permit]:
        return self.game.allowed

    @property
    def ref(self) -> GameRef:
        """What to name in the next action."""
        return self.game.ref

    @property
    def steps(self) -> list[Moved | Undone | Redone]:
        """The events that the player caused directly."""
        return [event for event in self.events if isinstance(event, Moved | Undone | Redone)]


@dataclass(frozen=True, kw_only=True)
class Played(Outcome):
    stopped_by: RefusalError | None = None
    """Why the rest was not played, if only the first few steps were."""
    runs_gained: int = 0


@dataclass(frozen=True, kw_only=True)
class Started(Outcome):
    is_proven: bool = False
    """The deal is new, and known to be winnable."""
    is_restart: bool = False
    grade: Grade | None = None


@dataclass(frozen=True, kw_only=True)
class Hinted(Outcome):
    plan: Line
    """Empty if nothing useful was found."""
    reason: HintReason | None
    """For its first action."""
    chance: float | None = None
    """None in a live ranked game, and when the coach was not to be had."""
    place: int = 1
    """1 for the best plan, 2 for the next best."""
    is_again: bool = False
    """They asked for another plan, and there is none."""


@dataclass(frozen=True, kw_only=True)
class Finished(Outcome):
    verdict: Verdict


@dataclass(frozen=True, kw_only=True)
class Checked(Outcome):
    verdict: Verdict
    moves_back: int = 0
    """How many undos lead to a position that can be won; 0 if there is nothing to go back to."""


@dataclass(frozen=True, kw_only=True)
class Solved(Outcome):
    line: Line
    views: tuple[View, ...]
    """The table before each action of the line, and after the last."""
    is_new: bool
    """It was searched for just now, rather than remembered."""


@dataclass(frozen=True, kw_only=True)
class Reviewed(Outcome):
    par: int
    """0 if no win is known."""
    review: Review


@dataclass(frozen=True, kw_only=True)
class Revealed(Outcome):
    whole_game: Game
    """With its hidden cards."""


@dataclass(frozen=True, kw_only=True)
class Entered(Outcome):
    is_new: bool
    """Their attempt begins now."""
    yesterday: Row | None = None
    """With a new daily: how they ended in the one before."""


@dataclass(frozen=True, slots=True)
class InLobby:
    """They are entered in a contest that has not started."""

    contest: ContestSummary


@dataclass(frozen=True, slots=True)
class Organised:
    """A contest was opened or changed."""

    contest: ContestSummary


@dataclass(frozen=True, slots=True)
class Cancelled:
    is_void: bool
    """If not, it was only ended: a player cannot wipe out a rival's rated result."""


@dataclass(frozen=True, slots=True)
class LinkCode:
    code: str


@dataclass(frozen=True, slots=True)
class Done:
    pass


@dataclass(frozen=True, slots=True)
class IssuedPass:
    token: str = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Challenged(Outcome):
    challenge_id: str
    """Empty if there is no result to beat yet, so that only the deal can be passed on."""


@dataclass(frozen=True, slots=True)
class Unlinked(Done):
    has_left: bool
    """The group has also left a tournament that another group started."""


@dataclass(frozen=True, slots=True)
class Linked:
    """Two groups are linked, and neither has a tournament on."""


@dataclass(frozen=True, slots=True)
class DailyChoice:
    group_id: str
    """It stands for the group in `PlayDaily` and `ListDays`."""
    title: str
    """The group's; empty if it is not known."""
    is_worldwide: bool
    variant: Variant
    suits: int
    has_begun: bool


class DayMark(StrEnum):
    WON = auto()
    PLAYED = auto()
    WON_LATER = auto()
    MISSED = auto()


@dataclass(frozen=True, slots=True)
class PastDay:
    day: str
    variant: Variant
    suits: int
    mark: DayMark


@dataclass(frozen=True, slots=True)
class Calendar:
    group_id: str
    days: tuple[PastDay, ...]
    """Up to seven, oldest first."""
    has_earlier: bool


@dataclass(frozen=True, slots=True)
class PastDeal:
    """What `NewGame` needs to deal a closed contest's cards again."""

    variant: Variant
    suits: int
    scoring: Scoring
    seed: str


@dataclass(frozen=True, slots=True)
class PuzzleRaceOpened:
    race: PuzzleRace
