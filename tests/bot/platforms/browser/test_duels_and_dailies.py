"""The page's side of dailies, challenges and duels."""

import pytest

from engine.moves import DEAL
from tests.support.browser import PHONE
from tests.support.contests import club

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_challenge_is_taken_up_answered_and_played_again_on_the_page(site, new_window):
    ann, bob = site.person("Ann"), site.person("Bob")
    for text in ("/new wisp seed:a", "/move d d", "/resign"):
        await ann.say(text)
    window = await (await new_window(PHONE)).open(await bob.table_link())
    await window.choose("Play a friend")
    await window.frame.fill("dialog input", (await ann.say("/challenge")).text)
    await window.press_button("Accept")
    await window.says("To beat: Ann", "#status")
    await window.play(DEAL)
    await window.shows(1)
    await window.choose("Resign", "Resign")
    await window.says("You beat Ann!", "dialog")
    await site.advance(1)
    await window.press_button("Rematch")
    await window.says("Against Ann", "#status")
    await site.advance(1)
    assert "Bob wants a rematch" in (await site.sent_to(ann))[-1].text


async def test_a_groups_daily_its_ending_a_reminder_and_past_days_are_on_the_page(site, new_window):
    group, ann = club(site, "Ann")
    await ann.say("/daily 09:00", group)
    window = await new_window(PHONE, timezone_id="Asia/Tokyo")
    await window.open(await ann.table_link())
    await window.go_home("Card Club")
    await window.says("Daily 2027-01-15", "#status")
    await window.play(DEAL)
    await window.shows(1)
    await window.choose("Resign", "Resign")
    await window.says("Place 1 of 1 so far", "dialog")
    await window.press_button("Share")
    await window.says("?start=t_", "dialog")
    await window.press_button("Close")
    await window.choose("Settings")
    await window.frame.get_by_label("21:00").check()
    await window.press_button("Close")
    await window.go_home("Past days · Card Club")
    await window.frame.get_by_text("Jan 14").click()
    await window.shows(0, "playing")
    assert "21:00 (Asia/Tokyo)" in (await ann.say("/settings remind")).text
