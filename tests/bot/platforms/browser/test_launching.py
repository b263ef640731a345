"""Whole games, through each way in and by each kind of input."""

import asyncio
import contextlib
import json
import subprocess

import pytest

from tests.support.browser import DESKTOP, PHONE
from tests.support.contests import club, places
from tests.support.discord_server import DiscordServer
from tests.support.framing import FRAME, open_activity, pretend
from tests.support.mini_app import PHONE_APP, launch_url
from tests.support.process import COMMAND, BotProcess, environment, spider_bot, web_process
from tests.support.redis_server import free_port
from tests.support.tables import short_win, won_game
from tests.support.waiting import until
from tests.support.world import World

pytestmark = pytest.mark.asyncio(loop_scope="session")


def new_game_words():
    return f"wisp 1 {short_win().seed}"


@contextlib.asynccontextmanager
async def by_web(window, folder, redis_url):
    spider_bot(folder, "chat", "--user", "Ann", text=f"/new {new_game_words()}")
    async with web_process(folder, "--user", "Ann", "--listen", "127.0.0.1:0") as process:
        await window.open(process.link)
        yield
    assert process.returncode == 0
    assert "won 1" in spider_bot(folder, "chat", "--user", "Ann", text="/stats").stdout


@contextlib.asynccontextmanager
async def by_chat(platform, window, redis_url):
    async with World(redis_url, platform, table=True) as world:
        ann = world.person()
        await ann.say(f"/new {new_game_words()}")
        await window.page.add_init_script(PHONE_APP)
        await window.open(await ann.table_link())
        yield
        assert (await ann.game()).actions() == short_win().actions()


def by_mini_app(window, folder, redis_url):
    return by_chat("telegram", window, redis_url)


def by_discord_link(window, folder, redis_url):
    return by_chat("discord", window, redis_url)


@contextlib.asynccontextmanager
async def by_activity(window, folder, redis_url):
    url = f"http://127.0.0.1:{free_port()}/"
    settings = {"SPIDER_PUBLIC_URL": url, "SPIDER_WEB_LISTEN": url[7:-1], "SPIDER_WORKERS": "1"}
    settings["DISCORD_CLIENT_SECRET"] = DiscordServer.client_secret
    async with DiscordServer() as discord:
        discord.enable_activities()
        async with BotProcess(folder, redis_url, discord=discord, **settings) as bot:
            await bot.ready()
            assert {"play", "new", "launch"} <= {command["name"] for command in discord.commands}
            started = await discord.slash(1, "new", variant="wisp", seed=short_win().seed)
            await until(lambda: started.texts)
            asked = await discord.slash(1, "play")
            await until(lambda: asked.buttons)
            tapped = await discord.slash(1, "", tap=asked.buttons["Open in Discord"])
            await until(lambda: tapped.has_launched)
            await open_activity(window, url, lambda: {"code": discord.grant(1)})
            await window.enter_frame()
            await window.page.wait_for_function("window.authenticatedWith?.startsWith('token-')")
            yield
            assert DiscordServer.client_secret not in bot.log
            assert "ERROR" not in bot.log


def combinations():
    """`make test` takes two games that need no real process, and the long tests the rest."""
    quick = {by_web: None, by_mini_app: "touch", by_discord_link: "keys", by_activity: None}
    for way, quick_input in quick.items():
        for played_by in ("mouse", "touch", "keys"):
            marks = [] if played_by == quick_input else [pytest.mark.long]
            yield pytest.param(way, played_by, marks=marks, id=f"{way.__name__}-{played_by}")


@pytest.mark.parametrize(("way", "played_by"), list(combinations()))
async def test_a_whole_game_is_won(
    way, played_by, new_window, tmp_path, redis_url, no_errors_logged
):
    window = await new_window(PHONE if played_by == "touch" else DESKTOP)
    async with way(window, tmp_path, redis_url):
        await window.win(short_win().actions(), by_keyboard=played_by == "keys")
        await window.says("You won!", "dialog")
        points = await window.frame.locator("dialog td + td").all_inner_texts()
        *items, total = (int(text.replace("−", "-")) for text in points)
        assert sum(items) == total > 1000


@pytest.mark.long
async def test_one_entrant_plays_in_the_chat_and_one_on_the_page(site, new_window, known_deal):
    group, ann, bob = club(site, "Ann", "<b>Bob</b>")
    site.server.has_main_web_app = True
    await site.restart()
    lobby = (await ann.say("/tournament start time", group)).last
    assert "faster than the chat" in lobby.text
    await ann.say("/join", group)

    start = lobby.buttons["Play"].partition("?startapp=")[2]
    window = await new_window(PHONE)
    await window.open(launch_url(site.settings.public_url, bob.launch_data(start_param=start)))
    await window.says("One attempt")
    await window.press_button("Standings")
    await window.says("no move", "dialog")
    site.now += 60
    await ann.play(won_game().actions())
    await window.says("won", "dialog")
    assert await window.frame.locator("dialog bdi").all_inner_texts() == ["Ann", "<b>Bob</b>"]
    await window.press_button("Close")
    site.now += 60
    await window.win(won_game().actions())
    await site.advance(24 * 3600)
    closing = (await site.posts(group))[-1].text
    assert places(closing) == ["1 Ann"]
    assert "Bob" in closing.split("2)")[1]
    assert "won, " in closing.split("2)")[1]
    assert site.server.history(bob.id) == []


async def test_the_mini_app_speaks_to_a_phone_and_follows_its_theme(site, new_window):
    ann = site.person()
    ann.speak("de")
    window = await new_window(PHONE)
    await window.page.add_init_script(PHONE_APP)
    await window.open(launch_url(site.settings.public_url, ann.launch_data(), background="#17212b"))
    posted = dict(await window.page.evaluate("postedToTelegram"))
    assert posted["web_app_setup_swipe_behavior"] == {"allow_vertical_swipe": False}
    assert {"web_app_ready", "web_app_expand", "web_app_request_write_access"} <= posted.keys()
    assert await window.page.get_attribute("html", "data-theme") == "dark"

    async def tell(event, data):
        await window.page.evaluate(f"Telegram.WebView.receiveEvent('{event}', {json.dumps(data)})")

    await tell("theme_changed", {"theme_params": {"bg_color": "#ffffff"}})
    assert await window.page.get_attribute("html", "data-theme") == "light"
    await tell("safe_area_changed", {"top": 20})
    await tell("content_safe_area_changed", {"top": 30})
    assert (await window.page.locator("#status").bounding_box())["y"] == 50
    for height, kept in ((500, 500), (1, 500)):  # An iPhone can report 1 as its keyboard opens.
        await tell("viewport_changed", {"height": height, "is_state_stable": True})
        assert (await window.page.locator("body").bounding_box())["height"] == kept
    for height in (1, 640):  # Its window may really shrink to that, and come back.
        await window.page.set_viewport_size({"width": 360, "height": height})
        await window.page.evaluate("new Promise(requestAnimationFrame)")
    await window.press_button("Menü")
    await tell("back_button_pressed", {})
    assert not await window.page.locator("dialog").is_visible()


@pytest.mark.parametrize("app", ["web", "webk", "weba"])
async def test_telegram_web_may_frame_it_and_an_old_app_is_asked_nothing_new(site, new_window, app):
    window = await new_window()
    url = launch_url(site.settings.public_url, site.person().launch_data(), version="6.0")
    listen = (
        "<script>heard = []; onmessage = (e) => heard.push(JSON.parse(e.data).eventType)</script>"
    )
    await pretend(window, f"https://{app}.telegram.org/", listen + FRAME.format(url))
    await window.enter_frame()
    await window.page.wait_for_function("heard.length > 1")
    assert await window.page.evaluate("heard") == ["web_app_ready", "web_app_expand"]
    dark = {"eventType": "theme_changed", "eventData": {"theme_params": {"bg_color": "#000000"}}}
    await window.page.evaluate("text => frames[0].postMessage(text, '*')", json.dumps(dark))
    await window.says("", "[data-theme=dark]")


async def test_a_newcomer_is_shown_a_move_with_no_token_and_one_command(new_window, tmp_path):
    process = await asyncio.create_subprocess_exec(
        *COMMAND,
        "run",
        cwd=tmp_path,
        env=environment(tmp_path, SPIDER_WORKERS="1"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    try:
        link = (await process.stdout.readline()).decode().split()[-1]
        window = await (await new_window()).open(link)
        await window.says("Drag a card")
        assert await window.page.locator(".ring.hint").count()
        assert "key=" not in window.page.url
        process.stdin.write(b"/deal\n")
        await window.shows(1)
        await window.page.reload()
        await window.shows(1)
        process.stdin.write(b"/forget yes\n")
        await window.says("Run spider-bot web again", "#link")
    finally:
        process.stdin.close()
        await process.communicate()
    assert process.returncode == 0
