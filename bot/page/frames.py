"""The frames that every page and the server exchange, whatever the feature. Columns count from 0.

`make frames` turns these classes, and each feature's requests, into the page's TypeScript types.
"""

import operator
from collections.abc import Iterable
from enum import StrEnum, auto
from functools import reduce
from typing import Annotated, ClassVar, Literal, TypeAlias

import msgspec
from msgspec import Meta

from bot.core.refusals import Reason
from bot.core.snapshots import Permit
from engine.coaching import Grade
from engine.game import MAX_MOVES
from engine.scoring import Scoring

MAX_FRAME = 8192
"""In bytes. Only Telegram's launch data and a pasted position come anywhere near it."""

Identifier: TypeAlias = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_.-]{0,64}\Z")]
SmallNumber: TypeAlias = Annotated[int, Meta(ge=0, le=255)]
MoveCount: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_MOVES)]
ThemeName: TypeAlias = Literal["", "light", "dark", "contrast"]


# The parts of what the server sends.


class JsonPart(msgspec.Struct, kw_only=True, rename="camel", omit_defaults=True):
    """Something that the server sends. A field that has its default value is left out."""


class ColumnJson(JsonPart):
    down: int
    """How many cards are face down."""
    up: str
    """The face-up cards, with two letters for each."""


class CardsJson(JsonPart):
    """All that it takes to lay the cards out."""

    columns: list[ColumnJson]
    stock: int
    """How many cards are in the stock."""
    deals: int
    """How many deals are left."""
    home: list[str]
    """The suit of each run that has left the table."""
    runs: int
    """How many runs it takes to win."""


class QuestionJson(JsonPart):
    """Asks which card a move turned up, in a game from elsewhere. The move waits for the answer."""

    text: str
    is_deal: bool
    cards: list[tuple[str, str]]
    """The code and the label of each card that it could be."""


class EndingJson(JsonPart):
    headline: str
    items: list[tuple[str, int]]
    """The label and the points of each part of the score."""
    seed: str
    lines: list[str]
    """The game's place, its records, or how a match stands."""
    rivalry: str
    """The id to ask for a rematch with. Empty until there can be one."""
    can_share: bool
    is_daily: bool


class CompanyJson(JsonPart):
    """What only a group's shared game has."""

    mover: str
    """Who took the last step; empty if nobody has."""
    column: int | None
    """Where that step's cards went, if it was a move."""
    deed: str
    """That step and its maker, in words."""
    turn: str
    """Who may move, in words."""
    takes_turns: bool
    is_seated: bool


class TableJson(CardsJson):
    game: str
    revision: int
    """The number of moves that the server has saved."""
    state: Literal["playing", "won", "over"]
    title: str
    variant: str
    suits: int
    scoring: Scoring
    score: int
    allowed: list[Permit]
    keeps_runs: bool
    """Whether a completed run stays until it is collected."""
    has_deals: bool
    deals_onto_gaps: bool
    clock: tuple[float, float | None] | None
    """As in a `Snapshot`, by the server's clock."""
    is_stuck: bool
    is_finishable: bool
    finish_would_cost: bool
    """Whether Finish would stop the game from counting."""
    is_casual: bool
    is_starred: bool
    side: str
    """The game's `Side`. Empty for a casual game or a contest's."""
    is_rated_puzzle: bool
    question: QuestionJson | None
    to_beat: str
    """A rival's result, in a game against one."""
    has_standings: bool
    counts: bool
    """Whether the game can set a record."""
    why_uncounted: str
    ending: EndingJson | None
    start: str = ""
    """What a hello names to come back to this game, if it is not the player's own."""
    company: CompanyJson | None = None
    is_watched: bool = False
    """Whether it is another player's game, which can only be looked at."""


class VisitorJson(JsonPart):
    name: str
    held: tuple[int, int] | None
    """The column and the row of the card that they are holding."""


class EntrantJson(JsonPart):
    place: int
    name: str
    share: float
    """How far their game has got, from 0 to 1."""
    is_ready: bool
    is_own: bool


class ContestJson(JsonPart):
    id: str
    title: str
    until: float | None
    """When it starts, for a lobby, and else when it ends. None once it has ended."""
    count: int
    entrants: list[EntrantJson]
    """The first few, and the player."""
    is_race: bool
    rival: str
    """In a knockout's round, whom they are drawn against."""
    mark: str
    """It changes whenever the standings may have."""


class RefusalJson(JsonPart):
    reason: Reason | None
    """None if the request failed, and was not refused by a rule."""
    text: str
    can_fill: bool = False
    """Whether a refused deal would go through if the empty columns were filled first."""


class SettingsJson(JsonPart):
    language: str
    theme: str
    four_colours: bool
    shows_chance: bool
    shows_name: bool
    reminder: str
    """The time of day of the player's reminder. Empty if they get none."""


class WordsJson(JsonPart):
    """All that the page says, in one language. Each list holds values with their labels."""

    language: str
    phrases: dict[str, str]
    cards: dict[str, str]
    """The spoken name of each card, by its code."""
    variants: list[tuple[str, str]]
    suits: list[tuple[int, str]]
    scorings: list[tuple[Scoring, str]]
    grades: list[tuple[Grade | None, str]]
    themes: list[tuple[ThemeName, str]]
    languages: list[tuple[str, str]]


class SetupJson(JsonPart):
    """What the page needs before it has a socket. It is written into the HTML."""

    words: WordsJson
    activity_id: str


# What the server sends.


class ServerFrame(JsonPart):
    """A whole frame from the server. Its ``type`` is its tag."""


class PageUpdate(ServerFrame, kw_only=True):
    """What the welcome and every answer may ask the page to show."""

    table: TableJson | None = None
    text: str = ""
    refusal: RefusalJson | None = None
    awaits: str = ""
    """The id of the contest whose lobby the player has just entered."""


class Welcome(PageUpdate, tag="welcome", kw_only=True):
    table: TableJson
    settings: SettingsJson
    words: WordsJson
    is_newcomer: bool
    player: str
    """Tells apart the players of one browser. It does not give away their id."""
    now: float
    session: str
    """The token to reconnect with."""
    access_token: str
    """What a Discord Activity gives to Discord's SDK. Empty elsewhere."""


class Answer(PageUpdate, tag="answer", kw_only=True):
    """The answer to a request. Any request may get this plain one, as when it is refused."""

    id: str = ""
    """The request's id. The connection fills it in."""


class TableChanged(ServerFrame, tag="table"):
    """The game has changed elsewhere."""

    table: TableJson


class OthersHere(ServerFrame, tag="others"):
    """Who else has the same shared table open."""

    others: list[VisitorJson]


class ContestNews(ServerFrame, tag="contests"):
    """How the contests that concern the page stand."""

    lobby: ContestJson | None = None
    playing: ContestJson | None = None
    """That of the game that is showing."""


class Offer(ServerFrame, tag="offer"):
    """News for the player, with one thing that they might do about it."""

    text: str
    action: Literal["join", "open", "rematch"]
    target: str
    """The id of the contest, the game or the rivalry."""


class SettingsChanged(ServerFrame, tag="settings"):
    settings: SettingsJson
    words: WordsJson


class Waiting(ServerFrame, tag="waiting"):
    """Something to show while an answer is slow to come."""

    text: str


class Pong(ServerFrame, tag="pong"):
    pass


class ByeReason(StrEnum):
    """Why the server ends a socket. After the first four, the page does not come back."""

    ERASED = auto()

    SIGNED_OUT = auto()
    BAD_FRAME = auto()
    REPLACED = auto()
    TOO_FAST = auto()
    FULL = auto()
    NOT_NOW = auto()


class Bye(ServerFrame, tag="bye"):
    why: ByeReason
    text: str
    detail: str


# What a page sends.


def _tag_of(class_name: str) -> str:
    return class_name.removesuffix("Request").lower()


class PageFrame(msgspec.Struct, tag=_tag_of, kw_only=True):
    """A frame from a page. Its ``type`` is its class's name in lower case, less "Request"."""


class Hello(PageFrame):
    by: Literal["link", "session", "telegram", "discord"]
    proof: str
    start: Identifier = ""
    language: Identifier = ""
    is_resumed: bool = False
    """Whether the page has played before this socket."""


class Ping(PageFrame):
    pass


class PageRequest(PageFrame, kw_only=True):
    answer_type: ClassVar[type[Answer]] = Answer
    """The class of the request's answer, whenever that is not a plain `Answer`."""

    id: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_.-]{1,40}\Z")]
    """It stays the same when the page sends the request again."""


class GameRequest(PageRequest, kw_only=True):
    """A request that is refused unless its game is still at this revision."""

    game: Identifier
    revision: MoveCount


CONNECTION_FRAMES = (
    Hello,
    Ping,
    Welcome,
    Answer,
    TableChanged,
    OthersHere,
    ContestNews,
    Offer,
    SettingsChanged,
    Waiting,
    Pong,
    Bye,
)
"""Every frame but the requests and their own kinds of answer."""


class BadFrameError(Exception):
    pass


class FrameDecoder:
    """Reads a hello, a ping, or a request of one of the given classes."""

    def __init__(self, requests: Iterable[type[PageRequest]]) -> None:
        self._decoder = msgspec.json.Decoder(reduce(operator.or_, requests, Hello | Ping))

    def decode(self, text: str | bytes) -> Hello | Ping | PageRequest:
        try:
            frame: Hello | Ping | PageRequest = self._decoder.decode(text)
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise BadFrameError(str(error)[:200]) from None
        return frame
