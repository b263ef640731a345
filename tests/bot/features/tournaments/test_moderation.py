"""Who may start, stop and disqualify, and what they can gain by it."""

import pytest

from bot.play import (
    CancelTournament,
    Disqualify,
    EndTournament,
    MakeMoves,
    Reason,
    RestrictStarts,
    StartTournament,
    State,
)
from engine.moves import DEAL
from tests.support.acting import ADMIN, HOUR, MEMBER, ranking, start_tournament, state_of, terms
from tests.support.leaderboards import leaderboard, rated_places
from tests.support.tables import won_game


async def test_a_member_who_did_not_start_it_has_no_say(ann, bob):
    await start_tournament(ann, [bob])
    for action in (
        EndTournament(MEMBER),
        CancelTournament(MEMBER),
        Disqualify(MEMBER, bob.user.key),
    ):
        assert await bob.refused(action) is Reason.NOT_ORGANISER
    assert await bob.refused(RestrictStarts(MEMBER, admins_only=True)) is Reason.NOT_ADMIN


async def test_an_admin_cancels_it_and_nobody_is_rated(play, ann, bob, clock):
    contest = await start_tournament(bob, [bob])
    await bob.deal()
    assert (await ann.do(CancelTournament(ADMIN))).is_void
    await clock.advance(0)
    assert await state_of(play, contest) is State.CANCELLED
    assert await leaderboard(play) == []


async def test_starting_can_be_kept_for_admins(ann, bob):
    await ann.do(RestrictStarts(ADMIN, admins_only=True))
    assert await bob.refused(StartTournament(MEMBER, terms())) is Reason.NOT_ADMIN
    assert (await start_tournament(ann, origin=ADMIN)).state is State.RUNNING


async def test_a_disqualified_player_ranks_last_and_cannot_go_on_until_reinstated(
    play, ann, bob, cy
):
    contest = await start_tournament(ann, [bob, cy])
    await bob.deal()
    await ann.do(Disqualify(ADMIN, bob.user.key))
    assert await ranking(play, contest) == ["1 Cy", "2 Bob"]
    assert await bob.refused(MakeMoves([DEAL])) is Reason.ATTEMPT_OVER
    await cy.deal(3)
    await ann.do(Disqualify(ADMIN, bob.user.key, is_taken_back=True))
    await bob.deal()
    assert await ranking(play, contest) == ["1 Bob", "2 Cy"]


@pytest.mark.parametrize("trick", ["disqualify", "cancel", "end"])
async def test_a_starter_who_is_no_admin_cannot_turn_the_ratings(
    play, bob, cy, clock, known_deal, trick
):
    await start_tournament(bob, [bob, cy])
    await bob.move(*won_game().actions()[:30])
    await (cy.deal() if trick == "end" else cy.win())
    tricks = {
        "disqualify": Disqualify(MEMBER, cy.user.key),
        "cancel": CancelTournament(MEMBER),
        "end": EndTournament(MEMBER),
    }
    await bob.do(tricks[trick])
    await clock.advance(HOUR)
    assert await rated_places(play) == ["1 Cy", "2 Bob"]
