"""The leaderboard and the season on Telegram and on Discord."""

from bot.play import Reason
from tests.support.contests import DAY, club, places


async def test_a_closed_tournament_is_rated_and_an_admin_can_remove_a_row(world):
    group, ann, bob = club(world, "Ann", "Bob")
    await ann.say("/tournament start", group)
    for person, deals in ((ann, "d d"), (bob, "d")):
        await person.say("/join", group)
        await person.say(f"/move {deals}")
    await world.advance(DAY)
    board = (await ann.say("/leaderboard", group)).last
    assert places(board.text) == ["1 Bob", "2 Ann"] * 2  # For this week, and for all time.
    assert sorted(places((await ann.tap(board, "Season")).text)) == ["1 Ann", "1 Bob"]

    assert (await bob.say("/leaderboard remove", group)).refuses(Reason.NOT_ADMIN)
    removal = await ann.tap_through((await ann.say("/leaderboard remove", group)).last, "Bob")
    assert places((await ann.say("/leaderboard week", group)).text) == ["1 Ann"]
    await ann.tap(removal, "Undo")
    assert places((await ann.say("/leaderboard all", group)).text) == ["1 Bob", "2 Ann"]
