"""What a group sees of a contest: one standings message, and one closing post."""

import logging
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.chat.buttons import Button, Style
from bot.chat.doors import Start
from bot.chat.messenger import MessengerError, UnreachableError
from bot.chat.replays import animation_task, replay_file
from bot.chat.replies import Picture, Reply, Tracked
from bot.chat.services import ChatServices
from bot.contests.contest import Contest, Kind, Order, State, Venue, load_contest, short_id
from bot.contests.dailies import post_time
from bot.contests.groups import Group, load_group
from bot.contests.opening import change_contest
from bot.contests.standings import entrants
from bot.contests.standings import page as rows_of
from bot.players.games import SavedGame
from bot.players.identity import Chat
from bot.players.keys import game_name, player_space
from bot.players.player import Look
from bot.storage.records import load
from bot.wording import contests
from bot.wording.languages import _, ngettext, use_language
from bot.wording.names import moves_name
from bot.wording.quoting import plain
from bot.workers.pool import WorkError
from renderers.podium import Finisher, render_podium

log = logging.getLogger(__name__)

PAGE = 10
JOIN_PAYLOAD = "join_"
_ON_THE_PODIUM = 5
"""Ties can put more than three there."""
_RETRY = 30
_GIVE_UP_AFTER = 24 * 3600


async def standings(
    services: ChatServices, contest: Contest, group: Group, page: int = 1, chat: Chat | None = None
) -> Reply:
    """``chat`` is where they will be shown, if that is not in the group."""
    chat = chat or group.chat()
    store = services.store
    now = services.clock()
    total = await entrants(store, contest.id)
    pages = max(1, math.ceil(total / PAGE))
    page = min(page, pages)
    rows = contests.with_distinct_names(await rows_of(store, contest.id, (page - 1) * PAGE, PAGE))
    lines = [f"🏆 {contests.title(contest)}", contests.status(contest, group.local(now))]
    door = services.doors.get(chat.platform)
    if not contest.is_revealed:
        lines.append(contests.conditions(contest))
        if services.doors and contest.terms.order is Order.TIME:
            lines.append(_("The table, behind Play, is faster than the chat."))
    lines += ["", *(contests.row_text(contest, row) for row in rows)]
    if not rows:
        lines.append(_("Nobody has joined."))
    if pages > 1:
        players = ngettext("{count} player", "{count} players", total).format(count=total)
        lines.append(
            _("{players}; page {page} of {pages}").format(players=players, page=page, pages=pages)
        )
    is_groups_daily = contest.kind is Kind.DAILY and not contest.is_worldwide
    if is_groups_daily and (streak := group.streak.length_on(contest.day)):
        lines.append(_("Group streak in days: {count}").format(count=streak))
    join = join_button(services, contest, group, as_link=not contest.joins_by_tap)
    buttons = [join] if contest.is_on(now) else []
    if door and buttons and (play := door.button(chat, Start(contest_id=contest.id))):
        buttons.append(play)
    if contest.state is State.LOBBY:
        buttons.append(Button(_("Start the race"), "tournament", f"go {contest.id}"))
    text = "\n".join([*lines, "", contests.proof(contest)])
    return Reply(text, buttons=(tuple(buttons),) if buttons else ())


async def lobby(services: ChatServices, contest: Contest, group: Group) -> Reply:
    """The standings as the answer to a command, which then become the message that is edited."""
    reply = await standings(services, contest, group)
    on_sent = partial(_note_message, services, contest.id, group.key, reply)
    return replace(reply, role=Tracked(on_sent))


def join_button(
    services: ChatServices, contest: Contest, group: Group, *, as_link: bool = True
) -> Button:
    messenger = services.messengers.get(group.chat().platform)
    label = _("Join") if contest.takes_entries(services.clock()) else _("Open my board")
    url = messenger.link(JOIN_PAYLOAD + contest.id) if messenger and as_link else ""
    return Button(label, "join", contest.id, style=Style.PRIMARY, url=url)


async def update_posts(services: ChatServices, contest_id: str, group_key: str) -> float | None:
    contest = await load_contest(services.store, contest_id)
    venue = contest.venue(group_key) if contest else None
    if contest is None or venue is None or venue.announced:
        return None
    group = await load_group(services.store, group_key)
    if not venue.message and services.clock() < (due := post_time(group, contest)):
        return due
    chat = group.chat(venue.thread)
    use_language(group.language)
    messenger = services.messengers[chat.platform]
    reply = await standings(services, contest, group)
    closing = None
    try:
        if _digest(reply) != venue.shown and (venue.message or not contest.is_revealed):
            message = await messenger.post(chat, reply, venue.message)
            await _note_message(services, contest_id, group_key, reply, message)
        if contest.state is State.CLOSED and (closing := await _closing_post(services, contest)):
            await messenger.post(chat, closing)
    except UnreachableError as error:
        log.warning("Group %s cannot be reached: %s", group_key, error)
        closing = None
    except MessengerError as error:
        log.warning("A post to group %s failed: %s", group_key, error)
        now = services.clock()
        return now + _RETRY if now < contest.ends + _GIVE_UP_AFTER else None
    if contest.is_revealed:
        await _change_venue(services, contest_id, group_key, _note_announced)
    if closing:
        await _post_replay(services, contest, chat)
    return None


async def _post_replay(services: ChatServices, contest: Contest, chat: Chat) -> None:
    """The results are out by now, so this is tried only once."""
    messenger = services.messengers[chat.platform]
    for row in await rows_of(services.store, contest.id, 0, 1):
        saved = await load(services.store, player_space(row.key), game_name(contest.id), SavedGame)
        if saved and row.entry.is_placed:
            try:
                gif = await services.workers.run(
                    animation_task(saved.game, Look(), messenger.shape)
                )
                text = _("The best game, by {name}").format(name=plain(row.entry.name))
                await messenger.post(chat, Reply(text, replay_file(gif)))
            except (MessengerError, WorkError) as error:
                log.warning("Group %s gets no replay: %r", chat.key, error)


async def _closing_post(services: ChatServices, contest: Contest) -> Reply | None:
    rows = contests.with_distinct_names(
        await rows_of(services.store, contest.id, 0, _ON_THE_PODIUM)
    )
    if contest.kind is Kind.DAILY and not rows:
        return None
    placed = [row for row in rows if row.place <= 3 and row.entry.is_placed]
    finishers = [
        Finisher(row.place, row.entry.name, contests.result_text(contest, row.entry))
        for row in placed
    ]
    results = [contests.row_text(contest, row) for row in placed] or [_("Nobody made a move.")]
    lines = [f"🏁 {contests.title(contest)}", *results, "", contests.proof(contest)]
    if any(row.key in contest.interferers for row in placed):
        lines.insert(-2, _("Its starter cut it short, and so is rated last."))
    if contest.proof:
        lines.insert(-1, _("Par: {moves}").format(moves=moves_name(contest.par)))
    again = (
        Button(_("Today's daily"), "daily", style=Style.PRIMARY)
        if contest.kind is Kind.DAILY
        else Button(_("Rematch"), "tournament", f"rematch {contest.id}", style=Style.PRIMARY)
    )
    picture = Picture(render_podium(contests.title(contest), finishers), "\n".join(results))
    return Reply("\n".join(lines), picture if placed else None, ((again,),))


def _digest(reply: Reply) -> str:
    return short_id(reply.text, repr(reply.buttons))


async def _note_message(
    services: ChatServices, contest_id: str, group_key: str, reply: Reply, message: str
) -> None:
    def note(venue: Venue) -> None:
        venue.message = message
        venue.shown = _digest(reply)

    await _change_venue(services, contest_id, group_key, note)


def _note_announced(venue: Venue) -> None:
    venue.announced = True


async def _change_venue(
    services: ChatServices, contest_id: str, group_key: str, change: Callable[[Venue], None]
) -> None:
    def change_there(contest: Contest) -> None:
        if venue := contest.venue(group_key):
            change(venue)

    await change_contest(services, contest_id, change_there)
