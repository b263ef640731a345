"""Today's dailies and past ones, in words."""

from bot.core.refusals import Reason
from bot.core.values import ContestSummary, Kind
from bot.features.dailies.actions import DailyChoice, DayMark, PastDay
from bot.wording.feature import ContestText, TextFeature
from bot.wording.languages import N_, _
from bot.wording.names import game_title
from bot.wording.times import day_text

_MARKS = {
    DayMark.WON: ("🟩", N_("won")),
    DayMark.WON_LATER: ("🟦", N_("won later")),
    DayMark.PLAYED: ("🟨", N_("played")),
    DayMark.MISSED: ("⬜", N_("missed")),
    DayMark.NO_DAILY: ("▫️", N_("no daily")),
}


class _DailyText(ContestText):
    def name(self, contest: ContestSummary) -> str:
        name = _("World daily {day}") if contest.is_worldwide else _("Daily {day}")
        return name.format(day=contest.day)


def daily_name(choice: DailyChoice) -> str:
    """Name the group of a daily. Its title is a player's text, and is not made safe here."""
    return _("Worldwide") if choice.is_worldwide else choice.title or _("Your group")


def past_day_text(past: PastDay) -> str:
    square, outcome = _MARKS[past.mark]
    return f"{square} {day_text(past.day)} · {game_title(past.variant, past.suits)} · {_(outcome)}"


TEXT = TextFeature(
    refusals={Reason.NO_SUCH_DAY: N_("The calendar has the closed days of the last 12 weeks.")},
    contests={Kind.DAILY: _DailyText()},
)
