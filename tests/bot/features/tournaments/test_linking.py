"""Groups that share their tournaments."""

import pytest

from bot.play import (
    CancelTournament,
    Chat,
    Join,
    Linked,
    MakeLinkCode,
    Origin,
    Reason,
    RedeemLinkCode,
    Rematch,
    StartTournament,
    Unlink,
)
from tests.support.acting import (
    ADMIN,
    CLUB,
    HOUR,
    MEMBER,
    OTHER_ADMIN,
    OTHER_CLUB,
    OTHER_MEMBER,
    PLATFORM,
    ranking,
    start_tournament,
    terms,
)
from tests.support.leaderboards import rated_places


async def link(admin, other_admin):
    code = (await admin.do(MakeLinkCode(ADMIN))).code
    return await other_admin.do(RedeemLinkCode(OTHER_ADMIN, code))


async def test_a_code_needs_an_admin_at_each_end_and_works_once(ann, cy):
    contest = await start_tournament(ann)
    assert await ann.refused(MakeLinkCode(MEMBER)) is Reason.NOT_ADMIN
    code = (await ann.do(MakeLinkCode(ADMIN))).code
    assert await cy.refused(RedeemLinkCode(OTHER_MEMBER, code)) is Reason.NOT_ADMIN
    assert await cy.refused(RedeemLinkCode(OTHER_ADMIN, code[:-1])) is Reason.BAD_LINK_CODE
    assert (await cy.do(RedeemLinkCode(OTHER_ADMIN, code))).contest.id == contest.id
    third = Origin(Chat(PLATFORM, "third", is_group=True), is_admin=True)
    assert await cy.refused(RedeemLinkCode(third, code)) is Reason.BAD_LINK_CODE


@pytest.mark.usefixtures("any_move_is_rated")
async def test_linked_groups_share_the_standings_and_each_rates_its_own(play, ann, bob, cy, clock):
    contest = await start_tournament(ann, [ann])
    await link(ann, cy)
    for player in (bob, cy):
        await player.do(Join(OTHER_MEMBER))
    for deals, player in enumerate((ann, bob, cy), 1):
        await player.deal(deals)
    assert await cy.refused(CancelTournament(OTHER_ADMIN)) is Reason.NOT_ORGANISER
    await clock.advance(HOUR)
    assert await ranking(play, contest) == ["1 Ann", "2 Bob", "3 Cy"]
    assert await rated_places(play, CLUB) == ["1 Ann"]
    assert await rated_places(play, OTHER_CLUB) == ["1 Bob", "2 Cy"]


async def test_a_guest_group_can_leave_to_start_its_own(ann, cy):
    shared = await start_tournament(ann)
    await link(ann, cy)
    assert await cy.refused(StartTournament(OTHER_MEMBER, terms())) is Reason.GROUP_BUSY
    assert (await cy.do(Unlink(OTHER_ADMIN))).has_left
    assert (await start_tournament(cy, origin=OTHER_MEMBER)).id != shared.id


async def test_a_link_works_both_ways_until_it_is_undone(ann, cy, clock):
    assert await link(ann, cy) == Linked()
    for home, guest in ((MEMBER, OTHER_MEMBER), (OTHER_MEMBER, MEMBER)):
        contest = await start_tournament(ann, origin=home)
        assert (await cy.do(Join(guest))).game.id == contest.id
        await clock.advance(HOUR)
    await cy.do(Unlink(OTHER_ADMIN))
    await start_tournament(ann)
    assert await cy.refused(Join(OTHER_MEMBER)) is Reason.NO_TOURNAMENT


async def test_a_rematch_keeps_the_linked_groups(ann, cy, clock):
    await start_tournament(ann)
    await link(ann, cy)
    await clock.advance(HOUR)
    rematch = (await ann.do(Rematch(MEMBER))).contest
    assert (await cy.do(Join(OTHER_MEMBER))).game.id == rematch.id
