"""A contest's standings as a message, and keeping a group's copy of that up to date."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.chat.buttons import Button, Style, rows
from bot.chat.links import start_url
from bot.chat.lost_channels import note_lost_channel
from bot.chat.replies import Reply
from bot.chat.services import ChatServices
from bot.core.contest_reads import change_venue, read_contest, read_standings
from bot.core.groups import read_group
from bot.core.links import JOIN_PREFIX, TableTarget
from bot.core.platforms import MessengerError, UnreachableError
from bot.core.values import ContestDetails, Entry, Group, Order, Page, UpdatePosts, Venue
from bot.players.identity import Chat
from bot.support.days import is_night
from bot.support.ids import short_id
from bot.wording.contests import players_text, proof_text, row_lines, status_text
from bot.wording.languages import _, use_language
from bot.wording.times import clock_for

log = logging.getLogger(__name__)
STANDINGS_PAGE = 10
_RETRY_SECONDS = 30
_GIVE_UP_SECONDS = 24 * 3600


@dataclass(frozen=True)
class ContestMessages:
    """The messages about one contest for one group. A kind of contest overrides what differs."""

    services: ChatServices
    contest: ContestDetails
    group: Group
    chat: Chat
    """Where they will be shown: the group's chat, or a member's private one."""

    @property
    def title(self) -> str:
        return self.services.wording.contest_title(self.contest)

    def status(self, contest: ContestDetails | None = None) -> str:
        return status_text(contest or self.contest, clock_for(self.chat.platform, self.group.zone))

    async def standings(self, page: Page[Entry] | None = None) -> Reply:
        """Show a page of the standings, by default the first."""
        contest = self.contest
        page = page or await read_standings(self.services.core, contest, STANDINGS_PAGE)
        lines = [f"🏆 {self.title}", self.status()]
        if not contest.is_revealed:
            lines.append(self.services.wording.conditions(contest))
            if self.services.launchers and contest.terms.order is Order.TIME:
                lines.append(_("The table, behind Play, is faster than the chat."))
        if page.total:
            lines += ["", *row_lines(contest, page.rows)]
        if page.last_number > 1:
            place = _("{players}; page {page} of {pages}")
            players = players_text(page.total)
            lines.append(place.format(players=players, page=page.number, pages=page.last_number))
        text = "\n".join([*lines, *self.extra_lines(), "", proof_text(contest)])
        return Reply(text, buttons=rows(self.buttons(), 2))

    def extra_lines(self) -> list[str]:
        """What goes under the rows."""
        return []

    def buttons(self) -> tuple[Button, ...]:
        """While it is on: Join, and Play where there is a browser table."""
        if not self.contest.is_on:
            return ()
        join = self.join_button(as_link=not self.contest.joins_by_tap)
        launcher = self.services.launchers.get(self.chat.platform)
        target = TableTarget(contest_id=self.contest.id)
        table = launcher.button(self.chat, target) if launcher else None
        return (join, table) if table else (join,)

    def join_button(self, *, as_link: bool) -> Button:
        label = _("Join") if self.contest.takes_entries else _("Open my board")
        payload = JOIN_PREFIX + self.contest.id
        url = start_url(self.services, self.chat.platform, payload) if as_link else ""
        return Button(label, "join", self.contest.id, style=Style.PRIMARY, url=url)

    @property
    def is_regular(self) -> bool:
        """Whether it comes by the calendar, so that its first post mentions the group's role."""
        return False

    def first_post_time(self) -> float:
        """The moment before which the group is not told of it."""
        return 0

    async def update_post(self, venue: Venue) -> None:
        """Send or edit the group's message. Raises MessengerError."""
        await self.show(venue, replace(await self.standings(), quiet=self.is_night))

    @property
    def is_night(self) -> bool:
        return is_night(self.group.local(self.services.now))

    async def show(self, venue: Venue, reply: Reply) -> None:
        """Make the group's message say this. One that was deleted is sent again, silently."""
        if _digest(reply) == venue.shown or (self.contest.is_revealed and not venue.message):
            return
        reply = replace(reply, quiet=reply.quiet or bool(venue.message))
        if self.is_regular and not reply.quiet:
            reply = replace(reply, ping_role=self.group.ping_role)
        await self.note_message(reply, await self.post(venue, reply, edits=venue.message))

    async def post(self, venue: Venue, reply: Reply, edits: str = "") -> str:
        chat = self.group.chat(venue.thread)
        return await self.services.messengers[chat.platform].post(chat, reply, edits)

    async def note_message(self, reply: Reply, message: str) -> None:
        """Note which message is to be edited from now on, and what it says."""
        before = self.contest.venue(self.group.key)

        def note(venue: Venue) -> None:
            wants_a_new_one = before is not None and before.message and not venue.message
            if not wants_a_new_one:  # The contest may have started while this was being edited.
                venue.message = message
                venue.shown = _digest(reply)

        await self.change_venue(note)

    async def change_venue(self, change: Callable[[Venue], object]) -> None:
        await change_venue(self.services.core, self.contest, self.group.key, change)


def messages_for(
    services: ChatServices, contest: ContestDetails, group: Group, chat: Chat | None = None
) -> ContestMessages:
    kind = services.features.contest_messages.get(contest.kind, ContestMessages)
    return kind(services, contest, group, chat or group.chat())


async def messages_about(
    services: ChatServices, contest_id: str, group: Group
) -> ContestMessages | None:
    """Like `messages_for`, from the contest's id; None if there is no such contest."""
    contest = await read_contest(services.core, contest_id)
    return messages_for(services, contest, group) if contest else None


async def update_posts(services: ChatServices, job: UpdatePosts) -> float | None:
    """Bring a group's messages about a contest up to date. Returns when to try again, if ever."""
    group = await read_group(services.core, job.group_key)
    messages = await messages_about(services, job.contest_id, group)
    venue = messages.contest.venue(job.group_key) if messages else None
    if messages is None or venue is None or venue.announced:
        return None
    if not venue.message and services.now < messages.first_post_time():
        return messages.first_post_time()
    use_language(group.language)
    try:
        await messages.update_post(venue)
    except UnreachableError as error:
        await note_lost_channel(services, group, error)
    except MessengerError as error:
        log.warning("A post to group %s failed: %s", group.key, error)
        is_too_old = services.now >= messages.contest.ends + _GIVE_UP_SECONDS
        return None if is_too_old else services.now + _RETRY_SECONDS
    if messages.contest.is_revealed:
        await messages.change_venue(lambda venue: setattr(venue, "announced", True))
    return None


def _digest(reply: Reply) -> str:
    return short_id(reply.text, repr(reply.buttons))
