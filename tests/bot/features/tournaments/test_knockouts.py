import pytest

from bot.core.contest_reads import read_contest
from bot.features.tournaments.rules.kinds import champion_of
from bot.play import Join, Reason, Refusal, StartRace, State
from tests.support.acting import HOUR, MEMBER, Actor, ranking, start_tournament, state_of


async def test_a_knockout_of_five_has_byes_and_three_rounds_that_its_best_player_wins(
    play, ann, clock, known_deal
):
    players = [ann, *(Actor(play, name) for name in ("Bob", "Cy", "Dee", "Eve"))]
    knockout = await start_tournament(ann, players, knockout=True)
    await ann.do(StartRace(MEMBER))
    await clock.advance(1)
    rounds = []
    for _ in range(3):
        assert await state_of(play, knockout) is State.RUNNING
        for player in players:
            entered = await player.act(Join(MEMBER))
            if isinstance(entered, Refusal):
                assert entered.reason is (Reason.NOT_IN_THIS_ROUND if rounds else Reason.HAS_BYE)
            else:
                this_round = entered.game.contest
                await (player.win() if player is ann else player.finish_well())
        await clock.advance(5)
        rounds.append(await ranking(play, this_round))
    assert [len(places) for places in rounds] == [2, 4, 2]
    assert rounds[-1][0] == "1 Ann"
    assert await state_of(play, knockout) is State.CLOSED


async def test_a_knockout_takes_sixteen_and_is_cancelled_if_nobody_plays(play, ann, clock):
    players = [Actor(play, f"P{number}") for number in range(16)]
    knockout = await start_tournament(ann, players, knockout=True)
    refusal = await ann.act(Join(MEMBER))
    assert (refusal.reason, refusal.limit) == (Reason.TOO_MANY_PLAYERS, 16)
    for _ in range(2):
        await clock.advance(HOUR)
    assert await state_of(play, knockout) is State.CANCELLED


async def begin_knockout(clock, players):
    knockout = await start_tournament(players[0], players, knockout=True)
    await players[0].do(StartRace(MEMBER))
    await clock.advance(1)
    return knockout


async def champion(play, knockout):
    return champion_of(await read_contest(play.services, knockout.id))


@pytest.mark.parametrize("entrants", [2, 4, 8])
async def test_absentees_go_out_and_the_only_one_who_played_wins_at_once(play, clock, entrants):
    players = [Actor(play, f"P{number}") for number in range(entrants)]
    knockout = await begin_knockout(clock, players)
    await players[1].do(Join(MEMBER))
    await players[1].deal()
    await clock.advance(HOUR)
    assert await state_of(play, knockout) is State.CLOSED
    assert await champion(play, knockout) == players[1].user.key


async def test_a_bye_alone_wins_nothing(play, ann, bob, cy, clock):
    knockout = await begin_knockout(clock, [ann, bob, cy])
    await clock.advance(HOUR)
    assert await state_of(play, knockout) is State.CANCELLED
    assert await champion(play, knockout) == ""


async def test_someone_who_never_entered_is_told_that_it_is_too_late(ann, bob, cy, clock):
    await begin_knockout(clock, [ann, bob])
    assert await cy.refused(Join(MEMBER)) is Reason.TOO_LATE_TO_JOIN
