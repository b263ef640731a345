from bot.play import Forget, Join
from tests.support.acting import HOUR, MEMBER, start_tournament
from tests.support.contests import DAY
from tests.support.leaderboards import champions, season


async def test_a_season_rewards_turning_up_and_counts_one_game_a_day(
    play, ann, bob, clock, known_deal
):
    for day in range(4):
        for _again in range(2):
            await start_tournament(ann, [ann], length=60)
            await ann.deal()
            if day == 0:
                await bob.do(Join(MEMBER))
                await bob.win()
            await clock.advance(60)
        await clock.advance(DAY)
    assert await season(play) == [("Ann", 8), ("Bob", 7)]


async def test_the_months_champion_is_kept_until_they_are_forgotten(play, ann, clock):
    await start_tournament(ann, [ann])
    await ann.deal()
    await clock.advance(HOUR)
    assert await champions(play) == []
    await clock.advance(20 * DAY)
    assert (await season(play), await champions(play)) == ([], [("Ann", 2)])
    await ann.do(Forget())
    assert await champions(play) == []
