"""The list of games, stepping through one, and progress, on the page."""

import asyncio
import json
from pathlib import Path

import pytest

from engine.cards import card_code
from engine.coaching import Habit
from engine.game import Game
from engine.moves import DEAL
from engine.variants import WISP
from tests.support.browser import PHONE, expect
from tests.support.contests import DAY, club, finish_well, win
from tests.support.habits import game_with_habit
from tests.support.tables import careless_game, played, won_game

pytestmark = pytest.mark.asyncio(loop_scope="session")

_READ_TABLES = """() => [...document.querySelectorAll(".felt")].map((felt) =>
  [...felt.querySelectorAll("[data-card]:not([data-card=down])")]
    .map(({ dataset }) => `${dataset.column} ${dataset.card}`).sort())"""


def cards_after(game, moves):
    piles = played(game.restart(), game.actions()[:moves]).view().face_up
    return sorted(f"{n} {card_code(card)}" for n, pile in enumerate(piles, 1) for card in pile)


async def test_an_earlier_game_is_opened_played_on_starred_and_exported(sit_at):
    game = Game.new(WISP, 2, "earlier").play(DEAL)
    window = await sit_at(game, PHONE)
    await window.choose("New game", "Start a new game")
    await window.says("waits in “Your games”")
    await window.choose("Your games")
    await window.says("Unfinished", "dialog")
    await window.frame.get_by_text("Unfinished, 1 move").click()
    await window.shows(1, "playing")
    await window.choose("Star")
    await window.choose("Export", "Export")
    async with window.page.expect_download() as download:
        await window.press_button("Save as a file")
    assert json.loads(await asyncio.to_thread(Path(await (await download.value).path()).read_text))[
        "moves"
    ]
    await window.press_button("Close")
    await window.play(DEAL)
    await window.shows(2)
    await window.choose("Resign", "Resign")
    await window.press_button("Close")
    await window.choose("Your games")
    await window.frame.get_by_label("Starred").check()
    await expect(window.frame.locator("dialog .list button")).to_have_count(1)


async def test_a_finished_game_is_scrubbed_with_its_chance_and_the_plan_at_each_slip(sit_at):
    game = careless_game(needless_deals=(2, 5))
    window = await sit_at(game, PHONE)
    await window.choose("Resign", "Resign")
    await window.press_button("Review")
    await window.says("Accuracy", "dialog")
    await window.frame.locator("dialog").get_by_text("Step through").click()
    await window.says(f"After 0 of {game.moves} · Chance to win: ", ".words")
    slider = window.frame.get_by_role("slider")
    for moves in (game.moves, 1):
        await slider.fill(str(moves))
        await window.says(f"After {moves} of", ".words")
        assert await window.frame.evaluate(_READ_TABLES) == [cards_after(game, moves)]
    await window.press_button("Next slip")
    await window.says("Better: ", ".words")
    await expect(window.frame.locator(".felt .arrow")).to_have_count(1)
    moves = int(await slider.input_value())
    await window.press_button("Play on")
    await window.shows(moves, "playing")


@pytest.mark.usefixtures("known_deal")
async def test_an_entrant_steps_through_the_winners_game_only_after_the_close(site, new_window):
    group, ann, bob = club(site, "Ann", "Bob")
    await ann.say("/tournament start", group)
    for person in (ann, bob):
        await person.say("/join", group)
    await win(ann)
    await finish_well(bob)
    window = await (await new_window(PHONE)).open(await bob.table_link())
    await window.says("Standings", "dialog")
    await expect(window.frame.get_by_text("Beside the winner's game")).to_have_count(0)
    await site.advance(2 * DAY)
    await window.says("Step through", "#toolbar")
    await window.press_button("Close")
    await window.choose("Beside the winner's game")
    await window.says("The best game, by Ann", ".stepper")
    await window.says("Chance to win", ".words")
    await window.frame.get_by_role("slider").fill("60")
    tables = [cards_after(won_game(), 60), cards_after(won_game(), 30)]
    assert await window.frame.evaluate(_READ_TABLES) == tables


async def test_statistics_draw_progress_and_set_the_habit_as_a_puzzle(site, new_window):
    ann = site.person()
    for number in range(5):
        await ann.give(game_with_habit(Habit.EARLY_DEAL, f"habit {number}"))
        for text in ("/resign", "/new seed:next"):
            await ann.say(text)
    window = await (await new_window(PHONE)).open(await ann.table_link())
    await site.advance(10)
    await site.router.services.jobs.run_idle()
    await window.choose("Statistics")
    await expect(window.frame.get_by_role("img", name="Accuracy, oldest first")).to_be_visible()
    await window.press_button("Practise it")
    await window.says("Turn a card. It can be done in")
