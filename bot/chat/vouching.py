"""Joining a contest when the platform will not say who is in its group."""

from bot.chat.context import Context
from bot.chat.messenger import CannotTellError
from bot.chat.refusals import DeclinedError
from bot.contests import schedule
from bot.contests.contest import Contest
from bot.contests.opening import change_contest
from bot.play import Entered, InLobby, Join
from bot.wording.languages import _


async def join_or_ask_for_a_tap(context: Context, contest_id: str) -> Entered | InLobby:
    """The post's Join then becomes a button, not a link, because a tap there proves membership."""
    try:
        return await context.act(Join(context.origin, contest_id))
    except CannotTellError:
        if contest := await change_contest(context.services, contest_id, _join_by_tap):
            await schedule.refresh_posts(context.services, contest, delay=0)
        raise DeclinedError(
            _("I can't see who is in that group. Tap Join there once more, or send /join there.")
        ) from None


def _join_by_tap(contest: Contest) -> None:
    contest.joins_by_tap = True
