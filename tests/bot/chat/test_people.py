"""In a group, everyone can be seen, found and told apart, can leave, and can take a slip back."""

import re
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from renderers.podium import Finisher, render_podium
from tests.support.contests import DAY, club, places, table_of, win
from tests.support.tables import WINNING_SEED, careless_game, dead_end

HOUR = 3600


@pytest.mark.parametrize("command", ["/leave", "/resign"])
async def test_leaving_a_lobby_keeps_the_casual_game(world, command):
    group, ann, bob = club(world, "Ann", "Bob")
    await bob.say("/new")
    await ann.say("/tournament start race", group)
    await bob.say("/join", group)
    assert "left the race" in (await bob.say(command, group)).text
    assert not (await bob.saved()).is_over
    assert "Bob" not in (await ann.say("/standings", group)).text


@pytest.mark.parametrize(("bobs_moves", "wait"), [("", 120), ("/deal", 300)])
async def test_a_race_closes_soon_after_the_last_who_is_playing(
    telegram, known_deal, bobs_moves, wait
):
    group, ann, bob = club(telegram, "Ann", "Bob")
    await ann.say("/tournament start race", group)
    for person in (ann, bob):
        await person.say("/join", group)
    await ann.say("/tournament go", group)
    await telegram.advance(0)
    await bob.say(bobs_moves or "/board")
    await win(ann)
    for seconds, is_closed in ((wait - 1, False), (1, True)):
        await telegram.advance(seconds)
        assert (await telegram.posts(group))[-1].text.startswith("🏁") == is_closed


async def test_text_boards_hold_for_every_table(world):
    ann = world.person()
    for text in ("/settings text", f"/new {WINNING_SEED}"):
        await ann.say(text)
    for text in ("/tutorial", "/solve", "/resign"):
        shown = (await ann.say(text)).messages
        assert not any(message.png for message in shown)
        assert " down)" in "".join(message.text for message in shown)
    await ann.give(careless_game())
    await ann.say("/resign")
    review = (await ann.say("/review")).last
    assert (review.png, "Accuracy" in review.text) == (None, True)


async def test_a_daily_can_be_joined_until_the_end_that_its_post_gives(telegram):
    group, ann, bob, cy = club(telegram, "Ann", "Bob", "Cy")
    await ann.say("/daily", group)
    await telegram.advance(17 * HOUR)
    post = (await telegram.posts(group))[-1]
    assert "Ends Sat, Jan 16, 02:00" in post.text
    assert "Daily 2027-01-15" in (await bob.tap(post, "Play")).text
    assert "Daily 2027-01-15" in (await cy.say("/join", group)).text


async def test_a_rematch_keeps_the_linked_groups(telegram):
    (here, ann), (there, cy) = club(telegram, "Ann"), club(telegram, "Cy")
    await ann.say("/tournament start 1h", here)
    await cy.say(
        re.search("/tournament link .*", (await ann.say("/tournament link", here)).text)[0], there
    )
    await telegram.advance(HOUR)
    assert "Groups taking part: 2" in (await ann.say("/tournament rematch", here)).text
    await telegram.advance(1)
    assert (await cy.tap((await telegram.posts(there))[-1], "Join")).last.png


async def test_the_leaderboard_has_pages_their_own_row_present_names_and_removal(telegram):
    group, *people = club(telegram, *[f"P{number}" for number in range(1, 13)])
    admin, last = people[0], people[-1]
    await admin.say("/tournament start", group)
    for number, person in enumerate(people):
        await person.say("/join", group)
        await person.say("d " * (1 + number // 3))
    await telegram.advance(DAY)
    last.user["first_name"] = "Zed"
    assert "Zed" in (await last.say("/leaderboard all", group)).text
    first_page = (await admin.say("/leaderboard all", group)).last
    assert len(table_of(first_page.text)) == 10
    assert "Zed" in (await admin.tap(first_page, "▶")).text

    assert "admin" in (await last.say("/leaderboard remove P2", group)).text
    removal = (await admin.say("/leaderboard remove P2", group)).last
    assert "P2 " not in (await admin.say("/leaderboard", group)).text
    await admin.tap(removal, "Undo")
    assert "1 P2" in places((await admin.say("/leaderboard all", group)).text)


async def test_twins_are_told_apart_and_a_wrong_disqualification_is_taken_back(world):
    group, ann, sam, twin = club(world, "Ann", "Sam", "sam")
    await ann.say("/tournament start", group)
    for person in (sam, twin):
        await person.say("/join", group)
    question = (await ann.say("/tournament disqualify", group)).last
    assert len({label.casefold() for label in question.buttons}) == 2
    verdict = (await ann.tap(question, "1) Sam")).last
    assert "attempt is over" in (await sam.say("/deal")).text
    await ann.tap(verdict, "Undo")
    assert (await sam.say("/deal")).last.png
    assert "disqualified" not in (await ann.say("/standings", group)).text


@pytest.mark.parametrize("name", ["山田", "سلمى", "🕷"])
def test_a_name_that_the_font_lacks_still_shows_on_the_podium(name):
    named, blank = (
        Image.open(BytesIO(render_podium("", [Finisher(1, n, "")]))) for n in (name, "")
    )
    assert ImageChops.difference(named.convert("RGB"), blank.convert("RGB")).getbbox()


async def test_a_resignation_is_taken_back_with_the_streak_that_it_ended(telegram, known_deal):
    group, ann = club(telegram, "Ann")
    await ann.say("/daily")
    await win(ann)
    for text in ("/new", "/deal"):
        await ann.say(text)
    before = (await ann.say("/stats")).text
    assert "streak 1" in before
    await ann.tap((await ann.say("/resign")).last, "Play on")
    assert (await ann.say("/stats")).text == before
    assert (await ann.say("/deal")).last.png

    await ann.say("/tournament start", group)
    for text in ("/join", "/deal", "/resign yes"):
        await ann.say(text, group)
    await ann.say("/resume")
    assert "playing" in (await ann.say("/standings", group)).text
    await ann.say("/resign yes")
    await telegram.advance(DAY)
    assert "no resignation" in (await ann.say("/resume")).text


async def test_a_race_does_not_wait_for_someone_who_has_no_move_left(telegram):
    group, ann, bob = club(telegram, "Ann", "Bob")
    await ann.say("/tournament start race wisp 4 seed:4", group)
    for person in (ann, bob):
        await person.say("/join", group)
    await ann.say("/tournament go", group)
    await telegram.advance(0)
    await ann.say("/resign yes")
    assert "No moves left" in (await bob.play(dead_end().actions())).text
    await telegram.advance(5)
    assert (await telegram.posts(group))[-1].text.startswith("🏁")
