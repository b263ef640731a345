import json

from bot.play import Forget, Join, NewGame, Reason
from tests.support.acting import MEMBER, Actor, ranking, start_tournament
from tests.support.contests import DAY
from tests.support.internals import everything_stored
from tests.support.leaderboards import rated_places


async def test_forget_erases_a_player_and_grants_no_second_attempt(store, play, ann, clock):
    zebedee = Actor(play, "Zebedee")
    key = zebedee.user.key
    for _ in range(2):
        await clock.advance(DAY)
        contest = await start_tournament(zebedee, [ann, zebedee])
        for player in (ann, zebedee):
            await player.deal()
    await zebedee.do(NewGame())
    await zebedee.do(Forget())

    stored = await everything_stored(store)
    assert "Zebedee" not in stored
    mentions = [json.loads(space) for space in stored.splitlines() if key in space]
    kept = [
        record
        for space in mentions
        for name, record in space["records"].items()
        if name == "player" or key in name
    ]
    assert (len(mentions), [bool(record["expires"]) for record in kept]) == (2, [True, True])
    assert await zebedee.refused(Join(MEMBER)) is Reason.ATTEMPT_USED
    await clock.advance(DAY)
    assert await ranking(play, contest) == await rated_places(play) == ["1 Ann"]
