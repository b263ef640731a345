"""What a feature can add to the sentences that the chat and the page share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.core.profiles import Profile
from bot.core.refusals import Reason
from bot.core.snapshots import Snapshot
from bot.core.values import ContestSummary, Kind, Order
from bot.wording.languages import _


@dataclass(slots=True)
class GameText:
    """What there is to say about one game. Features amend it in `TextFeature.on_game_described`."""

    title: str
    kind: str
    """A word or two, for a list of games."""
    task: str = ""
    """What the player has to do, if that is not to clear the table."""
    to_beat: str = ""
    """A rival's result, while the game is on."""
    question: str = ""
    headline: str = ""
    """How the game ended, in place of the usual words and its score."""
    results: list[str] = field(default_factory=list)
    """What its ending means: records, a place, or how a match stands."""


class ContestText:
    """The words for one kind of contest."""

    def name(self, contest: ContestSummary) -> str:
        raise NotImplementedError

    def order(self, contest: ContestSummary) -> str:
        """A sentence on how its winners rank."""
        return {
            Order.MOVES: _("Winners rank by fewest moves."),
            Order.SCORE: _("Winners rank by score."),
            Order.TIME: _("Winners rank by time."),
        }[contest.terms.order]


@dataclass(kw_only=True)
class TextFeature:
    """One feature's shared words. `bot.features.for_text` lists them all."""

    refusals: dict[Reason, str] = field(default_factory=dict)
    """The untranslated sentence for each reason that only this feature gives."""
    contests: dict[Kind, ContestText] = field(default_factory=dict)
    on_game_described: tuple[Callable[[Snapshot, GameText], None], ...] = ()
    profile_lines: tuple[Callable[[Profile], str], ...] = ()
    """Each gives a line for a player's statistics, or nothing."""
