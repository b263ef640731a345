"""One sentence for each refusal that the core gives, or that several features do."""

from bot.core.refusals import Reason
from bot.wording.languages import N_, _

CORE_REFUSALS = {
    Reason.REPEATED: N_("That board was out of date, so nothing was played."),
    Reason.OUT_OF_DATE: N_("The table changed while I was thinking, so please ask again."),
    Reason.SIGNED_OUT: N_("This link has expired. Send /play in the chat for a new one."),
    Reason.TOO_MANY_REQUESTS: N_(
        "That is over {limit} commands a minute. I will play no more until it is up."
    ),
    Reason.TOO_MANY_SEARCHES: N_("That is too many searches at once; try again in a minute."),
    Reason.NO_GAME: N_("You have no game yet; start one with /new."),
    Reason.NOT_YOUR_GAME: N_("That is another player's game. Start your own with /new."),
    Reason.GAME_OVER: N_("This game is over; start another with /new."),
    Reason.ATTEMPT_OVER: N_(
        "Your attempt is over. /standings shows the table, /history your other games."
    ),
    Reason.ALREADY_WON: N_("You have already won this one. Try /review."),
    Reason.TOO_EARLY_TO_REVIEW: N_("/review is for after the game. For now there is /check."),
    Reason.TOO_EARLY_TO_REPLAY: N_("/replay shows a game that is over; this one is still on."),
    Reason.CARDS_HIDDEN: N_("/finish works once every card is dealt and face up."),
    Reason.HINTS_OFF: N_("Hints are off in this contest."),
    Reason.SECRET: N_("That would give the deal away, so it waits for the close."),
    Reason.NO_RESTART: N_("A contest gives one attempt, so there is no restart."),
    Reason.NOT_RESIGNED: N_("There is no resignation that can still be taken back."),
    Reason.NOT_ENTERED: N_("You are not waiting for any race."),
    Reason.NO_LINE: N_("The table changed while I was thinking, so please ask again."),
    Reason.WOULD_DROP_GAME: N_(
        "Putting your game aside, {moves} in, makes it your answer to the challenge. Start another?"
    ),
    Reason.NO_LONGER_KEPT: N_("That game is no longer kept."),
    Reason.NOT_KEPT: N_("Only a game with a move is kept, and no puzzle."),
    Reason.NOT_A_GROUP: N_("That works in a group. Add me to one, or play /daily here."),
    Reason.NOT_ADMIN: N_("Only an admin of this group can do that."),
    Reason.NOT_MEMBER: N_("This contest is only for members of its group."),
    Reason.UNREACHABLE: N_("You play in our private chat. Tap to open it."),
    Reason.NO_TOURNAMENT: N_("No tournament is on. /tournament start opens one in a group."),
    Reason.ALREADY_STARTED: N_("It has already started."),
    Reason.TOO_LATE_TO_JOIN: N_("It is too late to join this one."),
    Reason.ATTEMPT_USED: N_("You have had your one attempt at this deal."),
    Reason.TOO_MANY_PLAYERS: N_("All {limit} places are taken."),
    Reason.TOO_MANY_CONTESTS: N_(
        "You have {limit} unfinished contest games, which is the limit. /history lists them."
    ),
    Reason.RANKED_GAME_ON: N_(
        "You are in a ranked game with no hints and as many columns, so I give no advice on a "
        "pasted table until that game is over."
    ),
    Reason.BAD_SETTING: N_("I have no such setting, so nothing changed."),
    Reason.CROWDED: N_("Very many people are asking at once. Please try again."),
    Reason.CHALLENGE_EXPIRED: N_("That challenge has expired, or its link is damaged."),
    Reason.WORKERS_BUSY: N_(
        "Too many searches are waiting. Nothing changed; try again in a minute."
    ),
    Reason.SEARCH_FAILED: N_("That search ran out of time or memory. Nothing changed."),
    Reason.STORE_DOWN: N_("I can't reach my storage. Check /board in a moment."),
    Reason.NEWER_RECORD: N_("A newer version of me saved that, so I have left it alone."),
}


def compiling_text() -> str:
    """Why a search has to wait, on a host's first start."""
    return _("I am newly installed, and need about a minute to get ready. I will answer then.")
