"""What the page's socket answers to a pasted position."""

import pytest

from engine.cards import card_code
from engine.game import Game
from engine.tablefile import write_table
from engine.variants import SPIDER
from renderers.text import text_list
from tests.engine.pasting.examples import CLUBS_AND_DIAMONDS, OPENING, OTHER_FILES
from tests.support.sockets import table_of

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def paste(page, text):
    return await page.send({"type": "position", "id": str(len(page.frames)), "text": text})


async def test_a_game_keeps_the_suits_that_its_player_uses(site):
    ann, row = site.person(), CLUBS_AND_DIAMONDS.stock[:10]
    await ann.give(Game.new(SPIDER, 1, "a"))
    async with table_of(ann) as page:
        await paste(page, text_list(CLUBS_AND_DIAMONDS.view()))
        question = (await page.ask("deal"))["table"]["question"]
        assert {code[1] for code, _name in question["cards"]} == {"C", "D"}
        assert "has no ♠" in (await page.ask("name", cards="7S"))["text"]
        named = await page.ask("name", cards=" ".join(map(card_code, row)))
        assert named["table"]["revision"] == 1
        assert all(card_code(card) in str(named["table"]["columns"]) for card in row)


async def test_what_is_not_used_is_named(site):
    ann, table = site.person(), write_table(Game.new(SPIDER, 2, "b"))
    await ann.give(Game.new(SPIDER, 1, "a"))
    async with table_of(ann) as page:
        assert (await paste(page, f"{OPENING}\nWaste: KS"))["fault"].startswith("Line 11: ")
        picture = OTHER_FILES["a PNG"].decode(errors="replace")
        assert "Type the position" in (await paste(page, picture))["fault"]
        assert (await paste(page, f"{table}\n{table}"))["text"].startswith("I took the first table")
