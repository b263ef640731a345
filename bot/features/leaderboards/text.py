"""A season's champions, in words."""

from bot.features.leaderboards.records import Champion
from bot.wording.languages import _
from bot.wording.quoting import plain
from bot.wording.times import month_text


def champions_text(month: str, winners: list[Champion]) -> str:
    names = ", ".join(plain(winner.name) for winner in winners)
    text = _("Champion of {month}: {names}. Points: {points}.")
    return "👑 " + text.format(month=month_text(month), names=names, points=winners[0].points)
