"""Each screen passes axe-core in each theme, a game can be played by ear, and it installs."""

import re

import pytest

from engine.moves import DEAL, Move
from tests.support.browser import PHONE, TOOLING, lacking
from tests.support.contests import club
from tests.support.process import web_process
from tests.support.redis_server import free_port
from tests.support.tables import short_win, won_game

pytestmark = pytest.mark.asyncio(loop_scope="session")

AXE = TOOLING / "node_modules/axe-core/axe.min.js"
FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.map(
  ({ id, nodes }) => `${id}: ${nodes[0].html}`,
)"""
SCREENS = ("New game", "Play a friend", "Watch", "Your games", "Statistics", "Leaderboards")
SCREENS += ("A game from elsewhere", "Settings", "How to play", "Past days", "Puzzle race")


@pytest.mark.parametrize(
    "theme", ["light", *(pytest.param(t, marks=pytest.mark.long) for t in ("dark", "contrast"))]
)
async def test_every_screen_passes_axe(site, new_window, theme):
    if not AXE.exists():
        lacking("axe-core is not installed: make lint")
    group, ann = club(site, "Ann")
    await ann.give(won_game().restart())
    for command in (
        f"/settings {theme}",
        "/daily 09:00",
        "/tournament start race",
        "/join",
        "/together",
        "/puzzle",
    ):
        await ann.say(command, group)
    window = await (await new_window(PHONE)).open(await ann.table_link())
    await window.page.evaluate(AXE.read_text())
    faults = {}

    async def check(name):
        faults[name] = await window.page.evaluate(FAULTS)

    await window.play(DEAL)
    await window.shows(1)
    await window.press_button("Hint")
    await window.says("Hint")
    await check("table")
    await window.go_home()
    await check("home")
    for name in SCREENS:
        await window.says("", ".home[data-loaded]")
        await window.page.locator("dialog button", has_text=name).first.click()
        await window.says("", "dialog .up")
        await check(name)
        await window.press_button("Back")
    await window.press_button("How to play")
    await window.press_button("Teach me")
    await window.says("1/7", ".tutorial")
    await check("tutorial")
    await window.press_button("Close")
    await window.page.click("#contest button")
    await check("lobby")
    await window.press_button("Close")
    await window.choose("Resign")
    await check("question")
    await window.press_button("Resign")
    await window.says("Total", "dialog")
    await check("ending")
    await window.press_button("Review")
    await window.says("Accuracy", "#dialog")
    await check("review")
    await window.press_button("Step through")
    await window.says("", ".stepper .track")
    await check("stepper")
    assert {name: found for name, found in faults.items() if found} == {}


async def test_a_game_is_won_by_keys_and_all_that_happens_is_announced(sit_at):
    won = short_win()
    window, game = await sit_at(won.restart()), won.restart()
    tree = await window.page.locator("#table").aria_snapshot()
    assert len(re.findall(r'img "\w+ of spades, column \d"', tree, re.IGNORECASE)) == 7
    await window.page.keyboard.press("ArrowRight")
    await window.says("Column 2: 2 down", "#speech")
    for action in won.actions():
        await window.page.evaluate("speech.replaceChildren()")
        await window.type(action)
        game = game.play(action)
        await window.shows(game.moves)
        heard = await window.page.locator("#speech").text_content()
        effects = game.last_step.effects
        assert ("Run completed!" in heard) == any(is_run for _column, is_run in effects)
        assert heard.count("Turned") == sum(not is_run for _column, is_run in effects)
        if not isinstance(action, Move):
            assert "Dealt:" in heard
        elif "Run completed!" not in heard:
            assert f"from column {action.source + 1} to column {action.target + 1}" in heard
    await window.says("You won", "#speech")


async def test_chromium_would_install_it(site, new_window):
    window = await (await new_window()).open(await site.person().table_link())
    cdp = await window.page.context.new_cdp_session(window.page)
    manifest = await cdp.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], site.settings.public_url)
    errors = (await cdp.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


async def test_an_installed_page_with_no_session_takes_a_pasted_link(new_window, tmp_path):
    window = await new_window(PHONE)
    await window.page.add_init_script(
        """const ask = matchMedia;
        matchMedia = (query) => ask(query.includes("standalone") ? "all" : query);"""
    )
    async with web_process(tmp_path, "--listen", str(free_port())) as process:
        await window.page.goto(process.link.partition("#")[0])
        await window.page.get_by_label("Paste your link here").tap()
        await window.page.keyboard.insert_text(f"Open {process.link} ")
        await window.page.wait_for_selector('[data-state="playing"]')
