"""A game as one viewer may see it. No hidden card or secret seed is in here."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.contests.contest import Kind, Order
from bot.contests.entries import Entry, Result
from bot.contests.ranking import Row
from bot.contests.summaries import ContestSummary
from bot.players.games import Best, Side, Uncounted
from bot.players.identity import Owner
from bot.players.keys import CASUAL, REOPENED
from engine.cards import Pile, Suit
from engine.moves import Action
from engine.puzzles import Aim
from engine.scoring import Item, Scoring
from engine.tactics.merits import no_moves_left
from engine.variants import Variant
from engine.view import View


class Permit(StrEnum):
    """Something that a game may allow. `bot.core.permissions` decides."""

    MOVE = auto()
    """Moving, dealing, collecting and resigning."""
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
    """Asking for its seed, and showing its table to other people."""
    RESTART = auto()
    RESUME = auto()
    """Taking a resignation back."""
    STAR = auto()


class CutShort(StrEnum):
    """Why a contest's game has ended, when that was not its player's doing."""

    DEADLINE = auto()
    CANCELLED = auto()
    DISQUALIFIED = auto()


@dataclass(frozen=True, slots=True)
class GameRef:
    id: str
    revision: int | None = None
    """If given, an action is refused unless the game is still at this revision."""
    owner: Owner | None = None
    """None means the player who is asking."""

    @property
    def stamp(self) -> str:
        """The game's id and revision, as a button carries them."""
        return f"{self.id}.{self.revision}"


@dataclass(frozen=True, slots=True)
class Placing:
    """Where a finished contest game stands."""

    place: int
    entrants: int
    ahead: Row[Entry] | None
    """Whoever is just ahead."""
    par: int
    """The moves in the solver's win, or in the player's own if that is shorter; 0 if none."""
    streak: int
    """In days for a daily, and otherwise in wins."""
    rating: int = 0
    """The player's rating after the close; 0 until then."""
    rating_change: int = 0


@dataclass(frozen=True, slots=True)
class Match:
    """A game against one rival, from one player's side."""

    rivalry_id: str
    rival: str
    """The rival's name."""
    rival_result: Result | None
    """None while the rival is playing."""
    own_result: Result | None
    counts: bool
    wins: int
    """The player's wins against this rival, with this game once both are done."""
    losses: int

    @property
    def lead(self) -> float | None:
        """Above 0 if they beat their rival, and None until both are done."""
        if self.own_result is None or self.rival_result is None:
            return None
        return self.rival_result.standing(Order.MOVES) - self.own_result.standing(Order.MOVES)


@dataclass(frozen=True, slots=True)
class PuzzleState:
    aim: Aim
    par: int
    """The number of moves in the shortest solution."""
    is_solved: bool
    is_rated: bool
    answer: str
    """The shortest solution as it is typed; empty until the puzzle is over."""
    rating: int
    """The player's rating after this puzzle; 0 until it is over."""
    rating_change: int
    count: int = 1
    """How many gaps or joins its aim wants."""


@dataclass(frozen=True, slots=True)
class Question:
    """A move that waits until the player says which cards it showed."""

    action: Action
    columns: tuple[int, ...]
    """The columns whose cards are still to be named, in order."""
    is_deal: bool
    candidates: Pile


@dataclass(frozen=True, slots=True)
class Deed:
    """Something that was lately done at a shared table."""

    name: str
    label: str
    """As on a button. Empty for a deal or an undo."""
    is_undo: bool
    column: int | None
    """Where a move's cards went."""


@dataclass(frozen=True, slots=True)
class Share:
    """What one player has done at a shared table, in the moves that stand."""

    name: str
    moves: int
    turned: int
    runs: tuple[Suit, ...]


@dataclass(frozen=True, slots=True)
class Company:
    """Who plays a shared game."""

    thread: str
    recent: tuple[Deed, ...]
    """The latest last."""
    takes_turns: bool
    turns: tuple[str, ...]
    """The names of those who sat down, from the one whose turn it is."""
    turn_ends: float | None
    """When that player is passed over; None if nobody waits."""
    is_seated: bool
    """Whether the viewer is one of them."""
    shares: tuple[Share, ...]
    """Once the game is over: the greatest share first."""


@dataclass(frozen=True, slots=True)
class GameSummary:
    """What it takes to route a request about a game, without the cost of making its view."""

    ref: GameRef
    variant: Variant
    is_over: bool
    is_casual: bool
    is_secret: bool
    waits_for_cards: bool = False


@dataclass(frozen=True, slots=True)
class Snapshot:
    """One game, at one revision, with what its viewer may do to it."""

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
    uncounted_since: int
    """How many moves it had when it stopped counting."""
    is_finishable: bool
    """No card is hidden, and a win has been found."""
    finish_would_cost: bool
    """Finishing it now would be a hint, and so would stop it from counting."""
    seed: str | None
    """None if it has none, while it is secret, and while the game counts and can go on."""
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
    has_deals: bool = True
    """Whether the stock is dealt from. A game with no deals is never called stuck."""
    owner: Owner | None = None
    """None if it is the viewer's own."""
    is_aside: bool = False
    """Another game has taken its place, and it was opened from their history."""
    is_starred: bool = False
    company: Company | None = None
    cut_short: CutShort | None = None
    clock: tuple[float, float | None] | None = None
    """Its time is counted from the first of these, and up to the second. None until it runs."""

    @property
    def board_name(self) -> str:
        """The name of its live board. Games of one name take each other's place."""
        if self.is_aside:
            return REOPENED
        return CASUAL if self.is_casual else self.side or self.id

    @property
    def ref(self) -> GameRef:
        return GameRef(self.id, self.revision, self.owner)

    @property
    def is_secret(self) -> bool:
        return Permit.SHARE not in self.allowed

    @property
    def waits_for_rival(self) -> bool:
        """It is the game of an open duel that has no second player."""
        is_duel = self.contest is not None and self.contest.kind is Kind.DUEL
        return is_duel and self.is_secret and self.match is None

    @property
    def is_stuck(self) -> bool:
        """It is still on, but no series of moves can turn a card or complete a run."""
        return not self.is_over and self.has_deals and no_moves_left(self.view)
