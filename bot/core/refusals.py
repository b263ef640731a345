"""Why something was not done, as data. `bot.wording.catalogue` puts it into words."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.core.snapshots import Snapshot
from engine.errors import RefusalError


class Reason(StrEnum):
    # The request.
    REPEATED = auto()
    """It was carried out before, or refused before."""
    OUT_OF_DATE = auto()
    """The game is no longer at the revision that was named."""
    SIGNED_OUT = auto()
    """The pass is unknown, has expired or was revoked."""
    TOO_MANY_REQUESTS = auto()
    TOO_MANY_SEARCHES = auto()
    BAD_SETTING = auto()
    """A setting was given a value that it cannot have."""

    # The game.
    ILLEGAL = auto()
    """The rules forbid it, and the refusal's ``error`` says how."""
    NO_GAME = auto()
    NOT_YOUR_GAME = auto()
    """They may look at the game, but not play it."""
    GAME_OVER = auto()
    ATTEMPT_OVER = auto()
    ALREADY_WON = auto()
    TOO_EARLY_TO_REVIEW = auto()
    TOO_EARLY_TO_REPLAY = auto()
    CARDS_HIDDEN = auto()
    HINTS_OFF = auto()
    SECRET = auto()
    NO_RESTART = auto()
    NOT_RESIGNED = auto()
    NO_LINE = auto()
    """There is no plan or solution to follow from this position."""
    NOT_IN_A_PUZZLE = auto()
    CARDS_UNKNOWN = auto()
    NOTHING_TO_NAME = auto()
    RANKED_GAME_ON = auto()
    """A pasted table has as many columns as a ranked game of theirs that allows no hints."""
    CHALLENGE_EXPIRED = auto()
    RACE_OVER = auto()

    WOULD_DROP_GAME = auto()
    """Putting their casual game aside would end a streak, or settle a challenge.

    Ask the player, then act again with ``drop=True``.
    """
    NO_LONGER_KEPT = auto()
    NOT_KEPT = auto()
    """It is a puzzle, or has no move, so it has no place in their history."""
    TOO_MANY_STARS = auto()
    NO_HABIT = auto()

    # A shared table, or watching.
    NO_TABLE = auto()
    NOT_AT_THIS_TABLE = auto()
    TABLE_IN_USE = auto()
    """Ending or replacing it takes its starter, an admin, or a day of silence."""
    NOT_AT_A_SHARED_TABLE = auto()
    CANNOT_WATCH = auto()
    STILL_IN_CONTEST = auto()
    WOULD_END_ATTEMPT = auto()
    """Watching makes their resignation final. Ask them, then act again with ``is_sure=True``."""
    TOO_MANY_WATCHERS = auto()

    # A contest.
    NOT_A_GROUP = auto()
    NOT_ADMIN = auto()
    NOT_ORGANISER = auto()
    RIVAL_HAS_PLAYED = auto()
    """Its starter is no admin, and could now gain by changing it."""
    NOT_MEMBER = auto()
    UNREACHABLE = auto()
    """The game must be played in private, and the bot may not write to the player yet."""
    NO_TOURNAMENT = auto()
    NOT_ENTERED = auto()
    NO_SUCH_ENTRANT = auto()
    GROUP_BUSY = auto()
    ALREADY_STARTED = auto()
    TOO_LATE_TO_JOIN = auto()
    TIME_IS_UP = auto()
    ATTEMPT_USED = auto()
    BAD_LINK_CODE = auto()
    HOME_GROUP = auto()
    """The group that started a tournament cannot leave it."""
    NOT_IN_THIS_ROUND = auto()
    HAS_BYE = auto()
    NO_DUEL_WAITING = auto()
    NO_SUCH_DAY = auto()
    NO_RIVAL = auto()
    NOT_STARTED = auto()
    BAD_START_TIME = auto()
    TOO_LONG = auto()
    TOO_MANY_PLAYERS = auto()
    TOO_MANY_CONTESTS = auto()
    TOO_MANY_STARTS = auto()
    TOO_MANY_GROUPS = auto()

    # A failure that is not the player's doing.
    CROWDED = auto()
    """So many were changing one record that this request never had its turn."""
    WORKERS_BUSY = auto()
    SEARCH_FAILED = auto()
    STORE_DOWN = auto()
    """The request may have been saved. Sending it again with the same id is safe."""
    NEWER_RECORD = auto()


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: Reason
    game: Snapshot | None = None
    """The game that it is about, as it stands."""
    error: RefusalError | None = None
    limit: int = 0
    """The limit that was reached, for the reasons that begin with TOO_MANY."""
    streak: int = 0
    """For WOULD_DROP_GAME, the length of the winning streak that would end."""
    rival: str = ""
    """For OUT_OF_DATE at a shared table, the name of whoever was first."""
    was_told: bool = False
    """They have had this refusal just before, so a front end that may stay silent should."""
    contest_id: str = ""
    group_key: str = ""


class RefusedError(Exception):
    """Stops a request with a refusal. Whatever the request had changed is dropped."""

    def __init__(self, refusal: Refusal | Reason) -> None:
        self.refusal = refusal if isinstance(refusal, Refusal) else Refusal(refusal)
        super().__init__(self.refusal.reason)
