"""How the table fits the screen, how its cards move, and how much it loads."""

import pytest

from engine.variants import GIGANTIC, SPIDER
from tests.support.browser import PHONE
from tests.support.tables import (
    nearly_won,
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
    await window.press_button("Close")  # A newcomer's first message.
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
    await window.page.evaluate("document.getAnimations().forEach((a) => a.finish())")
    count = """() => {
      const animate = Element.prototype.animate;
      window.animated = 0;
      Element.prototype.animate = function (...all) {
        animated++;
        return Object.assign(animate.apply(this, all), { playbackRate: 20 });
      };
    }"""
    await window.page.evaluate(count)
    await window.tap(2)
    await window.says("You won!", "dialog")
    assert await window.page.locator("[data-card]").count() == 0
    animated = await window.page.evaluate("animated")
    assert animated > 13 if moves else animated == 0


async def test_the_first_load_is_small_and_all_our_own(site, new_window):
    window = await new_window()
    requests = []
    window.page.on("request", lambda request: requests.append(request))
    await window.open(await site.person().table_link())
    assert all(request.url.startswith(site.settings.public_url) for request in requests)
    sizes = [(await request.sizes())["responseBodySize"] for request in requests]
    assert 10_000 < sum(sizes) < 100_000  # Discord's SDK adds 45 kB.
