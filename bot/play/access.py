"""Who may do what in a group."""

from dataclasses import replace

from bot.contests.contest import Contest, load_contest
from bot.contests.groups import Group, change_group, group_of
from bot.contests.opening import change_contest, present_tournament
from bot.play.contest_actions import Origin
from bot.play.refusals import Reason, RefusedError
from bot.play.seat import Seat


async def require_group(seat: Seat, origin: Origin) -> Group:
    if not origin.chat.is_group:
        raise RefusedError(Reason.NOT_A_GROUP)
    return await group_of(seat.services.store, origin.chat)


async def is_admin(seat: Seat, origin: Origin) -> bool:
    if origin.is_admin is not None:
        return origin.is_admin
    roster = seat.rosters.get(origin.chat.platform)
    return roster is not None and await roster.is_admin(origin.chat, seat.user)


async def require_admin(seat: Seat, origin: Origin) -> Origin:
    """Returns the origin with the answer in it, so that the platform is not asked again."""
    if not origin.chat.is_group:
        raise RefusedError(Reason.NOT_A_GROUP)
    if not await is_admin(seat, origin):
        raise RefusedError(Reason.NOT_ADMIN)
    return replace(origin, is_admin=True)


async def require_tournament(seat: Seat, origin: Origin) -> tuple[Group, Contest]:
    """The group, and the tournament that is on there."""
    group = await require_group(seat, origin)
    contest = await present_tournament(seat.services, group)
    if contest is None:
        raise RefusedError(Reason.NO_TOURNAMENT)
    return group, contest


async def require_organiser(seat: Seat, origin: Origin, preferred: str = "") -> Contest:
    """The group's tournament, if the player may run it. A linked group's admins may not."""
    group, contest = await require_tournament(seat, origin)
    if preferred and preferred == group.upcoming:
        contest = await load_contest(seat.services.store, preferred) or contest
    if contest.starter == seat.user.key:
        return contest
    if contest.home == group.key and await is_admin(seat, origin):
        return contest
    raise RefusedError(Reason.NOT_ORGANISER)


async def note_interference(seat: Seat, origin: Origin, contest: Contest) -> bool:
    """A starter who is no admin may end it or disqualify, but must gain nothing by that."""
    if contest.friendly or contest.starter != seat.user.key or await is_admin(seat, origin):
        return False

    def note(contest: Contest) -> None:
        contest.interferers = [seat.user.key]

    await change_contest(seat.services, contest.playing_id, note)
    return True


async def adopt_language(seat: Seat, origin: Origin, group: Group) -> Group:
    """Have the group's posts written in the language of the player who is organising."""
    title = origin.title[:64] or group.title
    if (group.language, group.title) == (origin.language, title) or not origin.chat.is_group:
        return group

    def change(group: Group) -> None:
        group.language = origin.language
        group.title = title

    return await change_group(seat.services.store, group.key, change)
