"""What is stored for a contest, and the order of its table."""

import base64
import hashlib
from enum import StrEnum

import msgspec

from bot.storage.base import Store
from bot.storage.records import Record, load
from engine.game import Game
from engine.lines import read_line, winning_line
from engine.scoring import Scoring
from engine.variants import VARIANTS

CONTEST = "contest"
TABLE = "table"


def contest_space(contest_id: str) -> str:
    return f"t:{contest_id}"


def entry_name(user_key: str) -> str:
    return f"entry:{user_key}"


def short_id(*parts: str, length: int = 12) -> str:
    """The same parts give the same id, which makes creating a contest safe to repeat."""
    digest = hashlib.sha256(" ".join(parts).encode()).digest()
    return base64.b32encode(digest)[:length].decode().lower()


class State(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    CLOSING = "closing"
    """No move counts any more, and the results are being gathered."""
    CLOSED = "closed"
    CANCELLED = "cancelled"


class Order(StrEnum):
    """How the winners rank among themselves."""

    MOVES = "moves"
    SCORE = "score"
    TIME = "time"


class Terms(msgspec.Struct):
    variant: str
    suits: int
    scoring: Scoring
    length: float
    order: Order = Order.MOVES
    hints: bool = False
    race: bool = False


class Venue(msgspec.Struct, omit_defaults=True):
    """A group that takes part, and the messages that the contest has there."""

    group: str
    thread: str = ""
    message: str = ""
    shown: str = ""
    """A hash of what that message says, to spare needless edits."""
    announced: bool = False


class Contest(Record):
    id: str
    terms: Terms
    seed: str
    state: State
    starts: float
    """In the lobby: when it starts by itself."""
    ends: float
    home: str
    """The key of the group that it belongs to."""
    venues: list[Venue]
    starter: str = ""
    friendly: bool = False
    proof: str = ""
    """A line that wins it."""
    day: str = ""
    """Set for a daily."""
    last_entry: float | None = None
    """When joining ends, if that is before the end."""
    link_code: str = ""
    settled: bool = False
    """Every entrant's game is sealed and every rating applied."""

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.seed.encode()).hexdigest()

    @property
    def par(self) -> int:
        return len(winning_line(self.new_game().opening, read_line(self.proof)) or ())

    @property
    def is_revealed(self) -> bool:
        return self.state in (State.CLOSED, State.CANCELLED)

    def is_running(self, now: float) -> bool:
        return self.state is State.RUNNING and now < self.ends

    def is_on(self, now: float) -> bool:
        return self.state is State.LOBBY or self.is_running(now)

    def takes_entries(self, now: float) -> bool:
        if self.terms.race:
            return self.state is State.LOBBY
        return self.is_running(now) and now < (self.last_entry or self.ends)

    def venue(self, group: str) -> Venue | None:
        return next((venue for venue in self.venues if venue.group == group), None)

    def new_game(self) -> Game:
        terms = self.terms
        return Game.new(VARIANTS[terms.variant], terms.suits, self.seed, terms.scoring)


class Result(msgspec.Struct, omit_defaults=True):
    won: bool = False
    over: bool = False
    runs: int = 0
    turned: int = 0
    moves: int = 0
    hints: int = 0
    score: int = 0
    seconds: int = 0

    @property
    def age(self) -> int:
        """Grows with every change to a game, so a late report cannot undo a newer one."""
        return self.moves + self.hints + self.over


class Entry(Record):
    name: str
    group: str
    result: Result | None = None
    """None until the board has been shown."""
    disqualified: bool = False

    @property
    def has_won(self) -> bool:
        return bool(self.result and self.result.won and not self.disqualified)

    @property
    def is_placed(self) -> bool:
        return bool(self.result and self.result.moves and not self.disqualified)

    def standing(self, order: Order) -> float:
        """Lower is better and equal is a tie. It fits the 53 bits of a sorted set's score."""
        result = self.result
        if self.disqualified:
            return 3 * 2**50
        if result is None or not result.moves:
            # By fewest moves alone, giving up at once would beat a fruitless try.
            return 2 * 2**50
        if not result.won:
            return 2**50 + ((31 - result.runs) * 256 + 255 - result.turned) * 2**32 + result.moves
        return {
            Order.MOVES: result.moves,
            Order.SCORE: -result.score,
            Order.TIME: result.seconds,
        }[order]


async def load_contest(store: Store, contest_id: str) -> Contest | None:
    """The id may come from a player, so anything that is not one finds nothing."""
    if not (contest_id.isascii() and contest_id.isalnum()):
        return None
    return await load(store, contest_space(contest_id), CONTEST, Contest)
