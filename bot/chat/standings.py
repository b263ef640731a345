"""A contest's standings as a message."""

import math
from dataclasses import replace

from bot.chat.buttons import Button, Style, rows
from bot.chat.launchers import TableTarget
from bot.chat.links import JOIN_PAYLOAD
from bot.chat.replies import Picture, Reply
from bot.chat.services import ChatServices
from bot.contests.contest import Contest, Kind, State, load_contest
from bot.contests.entries import MOST_ENTRANTS
from bot.contests.groups import Group
from bot.contests.knockouts import champion_of, pairs
from bot.contests.standings import entrants
from bot.contests.standings import page as rows_of
from bot.play import Order
from bot.players.identity import Chat
from bot.wording import contests
from bot.wording.languages import _, ngettext
from bot.wording.people import told_apart
from bot.wording.quoting import plain
from bot.wording.times import clock_for
from renderers.bracket import render_bracket

PAGE = 10


async def standings(
    services: ChatServices, contest: Contest, group: Group, page: int = 1, chat: Chat | None = None
) -> Reply:
    """``chat`` is where they will be shown, if that is not in the group."""
    chat = chat or group.chat()
    if contest.rounds:
        return await _bracket(services, contest, group, chat)
    total = await entrants(services.store, contest.id)
    pages = max(1, math.ceil(total / PAGE))
    page = min(page, pages)
    lines = [f"🏆 {contests.title(contest)}", status_text(services, contest, group, chat)]
    if not contest.is_revealed:
        lines.append(contests.conditions(contest))
        if services.launchers and contest.terms.order is Order.TIME:
            lines.append(_("The table, behind Play, is faster than the chat."))
    if total:
        lines += ["", *await row_lines(services, contest, (page - 1) * PAGE, PAGE)]
    if pages > 1:
        players = ngettext("{count} player", "{count} players", total).format(count=total)
        lines.append(
            _("{players}; page {page} of {pages}").format(players=players, page=page, pages=pages)
        )
    if contest.kind is Kind.DAILY and not contest.is_worldwide:
        lines += streak_lines(group, contest.day)
    buttons = ways_in(services, contest, group, chat)
    if contest.state is State.LOBBY:
        label = _("Start the race") if contest.kind is Kind.RACE else _("Start now")
        buttons += (Button(label, "tournament", f"go {contest.id}"),)
    if contest.venues and contest.kind is not Kind.DAILY and contest.is_on(services.clock()):
        buttons += (Button(_("More…"), "tournament", "plan"),)
    text = "\n".join([*lines, "", contests.proof(contest)])
    return Reply(text, buttons=rows(buttons, 2))


def status_text(services: ChatServices, contest: Contest, group: Group, chat: Chat) -> str:
    now = group.local(services.clock())
    return contests.status(contest, now, clock_for(chat.platform, group.zone))


async def row_lines(services: ChatServices, contest: Contest, skip: int, limit: int) -> list[str]:
    found = contests.with_distinct_names(await rows_of(services.store, contest.id, skip, limit))
    return [contests.row_text(contest, row) for row in found]


def streak_lines(group: Group, day: str) -> list[str]:
    streak = group.streak.length_on(day)
    return ["🔥 " + _("Group streak in days: {count}").format(count=streak)] if streak else []


def ways_in(
    services: ChatServices, contest: Contest, group: Group, chat: Chat
) -> tuple[Button, ...]:
    if not contest.is_on(services.clock()):
        return ()
    join = join_button(services, contest, group, as_link=not contest.joins_by_tap, chat=chat)
    launcher = services.launchers.get(chat.platform)
    play = launcher.button(chat, TableTarget(contest_id=contest.id)) if launcher else None
    if play is None and contest.kind is Kind.DAILY:
        return (replace(join, label=_("Play")),)
    return (join, play) if play else (join,)


def join_button(
    services: ChatServices,
    contest: Contest,
    group: Group,
    *,
    as_link: bool = True,
    chat: Chat | None = None,
) -> Button:
    messenger = services.messengers.get((chat or group.chat()).platform)
    label = _("Join") if contest.takes_entries(services.clock()) else _("Open my board")
    url = messenger.link(JOIN_PAYLOAD + contest.id) if messenger and as_link else ""
    return Button(label, "join", contest.id, style=Style.PRIMARY, url=url)


async def _bracket(services: ChatServices, knockout: Contest, group: Group, chat: Chat) -> Reply:
    store = services.store
    entries = await rows_of(store, knockout.id, 0, MOST_ENTRANTS[Kind.KNOCKOUT])
    names = told_apart({row.key: row.entry.name for row in entries})
    present = await load_contest(store, knockout.playing_id) or knockout
    last = knockout.rounds[-1]
    stage = (
        _("Final")
        if len(last.players) == 2
        else _("Round {number}").format(number=len(knockout.rounds))
    )
    title = f"{contests.title(knockout)} · {stage}"
    champion = names.get(champion_of(knockout))
    shown = knockout if knockout.state is State.CANCELLED else present
    lines = [f"🏆 {title}", status_text(services, shown, group, chat)]
    if champion:
        lines[1] = "👑 " + _("{name} wins the knockout!").format(name=plain(champion))
    duels = [
        " ⚔️ ".join(plain(names.get(key, "")) for key in pair)
        for pair in pairs(last.players)
        if all(pair)
    ]
    lines += ["", *(await row_lines(services, present, 0, PAGE) if champion else duels)]
    columns = [[names.get(key, "") for key in round_.players] for round_ in knockout.rounds]
    columns += [[champion]] if champion else []
    picture = Picture(render_bracket(title, columns), "\n".join(lines))
    buttons = ways_in(services, knockout, group, chat)
    if buttons:
        buttons += (Button(_("More…"), "tournament", "plan"),)
    return Reply("\n".join([*lines, "", contests.proof(present)]), picture, rows(buttons, 2))
