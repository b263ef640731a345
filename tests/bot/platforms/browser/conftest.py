"""One Chromium serves every test here, so they all share one event loop."""

import pytest
import pytest_asyncio

from tests.support.browser import DESKTOP, Window, chromium
from tests.support.world import World

in_shared_loop = pytest_asyncio.fixture(loop_scope="session")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    # The page that stands in for Telegram Web would otherwise not be allowed to frame loopback.
    async with chromium("--disable-features=LocalNetworkAccessChecks") as browser:
        yield browser


@in_shared_loop
async def new_window(browser):
    windows = []

    async def new(device=DESKTOP, **options):
        windows.append(await Window.new(browser, device, **options))
        return windows[-1]

    yield new
    for window in windows:
        await window.page.context.close()
    assert [error for window in windows for error in window.errors] == []


@in_shared_loop
async def site(redis_url, no_errors_logged):
    async with World(redis_url, "telegram", table=True) as world:
        yield world


@in_shared_loop
async def discord_site(redis_url, no_errors_logged):
    async with World(redis_url, "discord", table=True) as world:
        yield world


@pytest.fixture
def sit_at(site, new_window):
    """Opens this game on the table, for a new player who is then the window's ``person``."""

    async def sit(game, device=DESKTOP, **options):
        window = await new_window(device, **options)
        window.person = site.person()
        await window.person.give(game)
        return await window.open(await window.person.table_link())

    return sit
