"""Starting, finishing and switching games on the page, and its settings."""

import pytest

from engine.game import Game
from engine.moves import DEAL
from engine.variants import SPIDER, VARIANTS
from tests.support.browser import PHONE
from tests.support.tables import (
    RUN,
    whole_table,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_every_variant_is_started_from_the_page_and_no_streak_ends_unasked(sit_at):
    window = await sit_at(Game.new(SPIDER, 1, "a").play(DEAL), PHONE)
    await window.person.give_streak()
    for number, variant in enumerate(reversed(VARIANTS.values())):
        await window.choose("New game")
        for label in (variant.name, "2 suits", "Sun"):
            await window.page.get_by_label(label, exact=True).check()
        await window.page.get_by_role("textbox").fill("picnic")
        await window.press_button("Start a new game")
        if number == 0:
            await window.says("1 move in, ends your streak of 1 win", "dialog")
            await window.press_button("Start a new game")
        await window.page.get_by_text(f"{variant.name}, 2 suits, Sun scoring").first.wait_for()
        dealt = Game.new(variant, 2, "picnic").position
        assert [len(pile) - 1 for pile in await window.columns()] == list(variant.face_down)
        assert (await window.person.game()).position.face_up == dealt.face_up


async def test_finish_takes_the_place_of_deal_once_it_would_win(sit_at):
    window = await sit_at(whole_table(RUN[:-9], "AS", "2S", "3S", suits=1))
    await window.tap(2)
    await window.press_button("Finish")
    await window.shows(state="won")


async def test_settings_are_the_chats_too_and_games_are_switched_on_the_page(sit_at):
    window = await sit_at(Game.new(SPIDER, 4, "a"))
    await window.go_home("Worldwide")
    await window.says("World daily", "#status")
    await window.choose("Your games")
    await window.page.get_by_role("button", name="Spider, 4 suits").click()
    await window.says("4 suits", "#status")
    await window.choose("Settings")
    for label in ("High contrast", "Two colours", "Русский"):
        await window.page.get_by_label(label).click()
    await window.says("Настройки", "dialog")
    await window.page.wait_for_selector(
        '[data-theme="contrast"][data-colours="two"][lang="ru"] body'
    )
    assert "✓ Два цвета" in (await window.person.say("/settings")).last.buttons
