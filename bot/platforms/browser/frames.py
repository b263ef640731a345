"""What a page may send. Columns count from 0. docs/table.md describes the protocol."""

from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta

from engine.game import MAX_MOVES

MAX_FRAME = 8192
"""In bytes. Only Telegram's launch data and a pasted position come anywhere near it."""

_Name: TypeAlias = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_.-]{0,64}\Z")]
_Small: TypeAlias = Annotated[int, Meta(ge=0, le=255)]
_Count: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_MOVES)]


class _Frame(msgspec.Struct, tag=str.lower, kw_only=True):
    """Its ``type`` is the class's name in lower case."""


class Hello(_Frame):
    by: Literal["link", "session", "telegram", "discord"]
    proof: str
    start: _Name = ""
    language: _Name = ""
    is_resumed: bool = False
    """The page has played before this socket."""


class Ping(_Frame):
    pass


class Request(_Frame, kw_only=True):
    id: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_.-]{1,40}\Z")]
    """The same when the page sends it again."""


class OnGame(Request, kw_only=True):
    game: _Name
    revision: Annotated[int, Meta(ge=0, le=MAX_MOVES)]


class Move(OnGame):
    source: _Small
    count: _Small | None = None
    """None means as many as the target takes, or else the column's whole run."""
    target: _Small | None = None
    """None means their best place."""


class Deal(OnGame):
    fill: bool = False


class Collect(OnGame):
    column: _Small


class Undo(OnGame):
    count: _Count | None = None


class Redo(OnGame):
    pass


class Hint(OnGame):
    pass


class Plan(OnGame):
    pass


class Finish(OnGame):
    pass


class Check(OnGame):
    pass


class Review(OnGame):
    pass


class Name(OnGame):
    cards: Annotated[str, Meta(max_length=200)]
    """As they are typed; empty to drop the move that waits for them."""


class Share(OnGame):
    pass


class Resign(OnGame):
    pass


class Resume(OnGame):
    pass


class Restart(OnGame):
    drop: bool = False


class New(Request):
    variant: _Name = ""
    suits: Literal[1, 2, 4] | None = None
    scoring: Literal["standard", "windows", "sun"] | None = None
    seed: Annotated[str, Meta(max_length=200)] = ""
    drop: bool = False
    grade: Literal["easy", "medium", "hard"] | None = None


class PlayOn(Request):
    game: _Name
    moves: Annotated[int, Meta(ge=0, le=MAX_MOVES)]
    drop: bool = False


class Puzzle(Request):
    pass


class Position(Request):
    text: str


class Chance(Request):
    """Of the game that is showing."""


class Daily(Request):
    group: _Name = ""


class Calendar(Request):
    group: _Name = ""
    weeks_back: _Small = 0


class PastDaily(Request):
    day: _Name
    group: _Name = ""
    drop: bool = False


class Duel(Request):
    rivalry: _Name = ""
    """If given, it is a rematch."""


class Accept(Request):
    code: Annotated[str, Meta(max_length=200)]
    """A challenge or a duel, as a link or a ``/start`` line."""
    drop: bool = False


class Open(Request):
    game: _Name


class Games(Request):
    pass


class Standings(Request):
    game: _Name
    page: Annotated[int, Meta(ge=1, le=10**6)] = 1


class Statistics(Request):
    pass


class Settings(Request):
    language: _Name | None = None
    theme: Literal["", "light", "dark", "contrast"] | None = None
    four_colours: bool | None = None
    shows_chance: bool | None = None
    reminder: Annotated[str, Meta(pattern=r"\A(([01]\d|2[0-3]):[0-5]\d)?\Z")] | None = None
    zone: Annotated[str, Meta(max_length=64)] = ""


_AboutAGame: TypeAlias = Move | Deal | Collect | Undo | Redo | Hint | Plan | Finish | Check | Review
_AboutTheirGames: TypeAlias = Resign | Resume | Restart | New | Daily | Open | Games | Standings
_ForTheCoach: TypeAlias = Name | PlayOn | Puzzle | Position | Chance
_WithOthers: TypeAlias = Share | Calendar | PastDaily | Duel | Accept
Frame: TypeAlias = (
    Hello
    | Ping
    | _AboutAGame
    | _AboutTheirGames
    | _ForTheCoach
    | _WithOthers
    | Statistics
    | Settings
)

_decoder = msgspec.json.Decoder(Frame)


class BadFrameError(Exception):
    pass


def read_frame(text: str | bytes) -> Frame:
    try:
        frame: Frame = _decoder.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise BadFrameError(str(error)[:200]) from None
    return frame
