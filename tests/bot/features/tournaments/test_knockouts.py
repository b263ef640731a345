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
                assert entered.reason is Reason.NOT_IN_THIS_ROUND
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
