"""What /leaderboard shows, and the news of a champion."""

import pytest

from bot.features.leaderboards.records import Member, Skill
from bot.play import Reason
from bot.players.names import alias_of
from bot.storage.records import Transaction
from tests.support.contests import DAY, advance_to, club, moment, places, resign, table_of


@pytest.mark.usefixtures("any_move_is_rated")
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
    for text in ("/daily 09:00", "/tournament start 1m", "/join", "/deal"):
        await ann.say(text, group)
    await advance_to(chat, "2027-02-02T12:00")
    crown = "Champion of January 2027: Ann. Points: 2."
    assert sum(crown in post.text for post in await chat.posts(group)) == 1
    assert crown in (await ann.say("/leaderboard season", group)).text


async def test_removing_the_last_of_2000_takes_a_few_trips_to_the_store(chat, monkeypatch):
    group, ann = club(chat, "Ann")
    records = Transaction(chat.store, f"g:{group.key}")
    for number in range(2000):
        member = Member(name=f"P{number}", skills={"all": Skill(3000 - number)})
        records.put(f"member:test:x{number}", member)
        records.rank("board:all", f"test:x{number}", number - 3000)
    await records.commit()
    trips = []
    for name in ("read", "commit", "members", "count"):
        call = getattr(chat.store, name)
        monkeypatch.setattr(chat.store, name, lambda *a, c=call, **k: trips.append(c) or c(*a, **k))
    assert "P1999 is off" in (await ann.say("/leaderboard remove p1999", group)).text
    assert len(trips) < 20


@pytest.mark.usefixtures("any_move_is_rated")
async def test_no_worldwide_table_gives_a_strangers_name(chat):
    ann, bob = chat.person("Annabel"), chat.person("Bob")
    for person, deals in ((ann, "d"), (bob, "d d")):
        await person.say("/daily")
        await person.say(deals)
    answers = [await resign(bob), await bob.say("/standings")]
    await chat.advance(DAY)
    answers += [await bob.say(f"/best {(await bob.saved()).id}"), await bob.say("/leaderboard")]
    await chat.advance(20 * DAY)
    answers += [await bob.say("/leaderboard season"), await bob.say("/leaderboard january")]
    for answer in answers:
        assert (alias_of(ann.key) in answer.text, "Annabel" in answer.text) == (True, False)
    await ann.say("/settings name on")
    assert "Annabel" in (await bob.say("/leaderboard all")).text
    await ann.say("/settings name off")
    assert "Annabel" not in (await bob.say("/leaderboard all")).text
