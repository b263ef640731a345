"""The same conversations on Telegram and on Discord."""

import json
import re

import pytest

from bot.chat.commands.menu import COMMANDS
from bot.wording.names import action_command
from engine.game import Game
from engine.scoring import Scoring
from engine.tablefile import read_tables
from engine.variants import SPIDER, WISP
from tests.support.tables import (
    RUN,
    WINNING_SEED,
    column,
    nearly_won,
    played,
    whole_table,
    won_game,
)


def points(text):
    """The items of an itemised score, and its total."""
    *items, total = (int(line.rpartition(": ")[2]) for line in text.splitlines() if ": " in line)
    return items, total


async def test_a_whole_game_is_won_across_a_restart(world):
    ann, game = world.person(), Game.new(SPIDER, 1, WINNING_SEED)
    answer = await ann.say(f"/new {WINNING_SEED}")
    for number, action in enumerate(won_game().actions()):
        assert "You won" not in answer.text
        if number == 40:
            await world.restart()
            await world.advance(100)
        answer = await ann.say(action_command(game.view(), action))
        game = game.play(action)
        assert answer.last.png == world.picture(game.view(100))

    items, total = points(answer.text.partition("You won!")[2])
    assert items == [800, -game.moves, 1000, 2800]
    assert sum(items) == total
    assert f"Total: {total}" in (await ann.say("/score")).text
    (exported,) = read_tables((await ann.say("/export")).last.file)
    assert played(exported.game, exported.moves).won
    assert "over" in (await ann.say("/undo")).text


async def test_a_first_game_is_spider_with_one_suit(world):
    ann = world.person()
    answer = await ann.tap((await ann.say("/start")).last, "Play")
    assert answer.text.startswith("Spider, 1 suit")
    assert answer.last.png


async def test_deal_with_no_game_starts_one_and_other_commands_offer_to(world):
    ann = world.person()
    for command in ("/move 3 7", "/hint", "/undo", "/board", "/score", "/export", "/resign"):
        assert "/new" in (await ann.say(command)).text
    await ann.say("/deal")
    assert (await ann.game()).view().deals_left == 5


async def test_new_takes_words_in_any_order_and_a_seed_deals_the_same_everywhere(world):
    ann = world.person()
    await ann.say("/new pysol:7 sun 2 wisp")
    assert await ann.game() == Game.new(WISP, 2, "pysol:7", Scoring.SUN)


async def test_new_asks_before_dropping_a_game_that_has_moves(world):
    ann = world.person()
    await ann.say("/new")
    await ann.say("/deal")
    before = await ann.game()
    kept = await ann.tap((await ann.say("/new wisp")).last, "Keep playing")
    assert kept.last.png
    question = await ann.say("/new wisp 4 seed:" + "long" * 16)
    assert await ann.game() == before
    await ann.say("/hint")
    await ann.tap(question.last, "Start a new game")
    assert await ann.game() == Game.new(WISP, 4, "long" * 16)


async def test_undo_and_redo_count_as_moves(world):
    ann = world.person()
    await ann.say("/new seed:a")
    await ann.say("/move d, d, d")
    assert "Took back 3 moves" in (await ann.say("/undo 9")).text
    game = await ann.game()
    assert (game.position, game.moves) == (game.opening, 6)
    await ann.say("/redo")
    assert (await ann.game()).view().deals_left == 4
    assert "not a number" in (await ann.say("/undo lots")).text


async def test_a_chain_stops_at_the_first_refusal_and_says_what_was_played(world):
    ann = world.person()
    await ann.give(whole_table("8S", "9H", "TH", "2D", "2H", "3H", rest="KC", variant=WISP))
    answer = await ann.say("/move 1 2, 4 3, 2 1")
    assert len(answer.messages) == 1
    assert "Played: 1→2 8♠." in answer.text
    assert "2♦ can't go on 10♥ in column 3" in answer.text
    assert (await ann.game()).moves == 1


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("/move 1 3 2", "8♠ and 7♥ in column 1"),
        ("/move 3 2", "4♦ can't go on 9♥ in column 2"),
        ("/move 3 9", "no column 9"),
        ("/move 2 2", "Column 2"),
        ("/move 4 2", "Column 4 is empty"),
        ("/move 2 4 5", "1 card face up"),
        ("/move sideways", "“sideways”"),
        ("/move 37 2", "“3 7; 2” or “3 7 x2”"),
        ("/move " + "1" * 600, "limit of 500"),
        ("/move " + "u," * 51, "at most 50"),
        ("/deal", "columns 4, 5 are empty"),
        ("/undo", "nothing to undo"),
        ("/redo", "nothing to redo"),
        ("/collect", "by themselves"),
    ],
)
async def test_a_refusal_names_its_cause_shows_an_example_and_costs_nothing(world, text, named):
    ann = world.person()
    await ann.give(
        whole_table("8S 7H", "9H", "4D", "", "", "KD", stock="2S", rest="KH", variant=WISP)
    )
    before = await ann.saved()
    answer = await ann.say(text)
    assert named in answer.text
    assert "/" in answer.text.rpartition("; try")[2]
    assert "\n" not in answer.text
    assert await ann.saved() == before


async def test_a_whole_column_sent_to_a_gap_asks_how_many(world):
    ann = world.person()
    await ann.give(whole_table("9S 8S 7S", "", "KS", "KH", "KD", "KC", rest="QC", variant=WISP))
    question = await ann.say("/move 1 2")
    assert "how many" in question.text
    await ann.tap(question.last, "1→2 8♠")
    assert column(await ann.game(), 2) == "8S 7S"


async def test_following_hints_marks_each_move_and_ends_the_game(world):
    ann = world.person()
    await ann.say("/new wisp 1 seed:g")
    for _ in range(200):
        game, answer = await ann.game(), await ann.say("/hint")
        if "Hint:" not in answer.text:
            break
        action = (await ann.saved()).planned()[0]
        assert re.search(r"Hint: (\d+ moves? to|deal, because)", answer.text)
        assert answer.last.png == world.picture(game.view(), hint=action)
        await ann.say(action_command(game.view(), action))
    assert game.won


async def test_a_dead_game_says_so_and_can_still_be_undone(world):
    ann = world.person()
    twos = ("2S", "2H", "2D", "2C", "4S", "4H")
    await ann.give(whole_table(*twos, stock="KS KH KD KC 9S 9H 9D", rest="4D", variant=WISP))
    answer = await ann.say("/deal")
    assert "No moves left" in answer.text
    answer = await ann.say("/hint")
    assert "No moves left" in answer.text
    assert "No moves left" not in (await ann.tap(answer.last, "Undo")).text


async def test_sun_keeps_runs_until_they_are_collected(world):
    ann = world.person()
    start = whole_table(
        RUN,
        RUN,
        RUN[3:],
        "5S | KS",
        "KS QS JS TS 9S 8S 7S 6S 4S 3S 2S AS",
        suits=1,
        scoring=Scoring.SUN,
    )
    await ann.give(start)
    question = await ann.say("/collect")
    await ann.tap(question.last, "Collect 2")
    assert column(await ann.game(), 2) == ""
    assert "Column 3 does not end" in (await ann.say("/collect 3")).text
    await ann.say("/collect")
    assert column(await ann.game(), 1) == ""


async def test_a_quick_windows_win_is_praised(world):
    ann = world.person()
    await ann.give(nearly_won(Scoring.WINDOWS))
    answer = await ann.say("/move 2 1, d")
    assert "under 100 moves" in answer.text
    assert points(answer.text.partition("Superb!")[2]) == ([500, 800, -1], 1299)


async def test_restart_deals_the_same_cards_and_redo_gets_the_moves_back(world):
    ann = world.person()
    first = await ann.say("/new 4")
    await ann.say("/move d d")
    reached = (await ann.game()).position
    await world.restart()
    assert (await ann.say("/restart")).last.png == first.last.png
    await ann.say("/redo 2")
    assert (await ann.game()).position == reached


async def test_a_resigned_game_can_be_scored_and_exported_but_not_played(world):
    ann = world.person()
    await ann.say("/new seed:a")
    await ann.say("/deal")
    assert "resigned" in (await ann.say("/resign")).text
    assert "Total: -1" in (await ann.say("/score")).text
    assert json.loads((await ann.say("/export")).last.file)["moves"] == ["deal"]
    assert "over" in (await ann.say("/move d")).text
    assert (await ann.say("/new 2")).last.png


async def test_the_game_follows_its_player_between_chats(world):
    ann, bob, group = world.person("Ann"), world.person("Bob"), world.group()
    await ann.say("/new seed:a")
    await bob.say("/new seed:b", group)
    answer = await ann.say("/deal", group)
    assert answer.text.startswith("Ann")
    assert not answer.last.private
    assert [(await p.game()).moves for p in (ann, bob)] == [1, 0]


async def test_help_lists_every_command_and_rules_has_tips_and_scoring(world):
    ann = world.person()
    listed = (await ann.say("/help")).text
    assert all(f"/{name}" in listed for name in COMMANDS)
    rules = (await ann.say("/rules")).text
    assert all(word in rules for word in ("Tips", "standard", "windows", "sun", "gigantic"))


async def test_the_text_board_has_suit_letters(world):
    ann = world.person()
    await ann.say("/new 4 pysol:1")
    answer = await ann.say("/board text")
    assert "2: (4 down) 10H" in answer.text
    assert answer.last.png is None


async def test_a_name_is_never_a_mention_or_a_link(world):
    eve = world.person("@everyone <@1> *x* t.me/x")
    answer = await eve.say("/new", world.group())
    assert answer.text.replace("\u2060", "").startswith("@everyone <@1> *x* t.me/x")
    assert not any(live in answer.text for live in ("@everyone", "<@1>", "t.me"))
