"""What came of an action. By the time that a caller has one, it has been saved."""

from dataclasses import dataclass, field
from typing import TypeAlias

from bot.contests.entries import Entry
from bot.contests.ranking import Row
from bot.contests.summaries import ContestSummary
from bot.core.snapshots import GameRef, Permit, Snapshot
from engine.cards import Card, Pile, Suit
from engine.coaching import Grade
from engine.errors import RefusalError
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
    """The cards that a move took."""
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
    left_unfinished: bool = False
    """The casual game before it was under way, and has been put aside."""
    grade: Grade | None = None


@dataclass(frozen=True, kw_only=True)
class Opened(Outcome):
    """They have turned to a game that they already had."""


@dataclass(frozen=True, kw_only=True)
class Hinted(Outcome):
    plan: Line
    """Empty if nothing useful was found."""
    reason: HintReason | None
    """Why the plan's first action is good."""
    chance: float | None = None
    """None in a live ranked game, and when no worker was free."""
    place: int = 1
    """1 for the best plan, 2 for the next best."""
    is_again: bool = False
    """They asked for another plan, and there is none."""
    is_simple: bool = False
    """No worker was free for the coach, so the plan comes from the simple planner."""
    stopped_counting: bool = False
    """The game counted for records until this hint."""


@dataclass(frozen=True, kw_only=True)
class Finished(Outcome):
    verdict: Verdict


@dataclass(frozen=True, kw_only=True)
class Entered(Outcome):
    is_new: bool
    """Their attempt begins now."""
    yesterday: Row[Entry] | None = None
    """When a daily begins: the player's final row in the day before's."""


@dataclass(frozen=True, slots=True)
class InLobby:
    """They are entered in a contest that has not started."""

    contest: ContestSummary
    starts_together: bool = False
    """Their game will be opened for them at the start."""


@dataclass(frozen=True, slots=True)
class Organised:
    """A contest was opened or changed."""

    contest: ContestSummary


@dataclass(frozen=True, slots=True)
class Done:
    pass


@dataclass(frozen=True, slots=True)
class IssuedPass:
    token: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class PastDeal:
    """What `NewGame` needs to deal a closed contest's cards again."""

    variant: Variant
    suits: int
    scoring: Scoring
    seed: str
