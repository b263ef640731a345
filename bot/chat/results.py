"""A contest's result as a message: a tournament's closing post, and the morning's daily post."""

from dataclasses import replace

from bot.chat.buttons import Button, Style
from bot.chat.replies import Picture, Reply
from bot.chat.services import ChatServices
from bot.chat.standings import row_lines, standings, status_text, streak_lines, ways_in
from bot.contests import seasons
from bot.contests.contest import Contest, State, load_contest
from bot.contests.dailies import daily_id
from bot.contests.groups import Group, day_after
from bot.contests.standings import Row, entrants
from bot.contests.standings import page as rows_of
from bot.wording import contests
from bot.wording.languages import _, ngettext
from bot.wording.names import moves_name
from bot.wording.statistics import champions_text
from renderers.podium import Finisher, render_podium

_ON_THE_PODIUM = 5
"""Ties can put more than three there."""
_TODAYS_ROWS = 5


async def closing_post(services: ChatServices, contest: Contest, group: Group) -> Reply | None:
    """None if nobody made a move, which the edited standings say well enough."""
    again = Button(_("Rematch"), "tournament", f"rematch {contest.id}", style=Style.PRIMARY)
    another = Button(_("More…"), "tournament", "plan")
    if contest.rounds:
        bracket = await standings(services, contest, group)
        return replace(bracket, buttons=((again, _replay_button(contest.playing_id), another),))
    best = await _best(services, contest)
    if not best:
        return None
    results = [contests.row_text(contest, row) for row in best]
    lines = [f"🏁 {contests.title(contest)}", *results]
    if any(row.key in contest.interferers for row in best):
        lines.append(_("Its starter cut it short, and so is rated last."))
    lines.append("")
    if contest.proof:
        lines.append(_("Par: {moves}").format(moves=moves_name(contest.par)))
    buttons = ((again, _replay_button(contest.id), another),)
    return Reply("\n".join([*lines, contests.proof(contest)]), _podium(contest, best), buttons)


async def daily_post(services: ChatServices, daily: Contest, group: Group, season: str) -> Reply:
    """Yesterday's result and today's deal. ``season`` is a month whose champion is to be named."""
    store, chat = services.store, group.chat()
    yesterday = await load_contest(store, daily_id(group.key, day_after(daily.day, -1)))
    best = await _best(services, yesterday) if yesterday else []
    podium = _podium(yesterday, best) if yesterday else None
    news = []
    if winners := [w for w in await seasons.champions(store, group.key) if w.month == season]:
        news.append(champions_text(season, winners))
    if yesterday and any(row.entry.got_somewhere for row in best):
        heading = _("Yesterday") if yesterday.is_revealed else _("Yesterday, so far")
        news += [
            heading,
            *(contests.row_text(yesterday, row) for row in best if row.entry.got_somewhere),
        ]
    if not daily.is_revealed:
        news += streak_lines(group, daily.day)
    lines = [*news, ""] if news else []
    lines += [f"🏆 {contests.title(daily)}", status_text(services, daily, group, chat)]
    lines += await row_lines(services, daily, 0, _TODAYS_ROWS)
    if (total := await entrants(store, daily.id)) > _TODAYS_ROWS:
        lines.append(
            "… " + ngettext("{count} player", "{count} players", total).format(count=total)
        )
    lines.append(contests.short_proof(daily))
    looking_back = (_replay_button(yesterday.id),) if yesterday and podium else ()
    buttons = (
        ways_in(services, daily, group, chat),
        (*looking_back, Button(_("More…"), "daily", "more")),
    )
    return Reply("\n".join(lines), podium, tuple(filter(None, buttons)))


async def _best(services: ChatServices, contest: Contest) -> list[Row]:
    found = contests.with_distinct_names(
        await rows_of(services.store, contest.id, 0, _ON_THE_PODIUM)
    )
    return [row for row in found if row.place <= 3 and row.entry.is_placed]


def _podium(contest: Contest, best: list[Row]) -> Picture | None:
    worthy = [row for row in best if row.entry.got_somewhere]
    if not worthy or contest.state is not State.CLOSED:
        return None
    finishers = [
        Finisher(row.place, row.entry.name, contests.result_text(contest, row.entry))
        for row in worthy
    ]
    alt_text = "\n".join(contests.row_text(contest, row) for row in worthy)
    return Picture(render_podium(contests.title(contest), finishers), alt_text)


def _replay_button(contest_id: str) -> Button:
    return Button(_("Best game"), "best", contest_id)
