"""/hint and the bar that shows the chance to win."""

import re

from tests.support.contests import club
from tests.support.internals import BusyError, action_command
from tests.support.workers import fail_searches

CHANCE = r"[▰▱]{10} Chance to win: (under |>)?\d+%"


async def test_following_hints_marks_each_move_and_ends_the_game(chat):
    ann = chat.person()
    await ann.say("/new wisp 1 seed:g")
    for _ in range(200):
        game, answer = await ann.game(), await ann.say("/hint")
        if "Hint:" not in answer.text:
            break
        action = (await ann.saved()).planned()[0]
        assert re.search(
            r"Hint: (turn the card|win the game|complete|deal, because|.*then deal)", answer.text
        )
        assert (answer.last.board.view.face_up, answer.last.board.hint) == (
            game.view().face_up,
            action,
        )
        await ann.say(action_command(game.view(), action))
    assert game.won


async def test_a_hint_gives_a_goal_and_a_chance_and_says_when_it_is_not_the_best(chat):
    ann = chat.person()
    await ann.say("/new spider 2 seed:careless")
    texts = [(await ann.say("/hint")).text for _ in range(4)]
    assert re.search(r"Hint: turn the card in column \d+", texts[0])
    assert ["Next best:" in text for text in texts] == [False, True, True, False]
    assert "I see no other good plan" in texts[3]
    assert all(re.search(CHANCE, text) for text in texts)


async def test_the_bar_can_be_turned_on_and_never_shows_in_a_live_ranked_game(chat):
    group, ann = club(chat, "Ann")
    assert "Chance" not in (await ann.say("/new wisp")).text
    await ann.tap((await ann.say("/settings")).last, "Chance bar")
    assert re.search(CHANCE, (await ann.say("/deal")).text)
    await ann.say("/tournament start hints", group)
    await ann.say("/join", group)
    hint = (await ann.say("/hint")).text
    assert "Hint:" in hint
    assert "Chance" not in hint + (await ann.say("/deal")).text
    await ann.tap((await ann.say("/settings")).last, "✓ Chance bar")
    assert "Chance" not in (await ann.say("/games 1")).text


async def test_in_the_middle_of_a_plan_a_hint_gives_the_bars_chance_and_needs_no_worker(
    chat, monkeypatch
):
    ann = chat.person()
    await ann.say("/settings chance on")
    await ann.say("/new spider 4 seed:careless")
    await ann.say("/hint")
    while len(plan := (await ann.saved()).planned()) < 3:
        await ann.say("/hint play")
        await ann.say("/hint")
    board = await ann.say(action_command((await ann.game()).view(), plan[0]))
    assert re.search(CHANCE, board.text)[0] in (await ann.say("/hint")).text
    await ann.say(action_command((await ann.game()).view(), plan[1]))
    fail_searches(monkeypatch, BusyError())
    hint = await ann.say("/hint")
    assert hint.last.board.hint == plan[2]
    assert "simple hint" not in hint.text
