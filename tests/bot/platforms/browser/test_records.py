"""What the page says, and keeps back, about a game that counts."""

import pytest

from engine.game import Game
from engine.moves import DEAL
from engine.variants import SPIDER
from tests.support.browser import PHONE
from tests.support.contests import club
from tests.support.internals import alias_of
from tests.support.tables import nearly_won_but_tangled

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_resigned_game_keeps_its_seed_and_the_first_hint_says_what_it_costs(sit_at):
    window = await sit_at(Game.new(SPIDER, 1, "hush"), PHONE)
    await window.play(DEAL)
    await window.shows(1)
    await window.choose("Resign", "Resign")
    await window.says("Total", "dialog")
    assert "hush" not in await window.frame.inner_text("dialog")
    await window.press_button("Play on")
    await window.shows(1, "playing")
    await window.press_button("Hint")
    await window.says("No record since move 1: you took a hint.")


async def test_a_finish_that_takes_the_solver_asks_first(sit_at):
    window = await sit_at(nearly_won_but_tangled(), PHONE)
    await window.choose("Finish")
    await window.says("counts as a hint", "dialog")
    await window.press_button("Finish")
    await window.shows(state="won")


async def test_the_worldwide_standings_have_aliases_until_a_player_chooses(site, new_window):
    ann, bob = site.person("Annabel"), site.person("Robert")
    for person in (ann, bob):
        await person.say("/daily")
    window = await (await new_window(PHONE)).open(await bob.table_link())
    await window.choose("Settings")
    await window.frame.get_by_role("group", name="Show my name").get_by_label("Yes").check()
    await window.press_button("Close")
    await window.press_button("Standings")
    await window.says("Robert", "dialog")
    await window.says(alias_of(ann.key), "dialog")


async def test_a_racer_on_the_page_starts_though_no_private_message_reaches_them(site, new_window):
    group, ann = club(site, "Ann")
    lobby = (await ann.say("/tournament start race", group)).last
    await ann.say("/join", group)
    window = await (await new_window(PHONE)).open(await ann.table_link())
    await window.choose("Play a friend")
    await window.frame.fill("dialog input", lobby.buttons["Join"])
    await window.press_button("Accept")
    await window.says("Starts in", "dialog")
    ann.block_the_bot()
    await ann.say("/tournament go", group)
    await site.advance(1)
    await window.says("Race", "#status")
    await window.play(DEAL)
    await window.shows(1)
