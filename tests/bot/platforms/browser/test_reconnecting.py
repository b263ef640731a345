"""No move is lost or doubled by a slow or cut socket, a killed server or a second tab."""

import signal

import pytest

from engine.moves import DEAL, Move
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


async def test_moves_show_at_once_and_all_are_played_however_far_ahead_they_run(sit_behind_proxy):
    window = await sit_behind_proxy(won_game().restart())
    actions = won_game().actions()[:20]
    window.proxy.held = []
    await window.play(actions[0])
    assert len((await window.columns())[actions[0].target]) > 5
    await window.shows(0)
    for action in actions[1:]:
        await window.play(action)
    assert len(window.proxy.requests) == 1
    window.proxy.let_through()
    await window.shows(20)
    assert (await window.person.game()).actions() == actions


async def test_a_move_that_ran_ahead_and_is_refused_takes_those_after_it_back(sit_behind_proxy):
    window = await sit_behind_proxy(whole_table("8S", "9H", "5D", "4D", "2C", rest="KC"))
    window.proxy.held = []
    for source, target in ((1, 2), (5, 2), (4, 3)):
        await window.drag(source, -1, target)
    window.proxy.let_through()
    await window.says("2♣ can't go on 8♠")
    assert (await window.columns())[:5] == [[], ["9H", "8S"], ["5D"], ["4D"], ["2C"]]
    assert (await window.person.game()).actions() == [Move(0, 1, 1)]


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
    await slow.says("moved on elsewhere")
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
