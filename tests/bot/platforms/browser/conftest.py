"""One Chromium serves every test here, so they all share one event loop."""

import pytest
import pytest_asyncio

from tests.support.browser import DESKTOP, Window, chromium
from tests.support.world import World

in_shared_loop = pytest_asyncio.fixture(loop_scope="session")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with chromium() as browser:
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


@pytest.fixture(scope="session")
def idle_windows():
    """A window for each device, kept between tests because a new one costs half of a short test."""
    return {}


@in_shared_loop
async def sit_at(request, site, browser, idle_windows, new_window):
    """Opens this game on the table, for a new player who is then the window's ``person``."""
    borrowed = []

    async def sit(game, device=DESKTOP, **options):
        if options:
            window = await new_window(device, **options)
        else:
            window = idle_windows.pop(repr(device), None) or await Window.new(browser, device)
            borrowed.append((window, device))
        window.person = site.person()
        await window.person.give(game)
        return await window.open(await window.person.table_link())

    yield sit
    for window, device in borrowed:
        await window.reset(device)
        assert window.errors == []
        if request.session.testsfailed:  # It may have been left with a finger down.
            await window.page.context.close()
        else:
            idle_windows[repr(device)] = window
