"""A game from another app or from real cards, in the chat."""

from bot.chat.commands.position import MAX_UPLOAD
from bot.wording.names import action_label
from engine.cards import card_code, card_name, rank_name, rank_of
from engine.game import Game
from engine.moves import DEAL
from engine.tablefile import write_table
from engine.variants import SPIDER
from renderers.text import text_grid, text_list
from tests.support.tables import played, short_win, won_game

REAL = Game.new(SPIDER, 4, "paste")


async def name(person, board, card):
    """With buttons alone."""
    if card_name(card) not in board.buttons:
        board = (await person.tap(board, rank_name(rank_of(card)))).last
    return (await person.tap(board, card_name(card))).last


async def test_a_pasted_position_gets_advice_and_asks_for_each_card_that_shows(world):
    ann, real = world.person(), REAL
    await ann.say("/new seed:a")
    await ann.say("/deal")
    casual = await ann.game()
    board = (await ann.paste(f"```\n{text_grid(real.view())}\n```")).last
    assert "tell me each card" in board.text
    for command in ("/check", "/solve", "/export"):
        assert "needs every card" in (await ann.say(command)).text
    for _ in range(3):
        assert "Hint:" in board.text
        plan = (await ann.saved()).planned()
        board = (await ann.play(plan)).last
        real = played(real, plan)
        if plan[-1] == DEAL:
            break
        column = plan[-1].source
        assert f"Which card turned up in column {column + 1}?" in board.text
        board = await name(ann, board, real.position.face_up[column][0])
        assert (await ann.game()).position.view() == real.position.view()
    await ann.say("/games 1")
    assert await ann.game() == casual


async def test_a_dealt_row_is_named_in_parts_and_a_slip_loses_nothing(world):
    ann, row = world.person(), [card_code(card) for card in REAL.position.stock[:10]]
    await ann.paste(text_list(REAL.view()))
    board = (await ann.say("/deal")).last
    assert "Which card was dealt on column 1?" in board.text
    assert "Which card" not in (await ann.tap(board, "Back")).text
    await ann.say("/deal")
    assert "Every A♠ is already somewhere else" in (await ann.say("/move AS AS AS")).text
    board = (await ann.say(f"/move {' '.join(row[:4]).lower()}")).last
    assert "column 5?" in board.text
    assert "I need only 6 cards" in (await ann.say(f"/move {' '.join(row)}")).text
    assert "Hint:" in (await ann.say(f"/move {', '.join(row[4:])}")).text
    assert (await ann.game()).position.view() == REAL.play(DEAL).position.view()
    await ann.say("/undo")
    assert "dealt on column 1?" in (await ann.say("/redo")).text


async def test_a_file_with_every_card_is_checked_solved_and_sets_no_record(world):
    ann, game = world.person(), short_win()
    begun = played(game.restart(), game.actions()[:-3])
    assert "Every card is known" in (await ann.upload(write_table(begun).encode())).text
    assert "can still be won" in (await ann.say("/check")).text
    board = (await ann.tap((await ann.say("/solve")).last, "⏩")).last
    text = (await ann.tap(board, "Play to here")).text
    assert ("You won" in text, "No record" in text) == (True, True)
    assert "Accuracy" in (await ann.say("/review")).text
    assert "not played yet" in (await ann.say("/stats")).text


async def test_a_wrong_position_is_explained_and_the_last_one_stays(world):
    ann, text = world.person(), text_list(REAL.view())
    await ann.paste(text)
    before = await ann.saved()
    answer = await ann.paste(text.replace("3: (5 down)", "3: (5 down) @all"))
    assert answer.text.startswith("Line 4: “@\u2060all” is not a card")
    assert "over the limit of 50 kB" in (await ann.upload(b" " * (MAX_UPLOAD + 1))).text
    assert "not valid JSON" in (await ann.upload(b"{")).text
    assert await ann.saved() == before


async def test_a_chain_of_button_labels_is_still_played_as_moves(telegram):
    ann, game, labels = telegram.person(), won_game().restart(), []
    await ann.give(game)
    for action in won_game().actions()[:12]:
        labels.append(action_label(game.view(), action))
        game = game.play(action)
    await ann.say("\n".join(labels))
    assert (await ann.game()).position == game.position


async def test_a_deal_that_was_studied_from_a_file_is_no_longer_fresh(telegram):
    ann = telegram.person()
    await ann.upload(b'{"variant": "spider", "suits": 1, "seed": "seed:a"}')
    assert "you have had this deal before" in (await ann.say("/new seed:a")).text
