"""The buttons under a board."""

import re
from io import BytesIO

from PIL import Image

from engine.rules import legal_moves
from engine.variants import WISP
from renderers.layout import UPRIGHT, WIDE
from tests.support.contests import club
from tests.support.tables import WINNING_SEED, short_win, whole_table, won_game


async def test_the_keyboard_and_the_picture_keep_one_height_through_a_game(chat):
    ann, game = chat.person(), short_win()
    boards = [await ann.give(game.restart())]
    for label in ("Hint", "Any move", "Back", "Another game", "Back"):
        boards.append((await ann.tap(boards[-1], label)).last)
    for action in game.actions()[:-1]:
        boards.append((await ann.press(boards[-1], action))[0])
    assert {board.rows for board in boards} == {5}
    distinct = {board.board for board in boards}
    for shape in (UPRIGHT, WIDE):
        assert len({Image.open(BytesIO(board.png(shape))).size for board in distinct}) == 1


async def test_every_legal_move_can_be_reached(chat):
    ann = chat.person()
    game = whole_table(
        "9S 8S 7S 6S 5S 4S 3S", "", "", "6H 5H 4H", "4D", "KS", rest="KC", variant=WISP
    )
    for move in legal_moves(game.position.face_up):
        _, taps = await ann.press(await ann.give(game), move)
        assert (await ann.game()).actions() == [move]
        assert taps <= 4


async def test_a_ranked_games_buttons_go_by_column_and_a_casual_ones_by_merit(chat, known_deal):
    def sources(board):
        return [int(m[1]) for label in board.buttons if (m := re.match(r"(\d+)→", label))]

    group, ann = club(chat, "Ann")
    await ann.say(f"/new {WINNING_SEED}")
    casual = sources((await ann.play(won_game().actions()[:8])).last)
    await ann.say("/tournament start", group)
    await ann.say("/join", group)
    ranked = sources((await ann.play(won_game().actions()[:8])).last)
    assert casual != ranked == sorted(ranked)


async def test_a_pointless_move_is_in_brackets_comes_last_and_can_be_typed(chat):
    ann = chat.person()
    board = await ann.give(whole_table("9S 8S", "9H", "5D", "6C", rest="KC", variant=WISP))
    assert [label for label in board.buttons if "→" in label] == ["3→4 5♦", "(1→2 8♠)"]
    assert "Played: 1→2 8♠" in (await ann.say("(1→2 8♠)")).text


async def test_finish_goes_when_a_move_loses_the_game(chat):
    ann = chat.person()
    columns = [
        "TS KS 5S 6S",
        "3S 8S 9S 5S",
        "KS AS 3S QS",
        "4S AS JS 8S",
        "TS 9S QS 4S",
        "7S JS 2S",
        "7S 6S 2S",
    ]
    await ann.give(whole_table(*columns, suits=1, variant=WISP))
    assert "Finish (no record)" in (await ann.say("2 1 1")).last.buttons
    assert "Finish (no record)" not in (await ann.say("5 1 1")).last.buttons
