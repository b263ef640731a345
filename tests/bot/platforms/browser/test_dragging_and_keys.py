"""Dragging, tapping and typing. Several of these rule out faults that other card games have had."""

import pytest

from engine.moves import Move
from engine.scoring import Scoring
from tests.support.browser import DESKTOP, PHONE
from tests.support.tables import RUN, whole_table

pytestmark = pytest.mark.asyncio(loop_scope="session")
by_mouse_and_finger = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])


def spread():
    """The 8 of spades fits columns 2 and 4, and its own suit is in 4."""
    columns = ("2H | 8S", "9H", "5D", "9S", "3C | 9D 8C 7H", "TC", "", "")
    return whole_table(*columns, stock="AS AH AD AC " * 2 + "2S 2D", rest="KC")


async def box_of(window, column, row):
    return await window.page.locator(f'[data-column="{column}"][data-row="{row}"]').bounding_box()


@by_mouse_and_finger
async def test_the_card_keeps_its_offset_and_the_legal_column_that_it_overlaps_takes_it(
    sit_at, device
):
    window = await sit_at(spread(), device)
    card, second, third = [await box_of(window, *place) for place in ((1, 2), (2, 1), (3, 1))]
    grip = (card["x"] + card["width"] - 2, card["y"] + 5)
    await window.down(*grip)
    # The pointer, and most of the card, are over column 3, which would refuse it.
    shift = second["x"] + (third["x"] - second["x"]) * 0.65 - card["x"]
    await window.move(grip[0] + shift, grip[1] + 200)
    await window.page.wait_for_selector(".target.aimed")
    held = await box_of(window, 1, 2)
    assert (held["x"], held["y"]) == pytest.approx((card["x"] + shift, card["y"] + 200), abs=1)
    lit = await window.page.locator(".target").evaluate_all(
        "all => all.map((t) => t.dataset.target)"
    )
    assert sorted(lit) == ["2", "4", "7", "8"]
    await window.up()
    await window.shows(1)
    assert (await window.columns())[:2] == [["2H"], ["9H", "8S"]]
    await window.says(
        "8 of spades from column 1 to column 2. Turned 2 of hearts in column 1.", "#speech"
    )


@by_mouse_and_finger
async def test_a_refused_drop_springs_back_and_says_why_and_a_gap_is_as_tall_as_the_table(
    sit_at, device
):
    window = await sit_at(spread(), device)
    before = await box_of(window, 1, 2)
    await window.drag(1, 2, 3)
    await window.says("8♠ can't go on 5♦")
    assert await box_of(window, 1, 2) == before
    await window.down(*await window.point(1, 2))
    await window.move((await window.point(8))[0], device["viewport"]["height"] - 130)
    await window.up()
    await window.shows(1)
    assert (await window.person.game()).actions() == [Move(0, 7, 1)]


@by_mouse_and_finger
async def test_a_wobbly_tap_sends_a_card_to_its_own_suit(sit_at, device):
    window = await sit_at(spread(), device)
    x, y = await window.point(1)
    await window.down(x, y)
    await window.move(x + 5, y - 4)
    await window.up()
    await window.shows(1)
    assert (await window.columns())[3] == ["9S", "8S"]


async def test_a_double_click_plays_one_card(sit_at):
    window = await sit_at(spread())
    await window.be_hasty()
    await window.page.mouse.dblclick(*await window.point(1))
    await window.page.keyboard.press("u")
    await window.shows(2)
    assert (await window.person.game()).history == "031 U"


async def test_a_mixed_sequence_is_carried_at_its_cost_and_undone_and_redone_as_one(sit_at):
    window = await sit_at(spread())
    before = await window.columns()
    await window.down(*await window.point(5, 2))
    await window.move(*await window.point(6))
    await window.says("×5", '[data-target="6"]')
    await window.up()
    await window.shows(5)
    after = await window.columns()
    assert after[4:6] == [["3C"], ["TC", "9D", "8C", "7H"]]
    await window.page.keyboard.press("Control+z")
    await window.shows(10)
    assert await window.columns() == before
    await window.press_button("Redo")
    await window.shows(15)
    assert await window.columns() == after


async def test_a_cancelled_touch_puts_the_card_back_and_a_swipe_scrolls_nothing(sit_at):
    window = await sit_at(spread(), PHONE)
    before = await box_of(window, 1, 2)
    await window.down(*await window.point(1))
    await window.move(*await window.point(4))
    await window.page.wait_for_selector(".held")
    await window.send_touch("touchCancel")
    await window.page.wait_for_selector(".held", state="detached")
    await window.down(180, 500)
    await window.move(100, 100)
    await window.up()
    assert await box_of(window, 1, 2) == before
    assert await window.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]
    assert (await window.person.game()).moves == 0


async def test_arrows_and_enter_move_a_card_and_a_blocked_deal_offers_to_fill_the_gaps(sit_at):
    window = await sit_at(spread())
    keys = window.page.keyboard
    for key in ("ArrowRight", "ArrowLeft"):
        await keys.press(key)
    await window.says("Column 1: 1 down, 8 of spades", "#speech")
    for key in ("Enter", "ArrowRight", "Enter"):
        await keys.press(key)
    await window.shows(1)
    assert (await window.columns())[1] == ["9H", "8S"]
    await keys.press("d")
    await window.says("a column is empty")
    await window.press_button("Fill the gaps and deal")
    await window.page.wait_for_selector('[data-stock="0"]')
    await window.says("Dealt: Ace of spades, Ace of hearts", "#speech")


async def test_under_sun_a_run_stays_until_it_is_collected(sit_at):
    game = whole_table(
        RUN[:-3], "AS", f"5H {RUN.replace('S', 'H')}", rest="KC", scoring=Scoring.SUN
    )
    window = await sit_at(game, PHONE)
    await window.press_button("Collect 3")
    await window.shows(1)
    await window.tap(2)
    await window.shows(2)
    await window.down(*await window.point(1, 1))
    await window.move(30, 570)
    await window.up()
    await window.shows(3)
    assert (await window.columns())[:3] == [[], [], ["5H"]]
