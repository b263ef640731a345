"""A contest as players may see it, with no secret seed."""

from dataclasses import asdict, dataclass

from bot.contests.contest import Contest, Kind, Round, State, Terms, Venue
from bot.contests.entries import Entry
from bot.contests.ranking import Row
from bot.contests.services import Services


@dataclass(frozen=True, slots=True)
class ContestSummary:
    """What a game's snapshot says about its contest."""

    id: str
    kind: Kind
    terms: Terms
    state: State
    starts: float
    ends: float
    day: str
    friendly: bool
    is_worldwide: bool
    is_weekly: bool = False

    @property
    def is_revealed(self) -> bool:
        """Whether it has ended, so that its deal is no longer secret."""
        return self.state in (State.CLOSED, State.CANCELLED)


@dataclass(frozen=True, slots=True, kw_only=True)
class ContestDetails(ContestSummary):
    """All that it takes to show a contest's standings, at one moment."""

    is_on: bool
    """It is in its lobby or running."""
    takes_entries: bool
    is_scheduled: bool
    joins_by_tap: bool
    commitment: str
    """The seed's hash."""
    seed: str | None
    """None while it is secret."""
    home: str
    venues: tuple[Venue, ...]
    rounds: tuple[Round, ...]
    is_skipped: bool
    parent: str
    """For a knockout's round, the knockout's id."""
    playing_id: str
    """The contest that has the games: a knockout's present round, or else this one."""

    def venue(self, group_key: str) -> Venue | None:
        return next((venue for venue in self.venues if venue.group == group_key), None)


@dataclass(frozen=True, slots=True)
class Standings:
    contest: ContestSummary
    rows: tuple[Row[Entry], ...]
    """Best first. They may be only a part of the field."""
    entrants: int


def summary_of(contest: Contest) -> ContestSummary:
    return ContestSummary(
        id=contest.id,
        kind=contest.kind,
        terms=contest.terms,
        state=contest.state,
        starts=contest.starts,
        ends=contest.ends,
        day=contest.day,
        friendly=contest.friendly,
        is_worldwide=contest.is_worldwide,
        is_weekly=contest.is_weekly,
    )


def details_of(services: Services, contest: Contest) -> ContestDetails:
    now = services.clock()
    return ContestDetails(
        **asdict(summary_of(contest)),
        is_on=contest.is_on(now),
        takes_entries=services.rules_of(contest).takes_entries(contest, now),
        is_scheduled=contest.is_scheduled,
        joins_by_tap=contest.joins_by_tap,
        commitment=contest.commitment,
        seed=contest.seed if contest.friendly or contest.is_revealed else None,
        home=contest.home,
        venues=tuple(contest.venues),
        rounds=tuple(contest.rounds),
        is_skipped=contest.is_skipped,
        parent=contest.parent,
        playing_id=contest.playing_id,
    )
