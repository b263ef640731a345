"""The tutorial and the rules on the page."""

import pytest

from engine.game import Game
from engine.moves import DEAL
from engine.variants import SPIDER
from tests.support.browser import PHONE
from tests.support.internals import LESSONS

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def drag(window, move, target):
    cards = window.page.locator(f'.tutorial [data-column="{move.source + 1}"]')
    row = await cards.count() - move.count + 1
    card = await cards.and_(window.page.locator(f'[data-row="{row}"]')).bounding_box()
    slot = await window.page.locator(f'.tutorial [data-slot="{target + 1}"]').bounding_box()
    await window.down(card["x"] + 20, card["y"] + 8)
    await window.move(slot["x"] + 20, card["y"] + 30)
    await window.up()


async def test_a_newcomer_drags_through_the_tutorial_and_their_game_is_untouched(site, new_window):
    window = await (await new_window(PHONE)).open(await site.person().table_link())
    await window.press_button("Teach me")
    await window.says("1/7", ".tutorial")
    await drag(window, LESSONS[0][0], target=2)
    for number, (action, _text) in enumerate(LESSONS, 1):
        await window.says(f"{number}/7", ".tutorial")
        if action == DEAL:
            await window.page.click(".tutorial [data-stock]")
        else:
            await drag(window, action, action.target)
    await window.says("That is all there is to it", ".tutorial")
    await window.press_button("Play")
    await window.page.locator(".tutorial").wait_for(state="hidden")
    await window.shows(0, "playing")


async def test_the_help_has_the_whole_rules(sit_at):
    window = await sit_at(Game.new(SPIDER, 1, "a"), PHONE)
    await window.go_home("How to play")
    for words in ("Tidy up before you deal", "start at 500", "Gigantic Spider", "Ctrl+Z"):
        await window.says(words, "#dialog")
