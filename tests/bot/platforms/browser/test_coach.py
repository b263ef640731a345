"""The coach on the page."""

import pytest

from bot.deals.puzzles import find_puzzle
from bot.players.games import SavedGame, Side
from bot.players.keys import PLAYER, game_name, player_space
from bot.players.player import Player
from bot.storage.records import load
from bot.wording.names import spoken_card
from engine.cards import card_code
from engine.game import Game
from engine.moves import DEAL
from engine.variants import SPIDER
from renderers.text import text_list
from tests.support.browser import PHONE, expect
from tests.support.tables import careless_game, whole_table

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def side_game(window, side):
    store, space = window.person.world.store, player_space(window.person.key)
    player = await load(store, space, PLAYER, Player)
    return await load(store, space, game_name(player.side_games[side]), SavedGame)


async def test_a_hint_has_a_chance_and_its_whole_plan_can_be_stepped_through(sit_at):
    window = await sit_at(whole_table("2C | 9H 5S", "6S", "TH", rest="KC"), PHONE)
    before = await window.columns()
    await window.press_button("Hint")
    await window.says("Chance to win")
    plan = (await window.person.saved()).planned()
    await window.press_button("Show the plan")
    await window.press_button("Next")
    await window.says(f"2/{len(plan)} · ")
    assert await window.columns() != before
    await window.press_button(f"Play the plan ({len(plan)})")
    await window.shows(len(plan))


async def test_the_bar_is_turned_on_in_the_settings(sit_at):
    window = await sit_at(Game.new(SPIDER, 2, "bar"), PHONE)
    await expect(window.frame.locator("#chance")).to_be_hidden()
    await window.choose("Settings")
    await window.frame.get_by_label("Yes").check()
    await window.says("Chance to win", "#chance")


async def test_a_review_draws_the_game_and_plays_on_from_a_choice(sit_at):
    game = careless_game()
    window = await sit_at(game, PHONE)
    await window.choose("Resign", "Resign")
    await window.press_button("Review")
    await window.says("Accuracy", "dialog")
    await expect(window.frame.locator(".curve .badge")).to_have_count(3)
    await window.frame.get_by_text("Show the plan").first.click()
    await window.says("1/")
    await window.press_button("Review")
    button = window.frame.get_by_text("Play on from move").first
    moves = int((await button.inner_text()).split()[-1]) - 1
    await button.click()
    await window.shows(moves, "playing")
    await window.says("Hint:")


async def test_a_puzzle_is_solved_by_dragging(sit_at):
    window = await sit_at(Game.new(SPIDER, 1, "a"), PHONE)
    await window.choose("Puzzle")
    await window.says("It can be done in")
    puzzle = find_puzzle((await side_game(window, Side.PUZZLE)).puzzle.puzzle)
    for number, action in enumerate(puzzle.line, 1):
        await window.play(action)
        await window.shows(number)
    await window.says("Puzzle rating: 10", "dialog")
    await window.frame.locator("dialog").get_by_text("Next puzzle").click()
    await window.shows(0, "playing")


async def test_a_position_is_pasted_and_its_cards_are_named(sit_at):
    real, window = Game.new(SPIDER, 4, "paste"), await sit_at(Game.new(SPIDER, 1, "a"), PHONE)
    await window.choose("A game from elsewhere")
    await window.frame.fill("textarea", text_list(real.view()).replace("2:", "2: zz"))
    await window.press_button("Play this deal")
    await window.says("Line 3: “zz” is not a card", "dialog")
    await window.frame.fill("textarea", text_list(real.view()))
    await window.press_button("Play this deal")
    await window.says("Hint:")
    await window.play(DEAL)
    await window.says("Which card was dealt on column 1?", "dialog")
    first, *rest = real.position.stock[:10]
    await window.press_button(spoken_card(first))
    await window.says("column 2?", "dialog")
    await window.frame.fill("dialog input", " ".join(map(card_code, rest)))
    await window.page.keyboard.press("Enter")
    await window.shows(1)
    await window.says("Hint:")
    saved = await side_game(window, Side.POSITION)
    assert saved.game.position.view() == real.play(DEAL).position.view()
