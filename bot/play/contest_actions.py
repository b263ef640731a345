"""What a player can do about contests. These name no game, but the chat where they are asked."""

from dataclasses import dataclass

from bot.contests.contest import Terms
from bot.play import outcomes
from bot.play.actions import Action, SlowAction
from bot.play.snapshots import Standings
from bot.players.identity import Chat
from engine.scoring import Scoring
from engine.variants import Variant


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
class OpenRaceGame(Action[outcomes.Entered | outcomes.InLobby]):
    """Open their game in a race that they entered while it was in its lobby."""

    contest_id: str


@dataclass(frozen=True)
class PlayDaily(SlowAction[outcomes.Entered | outcomes.InLobby]):
    """Join the group's daily, or in private the worldwide one, opening it if need be."""

    origin: Origin
    group_id: str = ""
    """From `ListDailies`, to join another than that."""


@dataclass(frozen=True)
class ListDailies(Action[tuple[outcomes.DailyChoice, ...]]):
    """Today's dailies of the player's groups, then the worldwide one. It uses up nothing."""


@dataclass(frozen=True)
class ListDays(Action[outcomes.Calendar]):
    origin: Origin
    group_id: str = ""
    weeks_back: int = 0


@dataclass(frozen=True)
class FindPastDaily(SlowAction[outcomes.PastDeal]):
    origin: Origin
    day: str
    group_id: str = ""


@dataclass(frozen=True)
class FollowSharedLink(Action[outcomes.Entered | outcomes.InLobby | outcomes.PastDeal]):
    """Join a contest, or if it has closed, get its deal."""

    origin: Origin
    contest_id: str


@dataclass(frozen=True)
class StartDuel(SlowAction[outcomes.Organised]):
    """Seal a fresh deal for this player and the first other to `Join` it.

    What is left out is as in their last casual game.
    """

    variant: Variant | None = None
    suits: int | None = None
    scoring: Scoring | None = None


@dataclass(frozen=True)
class DuelAgain(SlowAction[outcomes.Entered | outcomes.InLobby]):
    """A rematch with a rival, who is invited to it. If they asked first, this accepts."""

    rivalry_id: str


@dataclass(frozen=True)
class OpenDaily(SlowAction[outcomes.Organised]):
    """Open today's daily if need be, without joining it."""

    origin: Origin


@dataclass(frozen=True)
class ConfigureDaily(Action[outcomes.Done]):
    """For admins. What is None stays as it is."""

    origin: Origin
    variant: Variant | None = None
    suits: int | None = None
    scoring: Scoring | None = None
    zone: str | None = None
    post_at: str | None = None
    """A local time like ``09:00``, or empty for no post."""
    climbs: bool | None = None
    """Whether the game changes through the week. Choosing a game turns that off."""


@dataclass(frozen=True)
class StartTournament(SlowAction[outcomes.Organised]):
    origin: Origin
    terms: Terms
    seed: str | None = None
    """Naming the deal makes it a friendly."""
    starts_at: float | None = None
    is_weekly: bool = False


@dataclass(frozen=True)
class ExtendTournament(Action[outcomes.Organised]):
    origin: Origin
    seconds: float


@dataclass(frozen=True)
class RepeatWeekly(Action[outcomes.Done]):
    """Have the present tournament come back every week, or stop the one that does."""

    origin: Origin
    is_on: bool = True


@dataclass(frozen=True)
class Rematch(SlowAction[outcomes.Organised]):
    origin: Origin
    contest_id: str = ""
    """Empty means the group's latest tournament."""


@dataclass(frozen=True)
class StartRace(Action[outcomes.Done]):
    origin: Origin
    contest_id: str = ""
    """If given, no other race is started."""


@dataclass(frozen=True)
class EndTournament(Action[outcomes.Done]):
    """End it now, with a result."""

    origin: Origin


@dataclass(frozen=True)
class CancelTournament(Action[outcomes.Cancelled]):
    origin: Origin


@dataclass(frozen=True)
class RestrictStarts(Action[outcomes.Done]):
    origin: Origin
    admins_only: bool


@dataclass(frozen=True)
class ListDisqualifiable(Action[Standings]):
    origin: Origin
    disqualified: bool = False
    """List those who could be reinstated instead."""


@dataclass(frozen=True)
class Disqualify(Action[outcomes.Done]):
    origin: Origin
    user_key: str
    is_taken_back: bool = False


@dataclass(frozen=True)
class MakeLinkCode(Action[outcomes.LinkCode]):
    """A code that links one other group to this one, and lets it into the present tournament."""

    origin: Origin


@dataclass(frozen=True)
class RedeemLinkCode(Action[outcomes.Organised | outcomes.Linked]):
    origin: Origin
    code: str


@dataclass(frozen=True)
class Unlink(Action[outcomes.Unlinked]):
    origin: Origin
