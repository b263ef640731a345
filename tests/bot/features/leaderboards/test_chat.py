"""The leaderboard and the season on Telegram and on Discord."""

import pytest

from bot.play import Reason
from tests.support.contests import DAY, club, places


@pytest.mark.usefixtures("any_move_is_rated")
async def test_a_closed_tournament_is_rated_and_an_admin_can_remove_a_row(world):
    group, ann, bob = club(world, "Ann", "Bob")
    await ann.say("/tournament start", group)
    for person, deals in ((ann, "d d"), (bob, "d")):
        await person.say("/join", group)
        await person.say(f"/move {deals}")
    await world.advance(DAY)
    board = (await ann.say("/leaderboard", group)).last
    assert places(board.text) == ["1 Bob", "2 Ann"] * 2  # For this week, and for all time.
    assert places((await ann.tap(board, "Season")).text) == ["1 Bob", "2 Ann"]

    assert (await bob.say("/leaderboard remove", group)).refuses(Reason.NOT_ADMIN)
    removal = await ann.tap_through((await ann.say("/leaderboard remove", group)).last, "Bob")
    assert places((await ann.say("/leaderboard week", group)).text) == ["1 Ann"]
    await ann.tap(removal, "Undo")
    assert places((await ann.say("/leaderboard all", group)).text) == ["1 Bob", "2 Ann"]


async def test_a_past_seasons_final_table_is_shown_by_its_month(world):
    group, ann, bob = club(world, "Ann", "Bob")
    for person in (ann, bob):
        await person.say("/daily", group)
        await person.say("/deal")
    await world.advance(DAY)
    await world.advance(20 * DAY)
    now = (await ann.say("/leaderboard season", group)).last
    assert places(now.text) == []
    for answer in (await ann.say("/leaderboard season january", group), await ann.tap(now, "Jan")):
        assert sorted(places(answer.text)) == ["1 Ann", "1 Bob"]
