"""The best of a contest, as rows and as a picture."""

from bot.chat.buttons import Button
from bot.chat.replies import Picture
from bot.chat.services import ChatServices
from bot.core.contest_reads import read_standings
from bot.core.values import ContestSummary, Entry, Row, State
from bot.wording.contests import result_text, row_text, rows_with_distinct_names
from bot.wording.languages import _
from renderers.podium import Finisher, render_podium

_MOST_ON_THE_PODIUM = 5
"""Ties can put more than three there."""


async def best_rows(services: ChatServices, contest: ContestSummary) -> list[Row[Entry]]:
    """The first three places, leaving out anyone who made no move."""
    page = await read_standings(services.core, contest, _MOST_ON_THE_PODIUM)
    rows = rows_with_distinct_names(page.rows)
    return [row for row in rows if row.place <= 3 and row.entry.is_placed]


def podium(
    services: ChatServices, contest: ContestSummary, best: list[Row[Entry]]
) -> Picture | None:
    """Draw those who qualify; None if nobody does, or if the contest has not closed."""
    qualified = [row for row in best if row.entry.qualifies_for_podium]
    if not qualified or contest.state is not State.CLOSED:
        return None
    finishers = [
        Finisher(row.place, row.entry.name, result_text(contest, row.entry)) for row in qualified
    ]
    alt_text = "\n".join(row_text(contest, row) for row in qualified)
    return Picture(render_podium(services.wording.contest_title(contest), finishers), alt_text)


def best_game_button(contest_id: str) -> Button:
    return Button(_("Best game"), "best", contest_id)
