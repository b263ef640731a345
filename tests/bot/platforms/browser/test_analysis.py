"""Hints, the chance to win, checks and reviews on the page."""

import pytest

from engine.game import Game
from engine.variants import SPIDER
from tests.support.browser import PHONE, expect
from tests.support.tables import (
    WINNING_SEED,
    careless_game,
    dead_end,
    whole_table,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_hint_has_a_chance_and_its_whole_plan_can_be_stepped_through(sit_at):
    window = await sit_at(whole_table("2C | 9H 5S", "6S", "TH", rest="KC"), PHONE)
    before = await window.columns()
    await window.press_button("Hint")
    await window.says("Chance to win")
    plan = (await window.person.saved()).planned()
    await window.press_button("Show the plan")
    await window.press_button("Next")
    await window.says(f"2/{len(plan)} · ")
    assert await window.columns() != before
    await window.press_button(f"Play the plan ({len(plan)})")
    await window.shows(len(plan))


async def test_the_bar_is_turned_on_in_the_settings(sit_at):
    window = await sit_at(Game.new(SPIDER, 2, "bar"), PHONE)
    await expect(window.frame.locator("#chance")).to_be_hidden()
    await window.choose("Settings")
    await window.frame.get_by_role("group", name="chance to win").get_by_label("Yes").check()
    await window.says("Chance to win", "#chance")


async def test_a_review_draws_the_game_and_plays_on_from_a_choice(sit_at):
    game = careless_game(needless_deals=(2, 5))
    window = await sit_at(game, PHONE)
    await window.choose("Resign", "Resign")
    await window.press_button("Review")
    await window.says("Accuracy", "dialog")
    await expect(window.frame.locator(".curve .badge")).to_have_count(3)
    await window.frame.get_by_text("Show the plan").first.click()
    await window.says("1/")
    await window.press_button("Review")
    button = window.frame.get_by_text("Play on from move").first
    moves = int((await button.inner_text()).split()[-1]) - 1
    await button.click()
    await window.shows(moves, "playing")
    await window.says("Hint:")


async def test_a_hint_is_drawn_and_its_plan_played_and_a_restart_retraced(sit_at):
    window = await sit_at(Game.new(SPIDER, 1, WINNING_SEED))
    opening = await window.columns()
    await window.page.keyboard.press("h")
    await window.says("Hint: ")
    assert await window.page.locator(".arrow").count() == 1
    plan = (await window.person.saved()).planned()
    await window.play(plan[0])
    await window.shows(1)
    assert await window.page.locator(".arrow").count() == 0
    await window.choose("Restart")
    await window.shows(0)
    assert await window.columns() == opening
    await window.page.keyboard.press("r")
    await window.shows(1)


async def test_check_warns_first_and_review_shows_where_it_was_lost(sit_at):
    window = await sit_at(dead_end())
    lost = await window.columns()
    await window.choose("Can this still be won?")
    await window.says("set no record", "dialog")
    await window.press_button("Can this still be won?")
    await window.says("can no longer be won")
    await window.says("Sets no record", "#status")
    await window.choose("Resign", "Resign")
    await window.shows(state="over")
    await window.press_button("Review")
    await window.says("You made", "dialog")
    await window.frame.get_by_text("Show the plan").first.click()
    await window.says("1/")
    assert await window.columns() != lost
    await window.press_button("Back to my game")
    assert await window.columns() == lost
    await window.choose("Statistics")
    await window.says("Played 1, won 0", "dialog")
