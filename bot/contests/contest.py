"""What is stored for a contest: its terms, its deal and how far it has got."""

import hashlib
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, ClassVar

import msgspec

from bot.storage.base import Store
from bot.storage.records import Migration, Record, change_record, load
from bot.support.ids import is_id
from engine.game import Game
from engine.lines import read_line, winning_line
from engine.scoring import Scoring
from engine.variants import VARIANTS

CONTEST = "contest"
WORLD = "world"
"""The group that private chats share for the worldwide daily."""
LONGEST_CONTEST = 14 * 24 * 3600
"""The seconds to which a contest can be extended."""
DAY_GRACE = 2 * 3600
"""How long after midnight a day's contest can still be played."""


def contest_space(contest_id: str) -> str:
    return f"t:{contest_id}"


class Kind(StrEnum):
    """The kinds of contest. The feature that owns each one registers its `ContestRules`."""

    TOURNAMENT = "tournament"
    RACE = "race"
    """A tournament whose entrants wait in a lobby and start together."""
    DAILY = "daily"
    DUEL = "duel"
    """Two players, from anywhere, in no group."""
    KNOCKOUT = "knockout"
    """Nobody has a game in it. It holds the lobby and the bracket, and its rounds are played."""
    ROUND = "round"
    """One round of a knockout: all its duels share one deal."""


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
    """What a contest's starter chose. A rematch has the same terms."""

    variant: str
    suits: int
    scoring: Scoring
    length: float
    """In seconds."""
    order: Order = Order.MOVES
    hints: bool = False
    race: bool = False
    knockout: bool = False
    """In a knockout, ``length`` is that of each round."""


class Venue(msgspec.Struct, omit_defaults=True):
    """A group that takes part, and the messages that the contest has there."""

    group: str
    thread: str = ""
    message: str = ""
    shown: str = ""
    """A hash of what the contest's message there says, to spare needless edits."""
    announced: bool = False
    """The group has been told the result, so its messages need no more edits."""
    season: str = ""
    """The month whose champion a daily's post announces."""


class Round(msgspec.Struct):
    """One column of a knockout's bracket."""

    contest: str
    players: list[str]
    """The players' keys, in pairs. An empty key is a bye."""
    winners: list[str] = msgspec.field(default_factory=list)


def _add_kind(fields: dict[str, Any]) -> None:
    """Format 1 left the kind to be worked out from other fields."""
    if fields.get("day"):
        fields["kind"] = Kind.DAILY
    else:
        is_race = msgspec.convert(fields["terms"], Terms).race
        fields["kind"] = Kind.RACE if is_race else Kind.TOURNAMENT


def _drop_interferers(fields: dict[str, Any]) -> None:
    """Format 2 listed a starter who had ended it early, which only an admin can now do."""
    fields.pop("interferers", None)


class Contest(Record):
    FORMAT = 3
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {1: _add_kind, 2: _drop_interferers}

    id: str
    terms: Terms
    seed: str
    state: State
    starts: float
    """When it started or, while it is in its lobby, when it will start by itself."""
    ends: float
    home: str
    """The key of the group that it belongs to; empty if it belongs to none."""
    venues: list[Venue]
    starter: str = ""
    friendly: bool = False
    """Somebody named its deal, so it changes no rating or streak."""
    proof: str = ""
    """A line that wins it."""
    day: str = ""
    """For a daily, the day that it belongs to."""
    last_entry: float | None = None
    """For a daily, its midnight. It can be joined until its end, but is no longer today's."""
    link_code: str = ""
    settled: bool = False
    """Every entrant's game has been ended, and every rating applied."""
    # A plain default would be left out of the stored record.
    kind: Kind = msgspec.field(default_factory=lambda: Kind.TOURNAMENT)

    joins_by_tap: bool = False
    """The platform would not say who is a member, so its Join button must not be a link."""
    is_by_member: bool = False
    """A member who is no admin started it, which limits what it does to ratings."""
    is_skipped: bool = False
    """It never ran: the bot was down for all of its time or, for a daily, nobody opened it."""
    local_start: str = ""
    """The time of day that its starter named, which the clocks may skip on its own day."""
    is_scheduled: bool = False
    """It was given a start time. Until then it leaves its groups free for other tournaments."""
    is_weekly: bool = False
    extended_by: str = ""
    """A hash of the last request that gave it more time."""
    rounds: list[Round] = msgspec.field(default_factory=list)
    parent: str = ""
    """For a round, the id of its knockout."""
    rivalry: str = ""
    """For a duel that has both its players, the id of their running score."""

    @property
    def commitment(self) -> str:
        """The seed's hash, published at the start to show that the deal is not changed later."""
        return hashlib.sha256(self.seed.encode()).hexdigest()

    @property
    def par(self) -> int:
        """The number of moves in its proof; 0 if it has none."""
        return len(winning_line(self.new_game().opening, read_line(self.proof)) or ())

    @property
    def is_worldwide(self) -> bool:
        return self.home == WORLD

    @property
    def is_revealed(self) -> bool:
        return self.state in (State.CLOSED, State.CANCELLED)

    def is_running(self, now: float) -> bool:
        return self.state is State.RUNNING and now < self.ends

    def is_on(self, now: float) -> bool:
        """Whether it is in its lobby or running."""
        return self.state is State.LOBBY or self.is_running(now)

    @property
    def playing_id(self) -> str:
        """The contest that has the games: a knockout's present round, or else this one."""
        return self.rounds[-1].contest if self.rounds else self.id

    def venue(self, group: str) -> Venue | None:
        return next((venue for venue in self.venues if venue.group == group), None)

    def forget_posts(self) -> None:
        """Have each group get a new message, rather than an edit of its last."""
        for venue in self.venues:
            venue.message = venue.shown = ""

    def new_game(self) -> Game:
        terms = self.terms
        return Game.new(VARIANTS[terms.variant], terms.suits, self.seed, terms.scoring)


async def load_contest(store: Store, contest_id: str) -> Contest | None:
    """Read a contest. The id may come from a player: text that is no id finds nothing."""
    if not is_id(contest_id):
        return None
    return await load(store, contest_space(contest_id), CONTEST, Contest)


async def playing_contest(store: Store, contest: Contest) -> Contest:
    """The contest that has the games: the present round if it has rounds, or else itself."""
    return await load_contest(store, contest.playing_id) or contest


async def change_contest(
    store: Store, contest_id: str, change: Callable[[Contest], object]
) -> Contest | None:
    return await change_record(store, contest_space(contest_id), CONTEST, Contest, change)
