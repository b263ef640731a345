"""Today's dailies and past ones, in words."""

from bot.play import DailyChoice, DayMark, PastDay
from bot.wording.languages import _
from bot.wording.names import game_title
from bot.wording.times import day_text

MARKS = {DayMark.WON: "🟩", DayMark.WON_LATER: "🟦", DayMark.PLAYED: "🟨", DayMark.MISSED: "⬜"}


def daily_name(choice: DailyChoice) -> str:
    """A group's title is a player's text, and is not made safe here."""
    return _("Worldwide") if choice.is_worldwide else choice.title or _("Your group")


def past_day_text(past: PastDay) -> str:
    outcome = {
        DayMark.WON: _("won"),
        DayMark.WON_LATER: _("won later"),
        DayMark.PLAYED: _("played"),
        DayMark.MISSED: _("missed"),
    }[past.mark]
    return f"{day_text(past.day)} · {game_title(past.variant, past.suits)} · {outcome}"
