"""What /leaderboard shows, and the news of a champion."""

from bot.play import Reason
from tests.support.contests import DAY, advance_to, club, moment, places, table_of


async def test_the_leaderboard_has_pages_their_own_row_present_names_and_removal(chat):
    group, *people = club(chat, *[f"P{number}" for number in range(1, 13)])
    admin, last = people[0], people[-1]
    await admin.say("/tournament start", group)
    for number, person in enumerate(people):
        await person.say("/join", group)
        await person.say("d " * (1 + number // 3))
    await chat.advance(DAY)
    last.rename("Zed")
    assert "Zed" in (await last.say("/leaderboard all", group)).text
    first_page = (await admin.say("/leaderboard all", group)).last
    assert len(table_of(first_page.text)) == 10
    assert "Zed" in (await admin.tap(first_page, "▶")).text

    assert (await last.say("/leaderboard remove P2", group)).refuses(Reason.NOT_ADMIN)
    removal = (await admin.say("/leaderboard remove P2", group)).last
    assert "P2 " not in (await admin.say("/leaderboard", group)).text
    await admin.tap(removal, "Undo")
    assert "1 P2" in places((await admin.say("/leaderboard all", group)).text)


async def test_a_seasons_champion_is_announced_once_and_stays_on_its_page(chat):
    chat.now = moment("2027-01-30T10:00")
    group, ann = club(chat, "Ann")
    for text in ("/tournament start 1m", "/join", "/deal"):
        await ann.say(text, group)
    await advance_to(chat, "2027-02-02T12:00")
    crown = "Champion of January 2027: Ann. Points: 2."
    assert sum(crown in post.text for post in await chat.posts(group)) == 1
    assert crown in (await ann.say("/leaderboard season", group)).text
