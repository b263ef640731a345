"""How kinds of contest differ, and what the contests announce to the features."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from bot.contests.contest import Contest, Kind
from bot.contests.entries import Entry
from bot.contests.ranking import Row
from bot.players.games import SavedGame
from bot.players.identity import User

if TYPE_CHECKING:
    from bot.contests.services import Services

_Rows: TypeAlias = list[Row[Entry]]


POST_EDIT_SECONDS = 20
"""The pause between edits of a standings message: 3 of the 20 a minute that Telegram allows."""


class ContestRules:
    """The rules of a contest that can be joined until its deadline, and closes then.

    A feature subclasses this for each kind of contest, and overrides what differs.
    """

    max_entrants = 0
    """0 means that there is no limit."""
    starts_together = False
    """Every entrant's clock starts with the contest, not when they open their game."""
    has_placings = True
    """A finished game is told its place in the field."""
    counts_results_at_once = False
    """A finished game is gathered as soon as it is saved, not a few seconds later."""

    post_seconds = POST_EDIT_SECONDS
    """The pause between edits of its post, while it runs."""

    async def may_start_early(self, services: "Services", contest: Contest) -> bool:
        """Whether it leaves its lobby now, before its time."""
        return False

    def takes_entries(self, contest: Contest, now: float) -> bool:
        return contest.is_on(now)

    def length(self, contest: Contest) -> float:
        """How many seconds it runs for once it has left its lobby."""
        return contest.terms.length

    def closes_early(self, contest: Contest) -> bool:
        """Whether it closes as soon as nobody is still playing."""
        return False

    def waits_until(self, contest: Contest, saved: SavedGame | None) -> float | None:
        """When one that closes early stops waiting for an unfinished game; None for never."""
        return None

    async def contest_for(self, services: "Services", contest: Contest, user_key: str) -> Contest:
        """The contest in which a player who joins this one has their game."""
        return contest

    async def before_entry(self, services: "Services", contest: Contest, user: User) -> None:
        """Prepare for a player who is about to be entered."""

    async def previous_row(
        self, services: "Services", contest: Contest, user_key: str
    ) -> Row[Entry] | None:
        """How a player ended in the contest before this one, to tell them as they begin."""
        return None

    async def while_running(self, services: "Services", contest: Contest) -> float:
        """Do what is due in a running contest, and return when to look again."""
        return contest.ends

    async def count_results(
        self, services: "Services", contest: Contest, rows: _Rows, ended_at: dict[str, float]
    ) -> None:
        """Count the final rows. ``ended_at`` has the time of each win or resignation, by player.

        ``rows`` has only the players who made a move.
        """
        if rows:
            for subscriber in services.features.on_contest_closed:
                await subscriber(services, contest, rows)


@dataclass(kw_only=True)
class ContestFeature:
    """The part of `bot.core.feature.Feature` that the contests use.

    A process may die after calling a subscriber, so each must bear repeating.
    """

    contest_rules: dict[Kind, ContestRules] = field(default_factory=dict)
    on_contest_begun: tuple[Callable[["Services", str, list[str]], Awaitable[None]], ...] = ()
    """Told a contest's id, and the keys of the entrants who were waiting for its start."""
    on_contest_closed: tuple[Callable[["Services", Contest, _Rows], Awaitable[None]], ...] = ()
    """Told the final rows of a contest among groups, if anyone made a move."""
