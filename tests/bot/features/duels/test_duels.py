"""Two players on one sealed deal, and their running score."""

from bot.play import (
    DuelAgain,
    Export,
    Join,
    ListWaitingDuels,
    Reason,
    Resign,
    StartDuel,
    WithdrawDuel,
)
from engine.moves import Move
from tests.support.acting import PRIVATE
from tests.support.contests import DAY
from tests.support.tables import nearly_won


async def duel_between(one, other):
    duel = (await one.do(StartDuel())).contest
    for player in (one, other):
        await player.do(Join(PRIVATE, duel.id))
    return duel


async def test_a_duel_has_two_places_and_a_secret_deal(ann, bob, cy):
    duel = await duel_between(ann, bob)
    refusal = await cy.act(Join(PRIVATE, duel.id))
    assert (refusal.reason, refusal.limit) == (Reason.TOO_MANY_PLAYERS, 2)
    assert await bob.refused(Export()) is Reason.SECRET


async def test_a_duel_in_which_one_made_no_move_ends_and_does_not_count(ann, bob, cy, clock):
    duel = await duel_between(ann, bob)
    await bob.deal()
    await clock.advance(3 * DAY)
    match = (await bob.look()).match
    assert (match.rival_result.moves, match.counts, match.wins) == (0, False, 0)
    assert await cy.refused(Join(PRIVATE, duel.id)) is Reason.NO_TOURNAMENT


async def test_two_who_ask_for_a_rematch_get_one_duel_and_the_score_runs_on(
    ann, bob, cy, clock, known_deal
):
    await duel_between(ann, bob)
    await ann.finish_well()
    match = (await bob.win()).game.match
    assert (match.wins, match.losses) == (1, 0)
    await clock.advance(1)

    assert await cy.refused(DuelAgain(match.rivalry_id)) is Reason.NO_RIVAL
    rematches = [await player.do(DuelAgain(match.rivalry_id)) for player in (ann, bob)]
    assert rematches[0].game.id == rematches[1].game.id
    assert (await ann.win()).game.match.lead is None
    match = (await bob.finish_well()).game.match
    assert (match.wins, match.losses) == (1, 1)


async def test_finished_attempts_block_nothing_and_twelve_unfinished_ones_do(ann):
    async def begin_duel():
        duel = (await ann.do(StartDuel())).contest
        return await ann.act(Join(PRIVATE, duel.id))

    for _ in range(13):
        await begin_duel()
        await ann.do(Resign())
    for _ in range(12):
        assert (await begin_duel()).is_new
    assert (await begin_duel()).reason is Reason.TOO_MANY_CONTESTS


async def test_only_its_starter_withdraws_a_duel_and_only_until_a_rival_has_begun(ann, bob):
    duel = (await ann.do(StartDuel())).contest
    assert await bob.refused(WithdrawDuel(duel.id)) is Reason.NO_DUEL_WAITING
    assert [waiting.id for waiting in await ann.do(ListWaitingDuels())] == [duel.id]
    await bob.do(Join(PRIVATE, duel.id))
    assert await ann.refused(WithdrawDuel(duel.id)) is Reason.NO_DUEL_WAITING
    assert await ann.do(ListWaitingDuels()) == ()


async def test_withdrawing_a_duel_that_is_going_badly_still_ends_the_streak(ann):
    await ann.give(nearly_won())
    await ann.move(Move(1, 0, 1))
    duel = (await ann.do(StartDuel())).contest
    await ann.do(Join(PRIVATE, duel.id))
    await ann.deal()
    await ann.do(WithdrawDuel(duel.id))
    assert (await ann.tally()).streak == 0
