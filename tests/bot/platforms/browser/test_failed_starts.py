"""A page that cannot start tries again if that can help, and otherwise says what to do."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.discord_server import DiscordServer, reply
from tests.support.framing import DECLINED, open_activity
from tests.support.gateway_bot import gateway_bot

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(loop_scope="session")
async def activity(redis_url, no_errors_logged):
    async with DiscordServer() as server:
        server.enable_activities()
        async with gateway_bot(server, redis_url) as bot:
            yield server, bot.url


async def test_the_activity_signs_in_with_a_new_code_after_a_502(activity, new_window):
    (server, url), window = activity, await new_window()
    server.errors["@me"].append(reply({"message": "Bad Gateway"}, 502))
    await open_activity(window, url, lambda: {"code": server.grant(1)})
    await window.says("", "[data-moves], .ended")
    assert [status for _, path, status in server.requests if path.endswith("token")] == [200, 200]
    await window.shows(0)


@pytest.mark.parametrize(
    ("answer", "said"),
    [(DECLINED, "your permission"), ({"code": 4002, "message": "Failed"}, "did not sign you in")],
)
async def test_the_activity_says_why_it_got_no_code(activity, new_window, answer, said):
    window = await new_window()
    await open_activity(window, activity[1], lambda: answer)
    await window.says("", ".ended")
    assert said in await window.frame.inner_text("#link")


async def test_the_activity_says_so_if_discord_never_answers(activity, new_window):
    window = await new_window()
    await window.page.clock.install()
    await open_activity(window, activity[1])
    await window.says("Connecting", "#link")
    await window.page.clock.fast_forward(20_000)
    await window.says("did not sign you in", "#link")


@pytest.mark.parametrize(
    "fault", ["an old browser", "a syntax error", "a lost script", "a failure in drawing"]
)
async def test_a_page_that_cannot_run_is_not_blank(site, new_window, fault):
    window = await new_window()
    page, script = window.page, "**/table/board.js"
    if fault == "an old browser":
        await page.add_init_script("delete Array.prototype.findLastIndex")
    elif fault == "a syntax error":
        await page.route(script, lambda r: r.fulfill(body="#!?", content_type="text/javascript"))
    elif fault == "a lost script":
        await page.route(script, lambda route: route.fulfill(status=502))
    else:
        await page.add_init_script("delete window.ResizeObserver")
    await page.goto(await site.person().table_link())
    await window.says("iOS 15.4", "#link")
    await page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    await expect(page.locator("#link")).to_be_visible()
    window.errors.clear()
