"""How the table fits, moves and is set up."""

import pytest

from engine.game import Game
from engine.moves import DEAL
from engine.variants import GIGANTIC, SPIDER, VARIANTS
from tests.support.browser import PHONE
from tests.support.tables import (
    RUN,
    WINNING_SEED,
    dead_end,
    nearly_won,
    whole_table,
    with_tall_column,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")

# For each face-up card: whether it is on the screen, how tall its rank is in ink, and whether a
# finger on the foot of that rank lands on this card rather than on one that covers it.
MEASURE = """async () => {
  for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
  return [...document.querySelectorAll("[data-card] canvas")].map((face) => {
    const box = face.getBoundingClientRect();
    const table = document.querySelector("#table").getBoundingClientRect();
    const fits = box.left >= table.left && box.right <= table.right && box.bottom <= table.bottom;
    const hasInk = (y) =>
      face.getContext("2d").getImageData(0, y, face.width * 0.47, 1).data.some(
        (value, at) => at % 4 === 3 && value > 60,
      );
    let top = 0;
    while (!hasInk(top)) top++;
    let foot = top;
    while (hasInk(foot)) foot++;
    return [fits, foot - top, document.elementFromPoint(box.x + 8, box.y + foot - 1) === face];
  });
}"""
SIZES = [(320, 568), (360, 640), (412, 915), (568, 320), (844, 390), (768, 1024), (1920, 1080)]


@pytest.mark.parametrize("variant", [SPIDER, GIGANTIC], ids=["ten", "thirteen"])
async def test_a_column_of_35_fits_and_can_be_read_and_grabbed_at_every_size(sit_at, variant):
    window = await sit_at(with_tall_column(variant), PHONE)
    for width, height in SIZES:
        await window.page.set_viewport_size({"width": width, "height": height})
        cards = await window.page.evaluate(MEASURE)
        assert len(cards) == 34 + variant.columns
        assert all(fits and rank >= 8 and is_hit for fits, rank, is_hit in cards), (width, cards)
        page_size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert await window.page.evaluate(page_size) == [width, height]


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
async def test_cards_fly_and_a_win_is_celebrated_unless_motion_is_reduced(sit_at, motion, moves):
    window = await sit_at(nearly_won(), reduced_motion=motion)
    await window.page.evaluate("Promise.all(document.getAnimations().map((a) => a.finished))")
    count = """() => {
      const animate = Element.prototype.animate;
      window.animated = 0;
      Element.prototype.animate = function (...all) {
        animated++;
        return animate.apply(this, all);
      };
    }"""
    await window.page.evaluate(count)
    await window.tap(2)
    await window.says("You won!", "dialog")
    assert await window.page.locator("[data-card]").count() == 0
    animated = await window.page.evaluate("animated")
    assert animated > 13 if moves else animated == 0


async def test_every_variant_is_started_from_the_page_and_a_game_is_not_dropped_unasked(sit_at):
    window = await sit_at(Game.new(SPIDER, 1, "a").play(DEAL), PHONE)
    for number, variant in enumerate(reversed(VARIANTS.values())):
        await window.choose("New game")
        for label in (variant.name, "2 suits", "Sun"):
            await window.page.get_by_label(label, exact=True).check()
        await window.page.get_by_role("textbox").fill("picnic")
        await window.press_button("Start a new game")
        if number == 0:
            await window.says("Drop your game, 1 move in", "dialog")
            await window.press_button("Start a new game")
        await window.page.get_by_text(f"{variant.name}, 2 suits, Sun scoring").first.wait_for()
        dealt = Game.new(variant, 2, "picnic").position
        assert [len(pile) - 1 for pile in await window.columns()] == list(variant.face_down)
        assert (await window.person.game()).position.face_up == dealt.face_up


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
    await window.choose("Restart", "Restart")
    await window.shows(0)
    assert await window.columns() == opening
    await window.page.keyboard.press("r")
    await window.shows(1)


async def test_finish_takes_the_place_of_deal_once_it_would_win(sit_at):
    window = await sit_at(whole_table(RUN[:-9], "AS", "2S", "3S", suits=1))
    await window.tap(2)
    await window.press_button("Finish")
    await window.shows(state="won")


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


async def test_settings_are_the_chats_too_and_games_are_switched_on_the_page(sit_at):
    window = await sit_at(Game.new(SPIDER, 4, "a"))
    await window.choose("Your games")
    await window.page.get_by_role("button", name="Today's daily").click()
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


async def test_the_first_load_is_small_and_all_our_own(site, new_window):
    window = await new_window()
    requests = []
    window.page.on("request", lambda request: requests.append(request))
    await window.open(await site.person().table_link())
    assert all(request.url.startswith(site.settings.public_url) for request in requests)
    sizes = [(await request.sizes())["responseBodySize"] for request in requests]
    assert 10_000 < sum(sizes) < 100_000  # Discord's SDK adds 45 kB.
