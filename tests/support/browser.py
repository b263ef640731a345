"""A real Chromium, and a person at the table in it."""

import contextlib
import os
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from engine.moves import Collect, Move
from tests.support.tables import ROOT
from tests.support.waiting import PATIENCE

TOOLING = ROOT / "bot/platforms/browser/tooling"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
COLUMN_KEYS = "1234567890qwe"

# No name resolves, so nothing can connect outside loopback.
_NO_NAMES = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_DISABLED_FEATURES = [
    # The page that stands in for Telegram Web would otherwise not be allowed to frame loopback.
    "LocalNetworkAccessChecks",
    # Even when headless, each window would start a renderer for its address bar, and a spare one.
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton"),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    "SpareRendererForSitePerProcess",
]
_FLAGS = [_NO_NAMES, "--disable-gpu", f"--disable-features={','.join(_DISABLED_FEATURES)}"]
# Playwright's own waits poll, at intervals that grow to a second. This one wakes on the change.
_WAIT_FOR = """([selector, text, timeout]) => new Promise((resolve, reject) => {
  const found = () => document.querySelector(selector)?.textContent.replace(/\\s+/g, " ");
  const timer = setTimeout(() => reject(`${selector} has "${found()}", not "${text}"`), timeout);
  const check = () => {
    if (!found()?.includes(text)) return;
    observer.disconnect();
    clearTimeout(timer);
    resolve();
  };
  const observer = new MutationObserver(check);
  const changes = { subtree: true, childList: true, attributes: true, characterData: true };
  observer.observe(document, changes);
  check();
})"""
_READ_COLUMNS = """() => {
  const columns = [...document.querySelectorAll("[data-slot]")].map(() => []);
  for (const { dataset } of document.querySelectorAll("[data-card]")) {
    columns[dataset.column - 1][dataset.row - 1] = dataset.card;
  }
  return columns;
}"""
# The middle of the part of a card that shows, or of a column's end.
_POINT = """([column, row]) => {
  const cards = [...document.querySelectorAll(`[data-column="${column}"]`)];
  cards.sort((one, other) => one.dataset.row - other.dataset.row);
  const at = row === null ? cards.length - 1 : row < 0 ? cards.length + row : row - 1;
  const slot = document.querySelector(`[data-slot="${column}"]`);
  const box = (cards[at] ?? slot).getBoundingClientRect();
  const next = cards[at + 1]?.getBoundingClientRect();
  const showing = next && next.y > box.y ? next.y - box.y : box.height;
  return [box.x + box.width / 2, box.y + showing / 2];
}"""

# The page ignores a press that follows another at once. Unless a test stops this clock, none does.
_UNHURRIED = """{
  let now = Date.now();
  Date.now = () => (now += window.isHasty ? 0 : 1000);
}"""
_ON_HOME = (
    *("Your games", "Play a friend", "Watch", "Puzzle", "A game from elsewhere"),
    *("Statistics", "Settings", "Leaderboards", "How to play"),
)

expect.set_options(timeout=PATIENCE * 1000)


def lacking(what):
    """Skip the test, or fail it in CI, which installs all that is needed."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(what)


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or lacking(
        f"{names[0]} is not on PATH"
    )


@contextlib.asynccontextmanager
async def chromium(*flags):
    path = program("chromium", "chromium-browser")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=[*_FLAGS, *flags])
        yield browser
        await browser.close()


class Window:
    """A page, and its player's input. Columns and rows count from 1, and rows also from -1."""

    def __init__(self, page, touch):
        self.page = self.frame = page
        self.errors = []
        self._touch = touch

    @classmethod
    async def new(cls, browser, device=DESKTOP, **options):
        context = await browser.new_context(**{"reduced_motion": "reduce"} | device | options)
        context.set_default_timeout(PATIENCE * 1000)
        await context.add_init_script(_UNHURRIED)
        page = await context.new_page()
        window = cls(page, await context.new_cdp_session(page) if "has_touch" in device else None)
        page.on("pageerror", lambda error: window.errors.append(error.stack or error.message))
        page.on("console", window._note_policy_violation)
        return window

    async def reset(self, device):
        """Leave the table, so that another test can use this window."""
        await self.page.goto("about:blank")
        await self.page.set_viewport_size(device["viewport"])

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    async def open(self, url):
        await self.page.goto(url)
        await self.says("", "[data-moves]")
        return self

    async def enter_frame(self):
        """From now on, use the table that this page embeds, at its top left corner."""
        self.frame = await (await self.page.wait_for_selector("iframe")).content_frame()
        await self.frame.wait_for_selector("[data-moves]")
        await self.frame.focus("#table")

    async def shows(self, moves=None, state=None):
        wanted = {"moves": moves, "state": state}
        selector = "".join(f'[data-{k}="{v}"]' for k, v in wanted.items() if v is not None)
        await self.says("", selector)

    async def says(self, text, where="#toast"):
        await self.frame.evaluate(_WAIT_FOR, [where, text, PATIENCE * 1000])

    async def columns(self):
        return await self.frame.evaluate(_READ_COLUMNS)

    async def point(self, column, row=None):
        return await self.frame.evaluate(_POINT, [column, row])

    async def press_button(self, name, is_dimmed=False):
        """Unless it `is_dimmed`, Playwright presses again if the button moves from under it."""
        # A dialog's comes last, and covers any tool of the same name.
        button = self.frame.get_by_role("button", name=name, exact=True).last
        await (button.tap if self._touch else button.click)(force=is_dimmed)

    async def choose(self, *path):
        for name in ("Home" if path[0] in _ON_HOME else "Menu", *path):
            await self.press_button(name)

    async def go_home(self, *entries):
        """Open the home screen, and then what begins with these words."""
        await self.press_button("Home")
        await self.says("", ".home[data-loaded]")
        for entry in entries:
            await self.frame.locator("dialog button", has_text=entry).first.click()

    async def be_hasty(self):
        """From now on each press comes at once after the last."""
        await self.frame.evaluate("Date.now(), window.isHasty = true")

    async def down(self, x, y):
        if self._touch:
            await self.send_touch("touchStart", x, y)
        else:
            await self.page.mouse.move(x, y)
            await self.page.mouse.down()

    async def move(self, x, y):
        await (self.send_touch("touchMove", x, y) if self._touch else self.page.mouse.move(x, y))

    async def up(self):
        await (self.send_touch("touchEnd") if self._touch else self.page.mouse.up())

    async def send_touch(self, kind, x=None, y=None):
        points = [] if x is None else [{"x": x, "y": y}]
        await self._touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def tap(self, column, row=None):
        await self.down(*await self.point(column, row))
        await self.up()

    async def drag(self, column, row, target):
        start, end = await self.point(column, row), await self.point(target)
        await self.down(*start)
        await self.move(*end)
        await self.up()

    async def play(self, action):
        if isinstance(action, Move):
            await self.drag(action.source + 1, -action.count, action.target + 1)
        elif isinstance(action, Collect):
            await self.frame.locator("button.collect").click()
        else:
            box = await self.frame.locator("[data-stock]").bounding_box()
            await self.down(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            await self.up()

    async def type(self, action):
        """Down goes to the column's last card, and Up from there to the one that is meant."""
        keys = ["Space"]
        if isinstance(action, Move):
            keys = [COLUMN_KEYS[action.source], COLUMN_KEYS[action.target]]
            columns = await self.columns()
            if not columns[action.target]:
                keys[1:1] = ["ArrowDown"] * 12 + ["ArrowUp"] * (action.count - 1)
        for key in keys:
            await self.page.keyboard.press(key)

    async def win(self, actions, by_keyboard=False):
        for number, action in enumerate(actions, 1):
            await (self.type(action) if by_keyboard else self.play(action))
            await self.shows(number)
        await self.shows(state="won")
