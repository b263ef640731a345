"""Each feature's requests, with their answers. Columns count from 0."""

from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta

from bot.platforms.browser.frames import (
    Answer,
    CardsJson,
    GameRequest,
    Identifier,
    JsonPart,
    MoveCount,
    PageRequest,
    SettingsJson,
    SmallNumber,
    ThemeName,
    WordsJson,
)
from engine.coaching import Grade
from engine.game import MAX_MOVES
from engine.scoring import Scoring

# Playing any game.


class MoveRequest(GameRequest):
    source: SmallNumber
    count: SmallNumber | None = None
    """How many cards. None means as many as the target takes, or else the column's whole run."""
    target: SmallNumber | None = None
    """None means the cards' best place."""


class DealRequest(GameRequest):
    fill: bool = False
    """Whether to fill the empty columns first."""


class CollectRequest(GameRequest):
    column: SmallNumber


class UndoRequest(GameRequest):
    count: Annotated[int, Meta(ge=1, le=MAX_MOVES)] | None = None


class RedoRequest(GameRequest):
    pass


class FinishRequest(GameRequest):
    pass


class ResignRequest(GameRequest):
    pass


class OpenRequest(PageRequest):
    game: Identifier


class GameRowJson(JsonPart):
    game: str
    title: str
    progress: str


class DailyRowJson(JsonPart):
    group: str
    title: str
    game: str
    """The name of the variant and its suits."""
    has_begun: bool


class GamesAnswer(Answer):
    games: list[GameRowJson]
    dailies: list[DailyRowJson]


class GamesRequest(PageRequest):
    answer_type = GamesAnswer


# Casual games.


class NewGameRequest(PageRequest, tag="new"):
    variant: Identifier = ""
    suits: Literal[1, 2, 4] | None = None
    scoring: Scoring | None = None
    seed: Annotated[str, Meta(max_length=200)] = ""
    grade: Grade | None = None
    drop: bool = False
    """Whether the player has agreed to drop a casual game that is under way."""


class RestartRequest(GameRequest):
    drop: bool = False


class ResumeRequest(GameRequest):
    pass


# Analysis.


class MoveActionJson(JsonPart, tag="move"):
    source: int
    target: int
    count: int


class CollectActionJson(JsonPart, tag="collect"):
    column: int


class DealActionJson(JsonPart, tag="deal"):
    pass


ActionJson: TypeAlias = MoveActionJson | CollectActionJson | DealActionJson


class StepJson(JsonPart):
    """One step of a plan, with the cards as they lie before it."""

    cards: CardsJson
    action: ActionJson
    label: str


class HintAnswer(Answer):
    hint: ActionJson
    steps: list[StepJson]
    plan_label: str
    """The label of the button that plays the whole plan. Empty if the plan is one move."""


class HintRequest(GameRequest):
    answer_type = HintAnswer


class PlanRequest(GameRequest):
    """Play the whole plan of the last hint."""


class CheckAnswer(Answer):
    back: int | None
    """How many moves to undo to reach a table that can be won, if that is known."""


class CheckRequest(GameRequest):
    answer_type = CheckAnswer


class ChancePoint(NamedTuple):
    """The chance to win after a move was chosen, and after its cards were shown."""

    chosen: float
    shown: float
    is_deal: bool


class MistakeJson(JsonPart):
    moves: int
    """How many moves came before it."""
    chance: float
    text: str
    label: str
    steps: list[StepJson]
    """The better plan."""


class ReviewJson(JsonPart):
    game: str
    summary: str
    first: float
    """The chance to win at the start."""
    points: list[ChancePoint]
    """The chance to win at each move."""
    mistakes: list[MistakeJson]


class ReviewAnswer(Answer):
    review: ReviewJson


class ReviewRequest(GameRequest):
    answer_type = ReviewAnswer


class PlayOnRequest(PageRequest):
    """Start a casual game from a reviewed game's table after so many moves."""

    game: Identifier
    moves: MoveCount
    drop: bool = False


class ChanceJson(JsonPart):
    game: str
    revision: int
    share: float
    """The chance to win, from 0 to 1."""
    text: str


class ChanceAnswer(Answer):
    chance: ChanceJson


class ChanceRequest(PageRequest):
    """Ask for the chance to win the game that is showing."""

    answer_type = ChanceAnswer


# Positions from elsewhere.


class PositionAnswer(Answer):
    fault: str
    """What is wrong with the pasted position."""


class PositionRequest(PageRequest):
    answer_type = PositionAnswer

    text: str


class NameCardsRequest(GameRequest, tag="name"):
    cards: Annotated[str, Meta(max_length=200)]
    """The cards as they were typed. Empty drops the move that waits for them."""


# Puzzles.


class PuzzleRequest(PageRequest):
    pass


# Challenges and duels.


class ShareAnswer(Answer):
    share: str
    """A line with a link, for the player to pass on."""


class ShareRequest(GameRequest):
    answer_type = ShareAnswer


class DuelAnswer(ShareAnswer):
    duel: str
    """The id of the duel that the line invites to."""


class DuelRequest(PageRequest):
    answer_type = DuelAnswer

    rivalry: Identifier = ""
    """If given, the duel is a rematch in this rivalry."""


class AcceptRequest(PageRequest):
    code: Annotated[str, Meta(max_length=200)]
    """A challenge or a duel, as a link or a ``/start`` line."""
    drop: bool = False


# Dailies.


class DailyRequest(PageRequest):
    group: Identifier = ""


class CalendarJson(JsonPart):
    group: str
    has_earlier: bool
    days: list[tuple[str, str]]
    """The date and the label of each day."""


class CalendarAnswer(Answer):
    calendar: CalendarJson


class CalendarRequest(PageRequest):
    answer_type = CalendarAnswer

    group: Identifier = ""
    weeks_back: SmallNumber = 0


class PastDailyRequest(PageRequest):
    day: Identifier
    group: Identifier = ""
    drop: bool = False


# Ranked games.


class StandingRowJson(JsonPart):
    place: int
    name: str
    result: str
    rating: str
    is_own: bool


class StandingsJson(JsonPart):
    title: str
    status: str
    conditions: str
    page: int
    pages: int
    rows: list[StandingRowJson]


class StandingsAnswer(Answer):
    standings: StandingsJson


class StandingsRequest(PageRequest):
    answer_type = StandingsAnswer

    game: Identifier
    page: Annotated[int, Meta(ge=1, le=10**6)] = 1


# The player's account.


class RecentGameJson(JsonPart):
    runs: int
    """How many runs were completed."""
    of: int
    """How many runs it took to win."""
    moves: int


class StatisticsJson(JsonPart):
    tallies: list[list[str]]
    """For each kind of game, a title and then its lines."""
    puzzles: str
    daily: str
    recent: list[RecentGameJson]


class StatisticsAnswer(Answer):
    statistics: StatisticsJson


class StatisticsRequest(PageRequest):
    answer_type = StatisticsAnswer


class SettingsAnswer(Answer):
    settings: SettingsJson
    words: WordsJson


class SettingsRequest(PageRequest):
    """Change the settings that are given, and leave the rest."""

    answer_type = SettingsAnswer

    language: Identifier | None = None
    theme: ThemeName | None = None
    four_colours: bool | None = None
    shows_chance: bool | None = None
    reminder: Annotated[str, Meta(pattern=r"\A(([01]\d|2[0-3]):[0-5]\d)?\Z")] | None = None
    zone: Annotated[str, Meta(max_length=64)] = ""


REQUESTS: list[type[PageRequest]] = [
    *(MoveRequest, DealRequest, CollectRequest, UndoRequest, RedoRequest),
    *(FinishRequest, ResignRequest, OpenRequest, GamesRequest),
    *(NewGameRequest, RestartRequest, ResumeRequest),
    *(HintRequest, PlanRequest, CheckRequest, ReviewRequest, PlayOnRequest, ChanceRequest),
    *(PositionRequest, NameCardsRequest),
    PuzzleRequest,
    *(ShareRequest, DuelRequest, AcceptRequest),
    *(DailyRequest, CalendarRequest, PastDailyRequest),
    StandingsRequest,
    *(StatisticsRequest, SettingsRequest),
]
