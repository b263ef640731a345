"""One sentence for each refusal of the play layer."""

from bot.play import Reason, Refusal
from bot.wording.languages import N_, _
from bot.wording.names import moves_name
from bot.wording.refusals import explain

_SENTENCES = {
    Reason.REPEATED: N_("That board was out of date, so nothing was played."),
    Reason.OUT_OF_DATE: N_("The table changed while I was thinking, so please ask again."),
    Reason.SIGNED_OUT: N_("This link has expired. Send /play in the chat for a new one."),
    Reason.TOO_MANY_REQUESTS: N_(
        "That is over {limit} commands a minute. I will play no more until it is up."
    ),
    Reason.TOO_MANY_SEARCHES: N_("That is too many searches at once; try again in a minute."),
    Reason.NO_GAME: N_("You have no game yet; start one with /new."),
    Reason.GAME_OVER: N_("This game is over; start another with /new."),
    Reason.ATTEMPT_OVER: N_(
        "Your attempt is over. /standings shows the table, /games your other games."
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
    Reason.NOT_IN_A_PUZZLE: N_("That is not for puzzles."),
    Reason.CARDS_UNKNOWN: N_("That needs every card to be known. A hint does not."),
    Reason.NOTHING_TO_NAME: N_("I am not waiting to be told any card."),
    Reason.RACE_OVER: N_("That puzzle race is over. /puzzle gives you another."),
    Reason.WOULD_DROP_GAME: N_("Drop your game, {moves} in, and start another?"),
    Reason.NOT_A_GROUP: N_("That works in a group. Add me to one, or play /daily here."),
    Reason.NOT_ADMIN: N_("Only an admin of this group can do that."),
    Reason.NOT_ORGANISER: N_("Only its starter, or an admin of its first group, can do that."),
    Reason.NOT_MEMBER: N_("This contest is only for members of its group."),
    Reason.UNREACHABLE: N_("You play in our private chat. Tap to open it."),
    Reason.NO_TOURNAMENT: N_("No tournament is on. /tournament start opens one in a group."),
    Reason.NO_SUCH_ENTRANT: N_("Whom? Tap a name."),
    Reason.GROUP_BUSY: N_("A tournament is already on here: /join it, or see /standings."),
    Reason.ALREADY_STARTED: N_("It has already started."),
    Reason.TOO_LATE_TO_JOIN: N_("It is too late to join this one."),
    Reason.TIME_IS_UP: N_("Time is up; counting the results."),
    Reason.ATTEMPT_USED: N_("You have had your one attempt at this deal."),
    Reason.BAD_LINK_CODE: N_("That code is wrong or used up; /tournament link makes a new one."),
    Reason.HOME_GROUP: N_("It was started here; use /tournament end or /tournament cancel."),
    Reason.NOT_IN_THIS_ROUND: N_("You have no game in this round of the knockout."),
    Reason.NO_SUCH_DAY: N_("The calendar has the closed days of the last 12 weeks."),
    Reason.NO_RIVAL: N_("That rematch is not open to you."),
    Reason.NOT_STARTED: N_("It has not started yet."),
    Reason.BAD_START_TIME: N_("A start time must be in the next 14 days."),
    Reason.TOO_LONG: N_("That would make it longer than 14 days, which is the limit."),
    Reason.TOO_MANY_PLAYERS: N_("All {limit} places are taken."),
    Reason.TOO_MANY_CONTESTS: N_("You are in {limit} open contests, which is the limit."),
    Reason.TOO_MANY_STARTS: N_("A group can start {limit} tournaments a day; more tomorrow."),
    Reason.TOO_MANY_GROUPS: N_("A tournament can have at most {limit} groups."),
    Reason.WORKERS_BUSY: N_(
        "Too many searches are waiting. Nothing changed; try again in a minute."
    ),
    Reason.SEARCH_FAILED: N_("That search ran out of time or memory. Nothing changed."),
    Reason.STORE_DOWN: N_("I can't reach my storage. Check /board in a moment."),
    Reason.NEWER_RECORD: N_("A newer version of me saved that, so I have left it alone."),
}


def refusal_text(refusal: Refusal) -> str:
    view = refusal.game.view if refusal.game else None
    if refusal.error:
        return explain(refusal.error, view)
    if refusal.reason is Reason.WOULD_DROP_GAME and view is None:
        return _(_SENTENCES[Reason.NEWER_RECORD])
    moves = moves_name(view.moves) if view else ""
    return _(_SENTENCES[refusal.reason]).format(limit=refusal.limit, moves=moves)
