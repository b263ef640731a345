"""Linking groups. Each is then invited to the other's tournaments, until one of them unlinks."""

import re
import secrets
from dataclasses import dataclass
from functools import partial

from bot.contests.contest import Contest, Venue, change_contest, load_contest
from bot.contests.groups import Group, change_group, load_group, present_tournament
from bot.contests.jobs import refresh_posts
from bot.contests.summaries import summary_of
from bot.core.actions import Action, Origin
from bot.core.groups import adopt_language, require_admin, require_group
from bot.core.outcomes import Done, Organised
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.transaction import PlayerTransaction
from bot.features.tournaments.records import LinkOffer
from bot.features.tournaments.rules.opening import GroupBusyError, book_group
from bot.storage.base import Write
from bot.storage.records import encode, load
from bot.support.ids import short_id

MAX_GROUPS = 10
_CODE_LASTS = 7 * 24 * 3600
_OFFER = "offer"


@dataclass(frozen=True, slots=True)
class LinkCode:
    code: str


@dataclass(frozen=True, slots=True)
class Linked:
    """Two groups are linked, and neither has a tournament on."""


@dataclass(frozen=True, slots=True)
class Unlinked(Done):
    has_left: bool
    """The group has also left a tournament that another group started."""


@dataclass(frozen=True)
class MakeLinkCode(Action[LinkCode]):
    """Make a code that links one other group to this one, and to its present tournament."""

    origin: Origin


@dataclass(frozen=True)
class RedeemLinkCode(Action[Organised | Linked]):
    origin: Origin
    code: str


@dataclass(frozen=True)
class Unlink(Action[Unlinked]):
    origin: Origin


async def make_link_code(tx: PlayerTransaction, action: MakeLinkCode) -> LinkCode:
    origin = await require_admin(tx, action.origin)
    group = await require_group(tx, origin)
    code = f"{short_id(group.key)}-{secrets.token_hex(5)}"
    offer = LinkOffer(venue=Venue(group.key, origin.chat.thread))
    await tx.store.commit(_space(code), {}, [Write(_OFFER, encode(offer), _CODE_LASTS)])
    tx.player.link_code = code
    return LinkCode(code)


async def redeem_link_code(tx: PlayerTransaction, action: RedeemLinkCode) -> Organised | Linked:
    origin = await require_admin(tx, action.origin)
    group = await require_group(tx, origin)
    here = Venue(group.key, origin.chat.thread)
    there = await _maker_of(tx, action.code)
    if there is None or there.group == group.key:
        raise RefusedError(Reason.BAD_LINK_CODE)
    maker = await load_group(tx.store, there.group)
    tournament = await present_tournament(tx.services, maker)
    if tournament and tournament.home != maker.key:
        tournament = None  # It is not theirs to share.
    guests = tournament.venues[1:] if tournament else []
    most_others = max(len(maker.partners), len(group.partners), len(guests))
    if most_others + 1 >= MAX_GROUPS:
        raise RefusedError(Refusal(Reason.TOO_MANY_GROUPS, limit=MAX_GROUPS))
    if tournament:
        tournament = await _enter_group(tx, tournament, here)
    await change_group(tx.store, maker.key, partial(_add_partner, here))
    await change_group(tx.store, group.key, partial(_add_partner, there))
    await tx.store.commit(_space(action.code), {}, [Write(_OFFER, None)])
    await adopt_language(tx, origin, group)
    tx.player.link_code = ""
    return Organised(summary_of(tournament)) if tournament else Linked()


async def unlink_groups(tx: PlayerTransaction, action: Unlink) -> Unlinked:
    """Leave the group's partners and their tournament. Its own tournament keeps its guests."""
    group = await require_group(tx, await require_admin(tx, action.origin))
    contest = await present_tournament(tx.services, group)
    is_guest = contest is not None and contest.home != group.key
    if not group.partners and not is_guest:
        raise RefusedError(Reason.HOME_GROUP if contest else Reason.NO_TOURNAMENT)

    def drop_venue(contest: Contest) -> None:
        contest.venues = [venue for venue in contest.venues if venue.group != group.key]

    if contest and is_guest:
        await change_contest(tx.store, contest.id, drop_venue)
    for partner in group.partners:
        await change_group(tx.store, partner.group, partial(_drop_partner, group.key))
    await change_group(tx.store, group.key, lambda group: group.partners.clear())
    return Unlinked(has_left=is_guest)


async def _maker_of(tx: PlayerTransaction, code: str) -> Venue | None:
    if not re.fullmatch(r"[a-z0-9]{12}-[0-9a-f]{10}", code):
        return None
    if offer := await load(tx.store, _space(code), _OFFER, LinkOffer):
        return offer.venue
    # An earlier version kept the code in its tournament.
    contest = await load_contest(tx.store, code.partition("-")[0])
    if contest and contest.is_on(tx.now) and secrets.compare_digest(contest.link_code, code):
        return Venue(contest.home, contest.venues[0].thread)
    return None


async def _enter_group(tx: PlayerTransaction, tournament: Contest, venue: Venue) -> Contest:
    def add_venue(contest: Contest) -> None:
        contest.link_code = ""
        if not contest.venue(venue.group):
            contest.venues.append(venue)

    try:
        await book_group(tx.services, venue.group, tournament)
    except GroupBusyError:
        raise RefusedError(Reason.GROUP_BUSY) from None
    tournament = await change_contest(tx.store, tournament.id, add_venue) or tournament
    await refresh_posts(tx.services, tournament)
    return tournament


def _add_partner(partner: Venue, group: Group) -> None:
    _drop_partner(partner.group, group)
    group.partners.append(partner)


def _drop_partner(key: str, group: Group) -> None:
    group.partners = [partner for partner in group.partners if partner.group != key]


def _space(code: str) -> str:
    return f"link:{code}"
