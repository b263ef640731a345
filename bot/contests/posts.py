"""What a group sees of a contest: one standings message, and one closing post."""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, time, timedelta
from functools import partial

from bot.contests import entries, words
from bot.contests.groups import Group, load_group
from bot.contests.opening import change_contest, open_daily, todays_daily
from bot.contests.records import Contest, State, Venue, load_contest, short_id
from bot.hosts import HostError, UnreachableError
from bot.i18n import _, ngettext, use_language
from bot.messages import Button, Chat, Look, Picture, Reply, Style, plain
from bot.players import SavedGame, game_name, player_space
from bot.replays import replay_file, replay_task
from bot.services import Services
from bot.storage.records import load
from bot.wording.names import moves_name
from bot.workers.pool import WorkError
from engine.variants import VARIANTS
from renderers.podium import Finisher, render_podium

log = logging.getLogger(__name__)

PAGE = 10
JOIN_PAYLOAD = "join_"
_ON_THE_PODIUM = 5
"""Ties can put more than three there."""
_RETRY = 30
_GIVE_UP_AFTER = 24 * 3600


async def standings(services: Services, contest: Contest, group: Group, page: int = 1) -> Reply:
    store, now = services.store, services.clock()
    total = await entries.entrants(store, contest.id)
    pages = max(1, -(-total // PAGE))
    page = min(page, pages)
    rows = await entries.page(store, contest.id, (page - 1) * PAGE, PAGE)
    lines = [f"🏆 {words.title(contest)}", words.status(contest, group.local(now))]
    if not contest.is_revealed:
        lines.append(words.conditions(contest))
    lines += ["", *(words.row_text(contest, row) for row in rows)]
    if not rows:
        lines.append(_("Nobody has joined."))
    if pages > 1:
        players = ngettext("{count} player", "{count} players", total).format(count=total)
        lines.append(
            _("{players}; page {page} of {pages}").format(players=players, page=page, pages=pages)
        )
    if contest.day and (streak := group.streak.length_on(contest.day)) and contest.venues:
        lines.append(_("Group streak in days: {count}").format(count=streak))
    buttons = [join_button(services, contest, group)] if contest.is_on(now) else []
    if contest.state is State.LOBBY:
        buttons.append(Button(_("Start the race"), "tournament", f"go {contest.id}"))
    text = "\n".join([*lines, "", words.proof(contest)])
    return Reply(text, buttons=(tuple(buttons),) if buttons else ())


async def lobby(services: Services, contest: Contest, group: Group) -> Reply:
    """The standings as the answer to a command, which then become the message that is edited."""
    reply = await standings(services, contest, group)
    return replace(reply, on_sent=partial(_note_message, services, contest.id, group.key, reply))


def join_button(services: Services, contest: Contest, group: Group) -> Button:
    host = services.hosts.get(group.chat().platform)
    label = _("Join") if contest.takes_entries(services.clock()) else _("Open my board")
    url = host.link(JOIN_PAYLOAD + contest.id) if host else ""
    return Button(label, "join", contest.id, style=Style.PRIMARY, url=url)


async def update_posts(services: Services, contest_id: str, group_key: str) -> float | None:
    contest = await load_contest(services.store, contest_id)
    venue = contest.venue(group_key) if contest else None
    if contest is None or venue is None or venue.announced:
        return None
    group = await load_group(services.store, group_key)
    chat, closing = group.chat(venue.thread), None
    use_language(group.language)
    host, reply = services.hosts[chat.platform], await standings(services, contest, group)
    try:
        if _digest(reply) != venue.shown and (venue.message or not contest.is_revealed):
            message = await host.post(chat, reply, venue.message)
            await _note_message(services, contest_id, group_key, reply, message)
        if contest.state is State.CLOSED and (closing := await _closing_post(services, contest)):
            await host.post(chat, closing)
    except UnreachableError as error:
        log.warning("Group %s cannot be reached: %s", group_key, error)
        closing = None
    except HostError as error:
        log.warning("A post to group %s failed: %s", group_key, error)
        now = services.clock()
        return now + _RETRY if now < contest.ends + _GIVE_UP_AFTER else None
    if contest.is_revealed:
        await _change_venue(
            services, contest_id, group_key, lambda v: setattr(v, "announced", True)
        )
    if closing:
        await _post_replay(services, contest, chat)
    return None


async def _post_replay(services: Services, contest: Contest, chat: Chat) -> None:
    """The results are out by now, so this is tried only once."""
    host = services.hosts[chat.platform]
    for row in await entries.page(services.store, contest.id, 0, 1):
        saved = await load(services.store, player_space(row.key), game_name(contest.id), SavedGame)
        if saved and row.entry.is_placed:
            try:
                gif = await services.workers.run(replay_task(saved.game, Look(), host))
                text = _("The best game, by {name}").format(name=plain(row.entry.name))
                await host.post(chat, Reply(text, file=replay_file(gif)))
            except (HostError, WorkError) as error:
                log.warning("Group %s gets no replay: %r", chat.key, error)


async def post_daily(services: Services, group_key: str) -> float | None:
    """Opening the daily posts its standings message."""
    group, now = await load_group(services.store, group_key), services.clock()
    if not group.post_at:
        return None
    is_due = group.local(now).time() >= time.fromisoformat(group.post_at)
    if is_due and not await todays_daily(services, group):
        deal = await services.stock.ranked(VARIANTS[group.variant], group.suits)
        await open_daily(services, group, group.thread, deal)
    return next_post(group, now)


def next_post(group: Group, now: float) -> float:
    local = group.local(now)
    today = datetime.combine(local.date(), time.fromisoformat(group.post_at), local.tzinfo)
    return (today if today.timestamp() > now else today + timedelta(days=1)).timestamp()


async def _closing_post(services: Services, contest: Contest) -> Reply | None:
    rows = await entries.page(services.store, contest.id, 0, _ON_THE_PODIUM)
    if contest.day and not rows:
        return None
    placed = [row for row in rows if row.place <= 3 and row.entry.is_placed]
    finishers = [
        Finisher(row.place, row.entry.name, words.result_text(contest, row.entry)) for row in placed
    ]
    results = [words.row_text(contest, row) for row in placed] or [_("Nobody made a move.")]
    lines = [f"🏁 {words.title(contest)}", *results, "", words.proof(contest)]
    if contest.proof:
        lines.insert(-1, _("Par: {moves}").format(moves=moves_name(contest.par)))
    again = (
        Button(_("Today's daily"), "daily", style=Style.PRIMARY)
        if contest.day
        else Button(_("Rematch"), "tournament", f"rematch {contest.id}", style=Style.PRIMARY)
    )
    picture = Picture(render_podium(words.title(contest), finishers), "\n".join(results))
    return Reply("\n".join(lines), picture if placed else None, ((again,),))


def _digest(reply: Reply) -> str:
    return short_id(reply.text, repr(reply.buttons))


async def _note_message(
    services: Services, contest_id: str, group_key: str, reply: Reply, message: str
) -> None:
    def note(venue: Venue) -> None:
        venue.message, venue.shown = message, _digest(reply)

    await _change_venue(services, contest_id, group_key, note)


async def _change_venue(
    services: Services, contest_id: str, group_key: str, change: Callable[[Venue], None]
) -> None:
    def change_there(contest: Contest) -> None:
        if venue := contest.venue(group_key):
            change(venue)

    await change_contest(services, contest_id, change_there)
