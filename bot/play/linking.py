"""Linking groups. Each is then invited to the other's tournaments, until one of them unlinks."""

import re
import secrets
from functools import partial

from bot.contests import schedule
from bot.contests.contest import Contest, Venue, load_contest, short_id
from bot.contests.groups import Group, change_group, load_group
from bot.contests.opening import GroupBusyError, book_group, change_contest, present_tournament
from bot.play.access import adopt_language, require_admin, require_group
from bot.play.contest_actions import MakeLinkCode, RedeemLinkCode, Unlink
from bot.play.outcomes import LinkCode, Linked, Organised, Unlinked
from bot.play.refusals import Reason, Refusal, RefusedError
from bot.play.seat import Seat
from bot.play.snapshots import ContestSummary
from bot.storage.base import Write
from bot.storage.records import Record, encode, load

MAX_GROUPS = 10
_CODE_LASTS = 7 * 24 * 3600
_OFFER = "offer"


class LinkOffer(Record):
    """It is stored under its code."""

    venue: Venue


async def make_link_code(seat: Seat, action: MakeLinkCode) -> LinkCode:
    origin = await require_admin(seat, action.origin)
    group = await require_group(seat, origin)
    code = f"{short_id(group.key)}-{secrets.token_hex(5)}"
    offer = LinkOffer(venue=Venue(group.key, origin.chat.thread))
    write = Write(_OFFER, encode(offer), _CODE_LASTS)
    await seat.services.store.commit(_space(code), {}, [write])
    seat.player.link_code = code
    return LinkCode(code)


async def redeem_link_code(seat: Seat, action: RedeemLinkCode) -> Organised | Linked:
    store = seat.services.store
    origin = await require_admin(seat, action.origin)
    group = await require_group(seat, origin)
    here = Venue(group.key, origin.chat.thread)
    there = await _maker_of(seat, action.code)
    if there is None or there.group == group.key:
        raise RefusedError(Reason.BAD_LINK_CODE)
    maker = await load_group(store, there.group)
    tournament = await present_tournament(seat.services, maker)
    if tournament and tournament.home != maker.key:
        tournament = None  # It is not theirs to share.
    guests = tournament.venues[1:] if tournament else []
    if max(map(len, (maker.partners, group.partners, guests))) + 1 >= MAX_GROUPS:
        raise RefusedError(Refusal(Reason.TOO_MANY_GROUPS, limit=MAX_GROUPS))
    if tournament:
        tournament = await _enter_group(seat, tournament, here)
    await change_group(store, maker.key, partial(_add_partner, here))
    await change_group(store, group.key, partial(_add_partner, there))
    await store.commit(_space(action.code), {}, [Write(_OFFER, None)])
    await adopt_language(seat, origin, group)
    seat.player.link_code = ""
    return Organised(ContestSummary.of(tournament)) if tournament else Linked()


async def unlink(seat: Seat, action: Unlink) -> Unlinked:
    """A tournament that the group itself started keeps its guests."""
    store = seat.services.store
    group = await require_group(seat, await require_admin(seat, action.origin))
    contest = await present_tournament(seat.services, group)
    is_guest = contest is not None and contest.home != group.key
    if not group.partners and not is_guest:
        raise RefusedError(Reason.HOME_GROUP if contest else Reason.NO_TOURNAMENT)

    def drop_venue(contest: Contest) -> None:
        contest.venues = [venue for venue in contest.venues if venue.group != group.key]

    if contest and is_guest:
        await change_contest(seat.services, contest.id, drop_venue)
    for partner in group.partners:
        await change_group(store, partner.group, partial(_drop_partner, group.key))
    await change_group(store, group.key, lambda group: group.partners.clear())
    return Unlinked(has_left=is_guest)


async def _maker_of(seat: Seat, code: str) -> Venue | None:
    if not re.fullmatch(r"[a-z0-9]{12}-[0-9a-f]{10}", code):
        return None
    if offer := await load(seat.services.store, _space(code), _OFFER, LinkOffer):
        return offer.venue
    # An earlier version kept the code in its tournament.
    contest = await load_contest(seat.services.store, code.partition("-")[0])
    if contest and contest.is_on(seat.now) and secrets.compare_digest(contest.link_code, code):
        return Venue(contest.home, contest.venues[0].thread)
    return None


async def _enter_group(seat: Seat, tournament: Contest, venue: Venue) -> Contest:
    def add_venue(contest: Contest) -> None:
        contest.link_code = ""
        if not contest.venue(venue.group):
            contest.venues.append(venue)

    try:
        await book_group(seat.services, venue.group, tournament)
    except GroupBusyError:
        raise RefusedError(Reason.GROUP_BUSY) from None
    tournament = await change_contest(seat.services, tournament.id, add_venue) or tournament
    await schedule.refresh_posts(seat.services, tournament)
    return tournament


def _add_partner(partner: Venue, group: Group) -> None:
    _drop_partner(partner.group, group)
    group.partners.append(partner)


def _drop_partner(key: str, group: Group) -> None:
    group.partners = [partner for partner in group.partners if partner.group != key]


def _space(code: str) -> str:
    return f"link:{code}"
