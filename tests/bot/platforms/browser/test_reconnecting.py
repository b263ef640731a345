"""No move is lost or doubled by a slow or cut socket, a killed server or a second tab."""

import random
import signal
from collections import Counter

import pytest

from engine.cards import card_code
from engine.game import Game
from engine.moves import DEAL, Move
from engine.variants import SPIDER
from tests.support.internals import saved_game_by_id
from tests.support.process import spider_bot, web_process
from tests.support.redis_server import free_port
from tests.support.socket_proxy import SocketProxy
from tests.support.tables import whole_table, won_game
from tests.support.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def sit_behind_proxy(site, new_window):
    async def sit(game):
        window = await new_window()
        window.person, window.proxy = site.person(), SocketProxy()
        await window.person.give(game)
        await window.proxy.attach(window.page)
        return await window.open(await window.person.table_link())

    return sit


async def test_a_wrong_drop_goes_back_at_once_and_the_moves_around_it_are_saved(sit_behind_proxy):
    window = await sit_behind_proxy(whole_table("8S", "9H", "5D", "4D", "2C", rest="KC"))
    window.proxy.held = []
    await window.drag(1, -1, 2)
    await window.drag(5, -1, 2)
    await window.says("2♣ can't go on 8♠")
    await window.drag(4, -1, 3)
    await window.drag(5, -1, 1)
    await window.press_button("Undo")
    assert (await window.columns())[:5] == [[], ["9H", "8S"], ["5D", "4D"], [], ["2C"]]
    assert len(window.proxy.requests) == 1
    window.proxy.let_through()
    await window.shows(4)
    assert (await window.person.game()).actions() == [Move(0, 1, 1), Move(3, 2, 1)]


async def test_moves_of_a_closed_tab_are_saved_even_if_another_game_opens(sit_behind_proxy):
    window = await sit_behind_proxy(whole_table("8S", "9H", "5D", "4D", rest="KC"))
    first = await window.person.saved()
    window.proxy.loses_requests = True
    await window.drag(1, -1, 2)
    await window.drag(4, -1, 3)
    await window.page.goto("about:blank")
    window.proxy.loses_requests = False
    await window.person.say("/puzzle")
    await window.open(await window.person.table_link())
    await window.says("Puzzle", "#status")
    await window.page.wait_for_function(
        "() => !Object.values(localStorage).join().includes('seen')"
    )
    saved = await saved_game_by_id(window.person.world.store, window.person.key, first.id)
    assert saved.game.actions() == [Move(0, 1, 1), Move(3, 2, 1)]


@pytest.mark.parametrize("is_saved", [False, True], ids=["before saving", "after saving"])
@pytest.mark.parametrize("mishap", ["cut", "reload"])
async def test_two_deals_are_two_deals_whenever_the_socket_is_lost(
    sit_behind_proxy, is_saved, mishap
):
    window = await sit_behind_proxy(won_game().restart())
    proxy = window.proxy
    proxy.held, proxy.loses_requests = [], not is_saved
    await window.play(DEAL)
    await window.play(DEAL)
    await until(lambda: proxy.held if is_saved else proxy.requests)
    if mishap == "cut":
        await proxy.cut()
    else:
        proxy.held, proxy.loses_requests = None, False
        await window.page.reload()
    await window.shows(2)
    await window.page.keyboard.press("u")
    await window.shows(3)
    assert (await window.person.game()).history == "D D U"


async def test_a_move_for_a_table_that_another_tab_has_changed_is_not_played(
    sit_behind_proxy, new_window
):
    slow = await sit_behind_proxy(won_game().restart())
    quick = await (await new_window()).open(await slow.person.table_link())
    slow.proxy.held = []
    await quick.play(DEAL)
    await quick.shows(1)
    await slow.play(DEAL)
    await slow.play(DEAL)
    slow.proxy.let_through()
    await slow.says("Not saved: Deal, Deal. The game has moved on elsewhere", "#notices")
    await slow.shows(1)
    assert await slow.columns() == await quick.columns()
    await slow.person.say("/undo")
    for window in (slow, quick):
        await window.shows(2)
    await slow.person.say("/new wisp yes")
    await quick.says("Wisp", "#status")


@pytest.mark.long
async def test_a_killed_server_is_waited_for_and_then_given_the_moves(new_window, tmp_path):
    listen = ("--listen", f"127.0.0.1:{free_port()}")
    window = await new_window()
    async with web_process(tmp_path, *listen) as process:
        await window.open(process.link)
        await window.play(DEAL)
        process.send_signal(signal.SIGKILL)
    await window.says("Offline", "#link")
    await window.play(DEAL)
    async with web_process(tmp_path, *listen):
        await window.shows(2)
        assert not await window.page.locator("#link").is_visible()
    assert "Total: -2" in spider_bot(tmp_path, "chat", text="/score").stdout


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in (1, 2))])
async def test_whatever_happens_the_saved_game_is_what_was_last_shown_or_told(
    sit_behind_proxy, seed
):
    chance = random.Random(seed)
    window = await sit_behind_proxy(Game.new(SPIDER, 2, f"chaos {seed}"))
    proxy, person, outcomes = window.proxy, window.person, Counter()
    for _round in range(10):
        mishap = chance.choice(
            ["none", "delay", "outage", "closed tab", "closed late", "elsewhere"]
        )
        window.can_undo, proxy.held = False, None if mishap == "none" else []
        proxy.loses_requests = mishap in ("outage", "closed tab", "elsewhere")
        for _step in range(chance.randint(2, 6)):
            await do_something(window, chance)
        shown, has_unsaved = (
            await window.columns(),
            await window.page.locator("[data-unsaved]").count(),
        )
        if mishap == "elsewhere":
            await person.say("/move d" if (await person.game()).view().stock else "/undo")
        if mishap.startswith("closed"):
            await window.page.goto("about:blank")
            proxy.held, proxy.loses_requests = None, False
            await window.open(await person.table_link())
        elif proxy.loses_requests:
            await proxy.cut()
        elif proxy.held is not None:
            proxy.let_through()
        await window.says("", "#link[hidden] ~ #toast")
        await window.says("", "#table:not([data-unsaved])")
        await window.shows((await person.saved()).revision)
        saved, told = columns_of(await person.game()), window.page.locator("#notices .dismiss")
        assert await window.columns() == saved
        is_as_shown = all(map(could_be, shown, saved))
        assert is_as_shown or mishap == "elsewhere", (mishap, shown, saved)
        if mishap == "elsewhere" and has_unsaved:
            await window.says("Not saved", "#notices")
            await told.first.click()
        assert not await told.count()
        outcomes[mishap] += 1
    assert (await person.game()).moves > 10, outcomes


async def do_something(window, chance):
    """A drag that may be wrong, a tap, a deal or an undo."""
    columns, kind = await window.columns(), chance.random()
    source, target = chance.sample(range(1, 11), 2)
    if kind < 0.2 and window.can_undo:
        await window.press_button("Undo")
        window.can_undo = False
        return
    if kind < 0.27:
        await window.play(DEAL)
    elif columns[source - 1]:
        await (window.drag(source, -1, target) if kind < 0.5 else window.tap(source))
    window.can_undo = list(map(len, columns)) != list(map(len, await window.columns()))


def columns_of(game):
    view = game.view()
    return [
        ["down"] * down + list(map(card_code, up))
        for down, up in zip(view.face_down, view.face_up, strict=True)
    ]


def could_be(shown, saved):
    """A card that was shown face down may have been named since."""
    return len(shown) == len(saved) and all(
        a in (b, "down") for a, b in zip(shown, saved, strict=True)
    )
