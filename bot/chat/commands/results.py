"""Looking at results: /standings and /stats."""

import math
from dataclasses import replace

from bot.chat.context import Context
from bot.chat.keyboards import new_game_row
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Picture, Placement, Reply, theme_of
from bot.chat.standings import PAGE
from bot.chat.standings import standings as standings_reply
from bot.contests.contest import Contest, Kind, State, load_contest
from bot.contests.groups import Group, group_of, load_group
from bot.contests.standings import entrants, row_of
from bot.contests.standings import page as rows_of
from bot.players.keys import STATS
from bot.players.puzzle_ratings import load_puzzle_stats
from bot.players.statistics import Stats
from bot.wording import contests
from bot.wording.languages import _
from bot.wording.puzzles import puzzle_rating_text
from bot.wording.quoting import plain
from bot.wording.statistics import daily_streak_text, tally_lines
from renderers.chart import Bar, render_chart


async def standings(context: Context) -> Reply:
    services = context.services
    asked = context.text.casefold().split()
    page = max([1, *(int(word) for word in asked if word.isdecimal())])
    which = next((word for word in asked if not word.isdecimal()), "")
    group = await group_of(services.store, context.chat)
    contest = await _contest_to_show(context, group, which)
    row = await row_of(services.store, contest, context.user.key)
    if row and not context.chat.is_group:
        group = await load_group(services.store, row.entry.group)
    reply = await standings_reply(services, contest, group, page, context.chat)
    text = reply.text
    shown = await rows_of(services.store, contest.id, (page - 1) * PAGE, PAGE)
    if row and row.entry.name and shown and row.key not in [other.key for other in shown]:
        text += "\n" + _("You: {row}").format(row=contests.row_text(contest, row))
    last = math.ceil(await entrants(services.store, contest.id) / PAGE)
    page = min(page, last)
    turns = tuple(
        context.button(label, "standings", f"{contest.id} {number}")
        for label, number in (("◀", page - 1), ("▶", page + 1))
        if 1 <= number <= last
    )
    buttons = (*reply.buttons, turns) if turns else reply.buttons
    turns_a_page = which and len(asked) > 1
    placement = Placement.IN_PLACE if turns_a_page else Placement.NEW
    return replace(reply, text=text, buttons=buttons, placement=placement)


async def _contest_to_show(context: Context, group: Group, which: str) -> Contest:
    """One that is on before one that is over, and a tournament before a daily."""
    player = context.player
    own = [] if context.chat.is_group else [player.active_game, *player.contests[::-1]]
    ids = list(dict.fromkeys([*own, group.tournament, group.previous, group.upcoming, group.daily]))
    if which not in ("", "daily", "tournament", *ids):
        complaint = _("I don't know “{word}”; try /standings, /standings daily or /standings 2.")
        raise DeclinedError(complaint.format(word=plain(which)))
    found = [await load_contest(context.services.store, contest_id) for contest_id in ids]
    fitting = [contest for contest in found if contest and which in _names_of(contest)]
    if not fitting:
        raise DeclinedError(_("There are no standings yet. Try /daily, or /tournament start."))
    if own and fitting[0].id == player.active_game:
        return fitting[0]

    def lateness(contest: Contest) -> tuple[bool, ...]:
        is_over = not contest.is_on(context.now)
        return is_over, contest.state is State.CANCELLED, contest.kind is Kind.DAILY

    return min(fitting, key=lateness)


def _names_of(contest: Contest) -> tuple[str, ...]:
    return "", contest.id, "daily" if contest.kind is Kind.DAILY else "tournament"


async def stats(context: Context) -> Reply:
    record = await context.seat.records.get(STATS, Stats)
    puzzles = await load_puzzle_stats(context.seat.records)
    puzzle_lines = [puzzle_rating_text(puzzles.rating)] if puzzles.seen else []
    if record is None and puzzle_lines:
        return Reply(puzzle_lines[0])
    if record is None:
        raise DeclinedError(_("You have not played yet; start with /new."), new_game_row(context))
    today = (await group_of(context.services.store, context.chat)).today(context.now)
    daily = daily_streak_text(record, today)
    parts = ["\n".join(tally_lines(key, tally)) for key, tally in sorted(record.tallies.items())]
    title = _("Recent games: runs completed, and moves")
    alt_text = "; ".join([title, *(f"{g.runs}/{g.of}, {g.moves}" for g in record.recent)])
    bars = [Bar(game.runs, game.of, game.moves) for game in record.recent]
    chart = Picture(render_chart(title, bars, theme_of(context.player.look)), alt_text)
    text = "\n\n".join([plain(context.user.name), *parts, *puzzle_lines, daily])
    return Reply(text, chart if record.recent else None)
