"""What /new, /restart and /resign say and offer."""

import asyncio
import json

import pytest

from bot.chat.buttons import MAX_PER_ROW, MAX_ROWS
from bot.play import Reason
from engine.variants import SPIDERWORT, VARIANTS
from tests.support.contests import win
from tests.support.internals import BusyError
from tests.support.tables import WINNING_SEED, add_variants
from tests.support.workers import before_each_search, fail_searches, shared_workers


async def test_new_offers_the_games_and_remembers_the_choice(chat):
    ann = chat.person()
    board = (await ann.say("/new")).last
    assert "Spiderwort" not in board.buttons
    for label in ("Another game", "Spiderwort", "4 suits"):
        board = (await ann.tap(board, label)).last
    await chat.restart()
    board = (await ann.tap((await ann.say("/new")).last, "Another game")).last
    assert {"✓ Spiderwort", "✓ 4 suits"} <= set(board.buttons)
    start = (await ann.game()).opening
    assert (start.variant, start.suits) == (SPIDERWORT, 4)


@pytest.mark.parametrize("count", [7, 10, 13])
async def test_the_chooser_fits_and_reaches_every_variant(chat, monkeypatch, count):
    add_variants(monkeypatch, up_to=count)
    ann = chat.person()
    board = (await ann.tap((await ann.say("/new")).last, "Another game")).last
    for variant in list(VARIANTS.values())[1:]:
        board = (await ann.tap(board, variant.short_name)).last
        assert (await ann.game()).opening.variant == variant
        assert {"Hint", "4 suits", f"✓ {variant.short_name}"} <= board.buttons.keys()
        assert board.rows <= MAX_ROWS
        assert max(map(len, board.reply.buttons)) <= MAX_PER_ROW


async def test_new_says_whether_the_deal_is_proven_and_how_hard_it_is(chat):
    ann = chat.person()
    assert "Easy. This deal is proven winnable." in (await ann.say("/new wisp 2 easy")).text
    assert "Hard. This deal is proven winnable." in (await ann.say("/new hard")).text
    assert "suit\nThis deal is proven winnable." in (await ann.say("/new 1")).text
    for words in ("random", "seed:a"):
        assert "proven" not in (await ann.say(f"/new {words}")).text
    assert "contradicts" in (await ann.say("/new easy seed:a")).text


async def test_a_deal_that_sets_no_record_says_why(chat):
    ann = chat.person()
    await ann.say(f"/new {WINNING_SEED}")
    await ann.say("/export")
    assert "No record" in (await win(ann)).text
    assert "you have had this deal before" in (await ann.say(f"/new {WINNING_SEED}")).text
    assert "had this deal before" in (await ann.say("/restart")).text


async def test_a_resigned_game_can_be_scored_exported_and_resumed(chat):
    ann = chat.person()
    await ann.say("/new seed:a")
    await ann.say("/deal")
    assert (await ann.say("/resume")).refuses(Reason.NOT_RESIGNED)
    assert "resigned" in (await ann.say("/resign")).text
    assert "Total: -1" in (await ann.say("/score")).text
    await ann.say("/resume")
    assert not (await ann.look()).is_over
    await ann.say("/resign")
    assert json.loads((await ann.say("/export")).last.file)["moves"] == ["deal"]


async def test_a_first_start_says_so_and_only_the_search_waits(chat, monkeypatch):
    ann, gate = chat.person(), asyncio.Event()
    monkeypatch.setattr(shared_workers(), "_is_compiling", True)
    before_each_search(monkeypatch, lambda _task: gate.wait())
    first = await chat.router.handle(ann.request("/new easy"))
    assert "about a minute" in first.notice
    waiting = asyncio.create_task(first.later())
    assert (await ann.say("/help")).messages
    gate.set()
    assert "Easy." in (await waiting).text


async def test_a_deal_that_was_waited_for_drops_no_move_made_meanwhile(chat):
    ann = chat.person()
    await ann.say("/new")
    first = await chat.router.handle(ann.request("/new hard"))
    await ann.say("/deal")
    await first.later()
    assert (await ann.game()).moves == 1


async def test_a_hint_from_the_simple_planner_says_so(chat, monkeypatch):
    ann = chat.person()
    await ann.say("/new")
    assert "simple hint" not in (await ann.say("/hint")).text
    fail_searches(monkeypatch, BusyError())
    assert "only a simple hint" in (await ann.say("/hint")).text
