"""The kinds of tournament, and their refusals, in words."""

from bot.core.refusals import Reason
from bot.core.values import ContestSummary, Kind, Order
from bot.wording.feature import ContestText, TextFeature
from bot.wording.languages import N_, _
from bot.wording.times import length_text


class _TournamentText(ContestText):
    def name(self, contest: ContestSummary) -> str:
        return _("Friendly tournament") if contest.friendly else _("Tournament")


class _RaceText(ContestText):
    def name(self, contest: ContestSummary) -> str:
        return _("Friendly race") if contest.friendly else _("Race")

    def order(self, contest: ContestSummary) -> str:
        is_timed = contest.terms.order is Order.TIME
        first = _("The first to finish wins, timed from when each sees the cards.")
        return first if is_timed else super().order(contest)


class _RoundText(ContestText):
    def name(self, contest: ContestSummary) -> str:
        return _("Friendly knockout") if contest.friendly else _("Knockout")


class _KnockoutText(_RoundText):
    def order(self, contest: ContestSummary) -> str:
        rounds = _(
            "Pairs play one deal a round, and the better game goes on. A round lasts {length}."
        )
        return f"{super().order(contest)} {rounds.format(length=length_text(contest.terms.length))}"


TEXT = TextFeature(
    refusals={
        Reason.NOT_ORGANISER: N_("Only its starter, or an admin of its first group, can do that."),
        Reason.NO_SUCH_ENTRANT: N_("Whom? Tap a name."),
        Reason.GROUP_BUSY: N_("A tournament is already on here: /join it, or see /standings."),
        Reason.TIME_IS_UP: N_("Time is up; counting the results."),
        Reason.BAD_LINK_CODE: N_(
            "That code is wrong or used up; /tournament link makes a new one."
        ),
        Reason.HOME_GROUP: N_("It was started here; use /tournament end or /tournament cancel."),
        Reason.NOT_IN_THIS_ROUND: N_("You are out of this knockout."),
        Reason.HAS_BYE: N_("You have a bye in this round, so you are still in."),
        Reason.RIVAL_HAS_PLAYED: N_("Others are playing in it, so only an admin can do that."),
        Reason.NOT_STARTED: N_("It has not started yet."),
        Reason.BAD_START_TIME: N_("A start time must be in the next 14 days."),
        Reason.TOO_LONG: N_("That would make it longer than 14 days, which is the limit."),
        Reason.TOO_MANY_STARTS: N_("A group can start {limit} tournaments a day; more tomorrow."),
        Reason.TOO_MANY_GROUPS: N_("A tournament can have at most {limit} groups."),
    },
    contests={
        Kind.TOURNAMENT: _TournamentText(),
        Kind.RACE: _RaceText(),
        Kind.KNOCKOUT: _KnockoutText(),
        Kind.ROUND: _RoundText(),
    },
)
