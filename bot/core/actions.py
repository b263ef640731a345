"""The actions that need no feature. Each names the type of its outcome."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from bot.core import outcomes
from bot.players.identity import Chat, Owner
from engine.card_moves import CardMove
from engine.moves import Action as TableAction
from engine.notation import TypedMove

_T = TypeVar("_T", covariant=True)


class _Request:
    @property
    def owner(self) -> Owner | None:
        """Whose records it changes, if it names no game; None means the acting player's.

        An action that overrides this must check for itself that the player may do so.
        """
        return None


class Action(_Request, Generic[_T]):
    """Something that a player asks for. It is answered at once."""


class SlowAction(_Request, Generic[_T]):
    """An action that may need a search. The player's other requests do not wait for that."""


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a player is asking from. To ask from a group shows that they are its member."""

    chat: Chat
    is_admin: bool | None = None
    """None if the platform's roster has to be asked."""
    language: str = "en"
    """A group's posts are in the language of whoever last opened a contest there."""
    title: str = ""
    """The group's name."""


@dataclass(frozen=True)
class Undo(Action[outcomes.Played]):
    count: int | None = None
    """How many moves. None takes back the last step, which is several moves for a carry."""


@dataclass(frozen=True)
class Redo(Action[outcomes.Played]):
    count: int | None = None


@dataclass(frozen=True)
class ToBestPlace:
    """A step that sends cards from a column's free end to wherever suits them best."""

    source: int
    count: int


Step: TypeAlias = TableAction | TypedMove | CardMove | ToBestPlace | Undo | Redo


@dataclass(frozen=True)
class MakeMoves(Action[outcomes.Played]):
    """Play until the first refusal. A sequence of mixed suits is carried if there is room."""

    steps: Sequence[Step]


@dataclass(frozen=True)
class FillAndDeal(Action[outcomes.Played]):
    """Fill the empty columns with the least harmful moves, then deal."""


@dataclass(frozen=True)
class Hint(SlowAction[outcomes.Hinted]):
    """Ask for a plan. Asking again, with no move between, gives the next best different one."""


@dataclass(frozen=True)
class FollowPlan(Action[outcomes.Played]):
    """Play what is left of the last hint's plan."""


@dataclass(frozen=True)
class LookForFinish(SlowAction[outcomes.Outcome | None]):
    """Find out whether to offer `Finish`. The outcome is None unless that has changed."""


@dataclass(frozen=True)
class Finish(SlowAction[outcomes.Finished]):
    """Play out a game that has no hidden card left. It is a hint, unless only joins remain."""


@dataclass(frozen=True)
class Join(Action[outcomes.Entered | outcomes.InLobby]):
    """Enter a contest if need be, and open their one game in it."""

    origin: Origin
    contest_id: str = ""
    """Empty means the group's tournament."""


@dataclass(frozen=True)
class Leave(Action[outcomes.Done]):
    """Leave a race's lobby: the group's, or in private the last that they entered."""

    origin: Origin


@dataclass(frozen=True)
class FollowSharedLink(Action[outcomes.Entered | outcomes.InLobby | outcomes.PastDeal]):
    """Join a contest, or if it has closed, get its deal."""

    origin: Origin
    contest_id: str


@dataclass(frozen=True)
class IssuePass(Action[outcomes.IssuedPass]):
    """Make a secret that `Play.sign_in` turns back into this player, until it expires."""

    seconds: float
