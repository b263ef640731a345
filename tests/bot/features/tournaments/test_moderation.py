"""Who may start, stop and disqualify, and what they can gain by it."""

import pytest

from bot.play import (
    CancelTournament,
    Disqualify,
    EndTournament,
    ExtendTournament,
    Join,
    MakeMoves,
    Reason,
    RestrictStarts,
    StartTournament,
    State,
)
from engine.moves import DEAL, Move
from tests.support.acting import ADMIN, HOUR, MEMBER, ranking, start_tournament, state_of, terms
from tests.support.leaderboards import leaderboard
from tests.support.tables import nearly_won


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


def powers(origin, rival):
    return [
        Disqualify(origin, rival.user.key),
        ExtendTournament(origin, HOUR),
        CancelTournament(origin),
        EndTournament(origin),
    ]


@pytest.mark.parametrize("power", range(4))
async def test_once_a_rival_has_moved_only_an_admin_has_the_starters_powers(bob, cy, power):
    await start_tournament(bob, [bob, cy])
    await bob.deal()
    await cy.deal(2)
    assert await bob.refused(powers(MEMBER, cy)[power]) is Reason.RIVAL_HAS_PLAYED
    await cy.deal()
    await bob.do(powers(ADMIN, cy)[power])


@pytest.mark.parametrize("power", range(4))
async def test_until_then_its_starter_has_them(bob, cy, power):
    await start_tournament(bob, [bob, cy])
    await bob.deal()
    await bob.do(powers(MEMBER, cy)[power])


async def test_a_starter_cannot_end_a_knockouts_round_before_their_rival_comes(bob, cy, clock):
    await start_tournament(bob, [bob, cy], knockout=True)
    await clock.advance(HOUR)
    await bob.do(Join(MEMBER))
    await bob.deal()
    assert await bob.refused(EndTournament(MEMBER)) is Reason.RIVAL_HAS_PLAYED


async def test_cancelling_saves_the_streaks_of_all_but_whoever_cancels(ann, bob, clock):
    for player in (ann, bob):
        await player.give(nearly_won())
        await player.move(Move(1, 0, 1))
    await start_tournament(ann, [ann, bob])
    for player in (ann, bob):
        await player.deal()
    await ann.do(CancelTournament(ADMIN))
    await clock.advance(0)
    assert [(await player.tally()).streak for player in (ann, bob)] == [0, 1]
