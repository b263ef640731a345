"""Puzzles, and games from elsewhere, on the page."""

import pytest

from bot.features.puzzles.records.collection import find_puzzle
from bot.players.games import SavedGame, Side
from bot.players.keys import PLAYER, game_name, player_space
from bot.players.player import Player
from bot.storage.records import load
from bot.wording.names import spoken_card
from engine.cards import card_code
from engine.game import Game
from engine.lines import read_line
from engine.moves import DEAL
from engine.variants import SPIDER
from renderers.text import text_list
from tests.support.browser import PHONE
from tests.support.contests import club

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def side_game(window, side):
    store, space = window.person.world.store, player_space(window.person.key)
    player = await load(store, space, PLAYER, Player)
    return await load(store, space, game_name(player.side_games[side]), SavedGame)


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


async def test_a_groups_puzzle_race_is_entered_from_home_which_then_shows_its_times(
    site, new_window
):
    group, ann, bob = club(site, "Ann", "<b>Bob")
    await ann.say("/puzzle", group)
    await bob.say("/new", group)
    window = await (await new_window(PHONE)).open(await bob.table_link())
    window.person = bob
    await window.go_home("Puzzle race")
    await window.says("Your clock starts", "dialog")
    await window.press_button("Solve it")
    await window.says("It can be done in")
    for number, action in enumerate(
        read_line((await side_game(window, Side.PUZZLE_RACE)).puzzle.line), 1
    ):
        await window.play(action)
        await window.shows(number)
    await window.says("Solved in", "dialog")
    await window.press_button("Close")
    await site.advance(10)
    await window.go_home("Puzzle race")
    await window.says("1) <b>Bob – ", "dialog")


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
