"""What a player can do with their games. Each action names the type of its outcome."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeAlias, TypeVar

from bot.play import outcomes
from bot.players.identity import Chat
from engine.cards import Card
from engine.coaching import Grade
from engine.moves import Action as TableAction
from engine.notation import TypedMove
from engine.scoring import Scoring
from engine.tablefile import Table
from engine.variants import Variant

_T = TypeVar("_T", covariant=True)


class Action(Generic[_T]):
    """Something that a player asks for. It is answered at once."""


class SlowAction(Generic[_T]):
    """An action that may need a search. The player's other requests do not wait for that."""


@dataclass(frozen=True)
class Undo(Action[outcomes.Played]):
    count: int | None = None
    """In moves. None means the last thing that they did, which is several moves for a carry."""


@dataclass(frozen=True)
class Redo(Action[outcomes.Played]):
    count: int | None = None


@dataclass(frozen=True)
class ToBestPlace:
    """A step that sends cards from a column's free end to wherever suits them best."""

    source: int
    count: int


Step: TypeAlias = TableAction | TypedMove | ToBestPlace | Undo | Redo


@dataclass(frozen=True)
class MakeMoves(Action[outcomes.Played]):
    """Play until the first refusal. A sequence of mixed suits is carried if there is room."""

    steps: Sequence[Step]


@dataclass(frozen=True)
class FillAndDeal(Action[outcomes.Played]):
    """Fill the empty columns with the least harmful moves, then deal."""


@dataclass(frozen=True)
class Hint(SlowAction[outcomes.Hinted]):
    """Asking again, with no move between, gives the next best different plan."""


@dataclass(frozen=True)
class FollowPlan(Action[outcomes.Played]):
    """Play what is left of the last hint's plan."""


@dataclass(frozen=True)
class LookForFinish(SlowAction[outcomes.Outcome | None]):
    """Find out whether to offer `Finish`. The outcome is None unless that has changed."""


@dataclass(frozen=True)
class Finish(SlowAction[outcomes.Finished]):
    """Play out a game that has no hidden card left."""


@dataclass(frozen=True)
class Check(SlowAction[outcomes.Checked]):
    """Can it still be won? The solver sees the hidden cards, so the game becomes assisted."""


@dataclass(frozen=True)
class Solve(SlowAction[outcomes.Solved | outcomes.Checked]):
    """A winning line from here, or from the start if the game is over. It becomes assisted."""


@dataclass(frozen=True)
class FollowSolution(Action[outcomes.Played]):
    """Play the first moves of the line that `Solve` gave for this position, or all of them."""

    count: int | None = None


@dataclass(frozen=True)
class Review(SlowAction[outcomes.Reviewed]):
    on_progress: Callable[[float], object] = field(default=lambda _share: None, compare=False)
    """Told the share that is done, from 0 to 1."""


@dataclass(frozen=True)
class PlayOn(Action[outcomes.Started]):
    """Go back into a reviewed game. That works for as long as they play on from some part of it."""

    game_id: str
    after_moves: int
    drop: bool = False


@dataclass(frozen=True)
class NextPuzzle(Action[outcomes.Started]):
    """One that suits their rating, or the one that they have not finished."""


@dataclass(frozen=True)
class EnterPuzzleRace(Action[outcomes.Started]):
    race_id: str


@dataclass(frozen=True)
class OpenPuzzleRace(Action[outcomes.PuzzleRaceOpened]):
    chat: Chat
    language: str = ""


@dataclass(frozen=True)
class StudyPosition(Action[outcomes.Started]):
    """Begin a game from elsewhere, as `engine.any_game` read it. It replaces only the last such."""

    table: Table


@dataclass(frozen=True)
class NameCards(Action[outcomes.Played]):
    """Say which cards showed, in answer to the game's ``question``. None at all drops its move."""

    cards: Sequence[Card]


@dataclass(frozen=True)
class Export(Action[outcomes.Revealed]):
    pass


@dataclass(frozen=True)
class Replay(Action[outcomes.Revealed]):
    """Get a finished game, to show it again."""


@dataclass(frozen=True)
class NewGame(Action[outcomes.Started]):
    """Replace their casual game. What is left out is as it was last time."""

    variant: Variant | None = None
    suits: int | None = None
    scoring: Scoring | None = None
    seed: str | None = None
    proven: bool = True
    """With no seed: whether the deal must be winnable."""
    drop: bool = False
    """Whether a casual game that is under way may be dropped."""
    challenge: str = ""
    """The challenge that it answers. One that has expired, or is for another deal, is ignored."""
    grade: Grade | None = None
    """For a proven deal. It stays as it was last time only if no variant or suits are given."""


@dataclass(frozen=True)
class Restart(Action[outcomes.Started]):
    """The same deal from the start. That of a closed contest becomes their casual game."""

    drop: bool = False


@dataclass(frozen=True)
class Resign(Action[outcomes.Outcome]):
    pass


@dataclass(frozen=True)
class Resume(Action[outcomes.Outcome]):
    """Take a resignation back."""


@dataclass(frozen=True)
class MakeChallenge(Action[outcomes.Challenged]):
    """Keep the game's deal and result as they stand, for friends to beat."""


@dataclass(frozen=True)
class SetReminders(Action[outcomes.Done]):
    """What is None stays as it is, or begins as 19:00 in the zone of their group."""

    hour: str | None = None
    """A local time like ``19:00``, or empty for no reminders."""
    zone: str | None = None


@dataclass(frozen=True)
class Forget(Action[outcomes.Done]):
    """Erase the player. docs/privacy.md says what stays a little longer."""


@dataclass(frozen=True)
class ChangeSettings(Action[outcomes.Done]):
    """What is None stays as it is. An empty language or theme means their device's."""

    language: str | None = None
    theme: str | None = None
    four_colours: bool | None = None
    shows_chance: bool | None = None


@dataclass(frozen=True)
class IssuePass(Action[outcomes.IssuedPass]):
    """A secret that `Play.sign_in` turns back into this player, until it expires or they go."""

    seconds: float
