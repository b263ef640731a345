"""A race's lobby and its live picture."""

from tests.support.contests import club
from tests.support.tables import won_game


async def test_a_race_starts_when_all_are_ready_and_its_picture_follows_them(world, known_deal):
    group, ann, bob = club(world, "Ann", "Bob")
    lobby = (await ann.say("/tournament start race", group)).last
    await bob.tap(lobby, "Join")
    await ann.tap(lobby, "Ready")
    await world.advance(1)
    assert await ann.saved() is None
    await bob.tap(lobby, "Ready")
    await world.advance(1)

    async def picture():
        for _step in range(2):
            await world.advance(8)
        return [post for post in await world.posts(group) if post.png][-1]

    await ann.play(won_game().actions()[:30])
    early = await picture()
    await bob.play(won_game().actions())
    assert (await picture()).png != early.png
    await world.advance(3600)
    finish = await picture()
    assert finish.text.index("Bob") < finish.text.index("Ann")
