"""No slip of a finger or a key plays something, loses what was typed, or hides the focus."""

import pytest

from engine.game import Game
from engine.variants import GIGANTIC, SPIDER
from tests.support.browser import DESKTOP, PHONE
from tests.support.tables import whole_table, won_game

pytestmark = pytest.mark.asyncio(loop_scope="session")

COVERED = """() => {
  const toast = document.querySelector("#toast").getBoundingClientRect();
  return [...document.querySelectorAll(".ring.hint")].map((ring) => {
    const box = ring.getBoundingClientRect();
    const across = Math.min(box.right, toast.right) - Math.max(box.left, toast.left);
    return across > 1 && Math.min(box.bottom, toast.bottom) - Math.max(box.top, toast.top) > 1;
  });
}"""
NEXT_FRAMES = "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame); }"


async def is_settled_at(window, moves):
    await window.says("", "#table:not([data-unsaved])")
    return (await window.person.game()).moves == moves


async def test_a_double_tap_or_a_card_put_back_plays_nothing_more(sit_at):
    window = await sit_at(whole_table("3S 8S", "9H", "4D", "9C", rest="KC"), PHONE)
    (x, y), bar = await window.point(1), await window.page.locator("#toolbar").bounding_box()
    for end in ((x + 12, y), (x + 36, bar["y"] + 20)):
        await window.down(x, y)
        await window.move(*end)
        await window.up()
    assert await is_settled_at(window, 0)
    await window.be_hasty()
    for off in (0, 3):
        await window.down(x + off, y - 10 + off)
        await window.up()
    assert await is_settled_at(window, 1)


async def test_a_repeated_key_deals_once_and_does_not_answer_the_question_that_it_opened(sit_at):
    window = await sit_at(won_game().restart())
    await window.be_hasty()
    for _press in range(2):
        await window.page.keyboard.press("Space")
    assert await is_settled_at(window, 1)
    await window.page.evaluate("window.isHasty = false")
    await window.press_button("Menu")
    await window.page.get_by_role("button", name="Resign").focus()
    await window.be_hasty()
    for _press in range(2):
        await window.page.keyboard.press("Enter")
    await window.says("Spider, 1 suit · Moves 1", "dialog[open]")
    await window.person.say("/new wisp yes")
    await window.says("Wisp", "#status")
    assert await window.page.locator("dialog[open]").count() == 0


async def test_the_arrow_of_a_plan_keeps_the_focus(sit_at):
    window = await sit_at(whole_table("9S 3S 4H 5D", "6S", "5C", "4S", rest="KC", stock="AS " * 2))
    await window.press_button("Hint")
    await window.press_button("Show the plan")
    await window.page.get_by_role("button", name="Next").focus()
    for _press in range(2):
        await window.page.keyboard.press("Space")
    assert await window.page.evaluate("document.activeElement.textContent") == "›"
    assert await is_settled_at(window, 0)


async def test_a_form_keeps_what_was_typed_and_enter_in_it_picks_up_no_card(sit_at):
    window = await sit_at(won_game().restart())
    await window.choose("New game")
    await window.page.get_by_label("4 suits").check()
    seed = window.page.locator("input[type=text]")
    await seed.fill("pysol:abc")
    await seed.press("Enter")
    await window.says("pysol", "#fault")
    box = await seed.bounding_box()
    await window.down(box["x"] + 20, box["y"] + 10)
    await window.move(5, 5)
    await window.up()
    assert await seed.input_value() == "pysol:abc"
    await seed.fill("picnic")
    await seed.press("Enter")
    await window.says("4 suits", "#status")
    assert await window.page.locator(".picked").count() == 0
    await window.choose("Play a friend")
    await seed.fill("nonsense")
    await seed.press("Enter")
    await window.says("not a challenge", "#fault")


async def test_exactly_one_thing_looks_focused_and_a_french_keyboard_has_column_8(sit_at):
    window = await sit_at(won_game().restart())
    focused = window.page.locator(".cursor, button:focus-visible")
    for key in (None, "Tab", "Shift+Tab", "m", "Escape"):
        if key:
            await window.page.keyboard.press(key)
        await window.page.evaluate(NEXT_FRAMES)
        assert await focused.count() == 1, key
    await window.page.dispatch_event("#table", "keydown", {"key": "_", "code": "Digit8"})
    await window.says("Picked up", "#speech")


async def test_back_leads_to_home_then_to_the_table_and_only_then_away(sit_at):
    window = await sit_at(won_game().restart(), PHONE, locale="en")
    await window.choose("Settings")
    await window.page.evaluate("history.back()")
    await window.says("Go on playing", "dialog[open]")
    await window.page.evaluate("history.back()")
    await window.says("", "#dialog:not([open])")
    assert await window.page.evaluate("history.state") is None  # The next Back leaves the page.


async def test_a_puzzles_hint_asks_first_and_its_solution_is_shown_on_the_table(sit_at):
    window = await sit_at(won_game().restart())
    await window.choose("Puzzle")
    await window.says("Puzzle", "#status")
    await window.press_button("Hint")
    await window.says("lowers your puzzle rating", "dialog")
    await window.press_button("Keep playing")
    await window.choose("Give up", "Give up")
    await window.press_button("Show a solution")
    await window.says("1/")
    assert await window.page.locator(".ring.hint").count() == 2


@pytest.mark.long
@pytest.mark.parametrize(
    ("size", "variant"), [((320, 568), GIGANTIC), ((720, 340), SPIDER), ((1280, 800), SPIDER)]
)
async def test_no_hint_covers_its_cards_in_a_whole_game(sit_at, size, variant):
    device = DESKTOP | {"viewport": {"width": size[0], "height": size[1]}}
    window, hints = await sit_at(Game.new(variant, 2, "hints"), device, locale="en"), 0
    while (game := await window.person.look()) and not (game.is_over or game.is_stuck):
        await window.page.keyboard.press("h")
        await window.page.wait_for_function(
            "() => document.querySelector('.ring.hint') || /nothing useful/.test(toast.textContent)"
        )
        await window.page.evaluate(NEXT_FRAMES)
        covered = await window.page.evaluate(COVERED)
        if not covered:
            break
        assert not any(covered), game.revision
        hints += 1
        await window.person.say("/hint play")
        await window.shows((await window.person.saved()).revision)
    assert hints > 20
