"""What the chat says about a ranked game and its row in the standings."""

import pytest

from bot.play import Reason
from tests.support.contests import DAY, club, table_of, win
from tests.support.tables import before_the_last_hidden_card


async def test_the_standings_show_hints_and_who_is_still_playing(chat):
    group, ann = club(chat, "Ann")

    async def her_row():
        return table_of((await ann.say("/standings", group)).text)[0][2]

    for text in ("/tournament start hints", "/join", "/deal", "/hint", "/resign yes"):
        await ann.say(text, group)
    assert await her_row() == "0 runs, 0 turned, 1 move, 1 hint"
    await ann.say("/resume")
    assert await her_row() == "0 runs, 0 turned, 1 move, 1 hint, playing"


async def test_a_win_by_time_shows_one_time_in_its_score_its_row_and_the_statistics(
    chat, known_deal
):
    group, ann = club(chat, "Ann")
    await ann.say("/tournament start time", group)
    await ann.say("/join", group)
    chat.now += 20 * 60
    assert "Time bonus (20:00)" in (await win(ann)).text
    assert "fastest 20:00" in (await ann.say("/stats")).text
    assert table_of((await ann.say("/standings", group)).text)[0][2].endswith("20:00")


@pytest.mark.parametrize("hints", ["", "hints"])
async def test_finish_is_offered_only_where_hints_are_allowed(chat, known_deal, hints):
    (group, ann), (game, last) = club(chat, "Ann"), before_the_last_hidden_card()
    await ann.say(f"/tournament start {hints}", group)
    await ann.say("/join", group)
    board = (await ann.play([*game.actions(), last])).last
    assert ("Finish" in board.buttons) == bool(hints)
    for command in ("/check", "/solve", "/review", "/replay"):
        assert (await ann.say(command)).refuses(Reason.SECRET)


async def test_a_tap_after_the_deadline_is_refused_and_the_close_gives_the_game_as_it_stood(chat):
    group, ann = club(chat, "Ann")
    await ann.say("/tournament start 30m", group)
    await ann.say("/join", group)
    board = (await ann.say("/deal")).last
    chat.now += 1800
    assert (await ann.tap(board, "Deal")).refuses(Reason.ATTEMPT_OVER)
    await chat.advance(0)
    assert table_of((await chat.posts(group))[-1].text) == [
        ("1", "Ann", "0 runs, 0 turned, 1 move")
    ]


async def test_a_stranger_with_a_shared_link_is_not_told_who_won(chat):
    group, ann, bob = club(chat, "Ann", "Bob")
    for command in ("/daily", "/deal"):
        await ann.say(command, group)
    await chat.advance(DAY)
    best = f"/best {(await ann.saved()).id}"
    assert (await chat.person("Cy").say(best)).refuses(Reason.NOT_MEMBER)
    assert "by Ann" in (await bob.say(best, group)).text
