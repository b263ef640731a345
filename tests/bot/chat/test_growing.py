"""What a later version may add: more variants, more kinds of action, longer runs."""

import json
from dataclasses import replace
from unittest import mock

import pytest

from bot.players.keys import game_name, player_space
from bot.storage.base import Write
from bot.storage.records import DAMAGED
from engine.game import Game
from engine.variants import VARIANTS, WISP
from tests.support.contests import club
from tests.support.tables import WINNING_SEED, won_game


async def rewrite_game(person, change):
    store, space = person.world.store, player_space(person.key)
    name = game_name((await person.saved()).id)
    (stored,) = await store.read(space, [name])
    record = json.loads(stored.data)
    change(record)
    await store.commit(space, {}, [Write(name, json.dumps(record).encode())])
    return space, name, json.dumps(record).encode()


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game["table"].update(format=2, variant="scorpion", history="D S3"),
        lambda game: game.update(format=3, side="shared"),
    ],
    ids=["table", "record"],
)
async def test_what_a_later_version_saved_is_newer_and_never_damaged(telegram, change):
    ann = telegram.person()
    await ann.say("/new seed:a")
    await ann.say("/deal")
    space, name, data = await rewrite_game(ann, change)
    for text in ("/board", "/deal", "/new"):
        assert "A newer version" in (await ann.say(text)).text
    assert (await ann.say("/new yes")).last.png
    assert "Played 1" in (await ann.say("/stats")).text
    assert (await telegram.store.read(space, [name]))[0].data == data
    assert await telegram.store.count(space, DAMAGED) == 0


@pytest.mark.parametrize("count", [7, 10, 13])
async def test_the_chooser_fits_and_reaches_every_variant(world, monkeypatch, count):
    for number in range(len(VARIANTS), count):
        monkeypatch.setitem(VARIANTS, f"extra{number}", replace(WISP, key=f"extra{number}"))
    ann = world.person()
    board = (await ann.tap((await ann.say("/new")).last, "Another game")).last
    for variant in list(VARIANTS.values())[1:]:
        board = (await ann.tap(board, variant.short_name)).last
        assert (await ann.game()).opening.variant is variant
        assert {"Hint", "4 suits", f"✓ {variant.short_name}"} <= board.buttons.keys()


async def test_a_typed_move_and_a_tap_each_build_one_view(telegram):
    ann = telegram.person()
    await ann.say(f"/new {WINNING_SEED}")
    first, second = won_game().actions()[:2]
    with mock.patch.object(Game, "view", autospec=True, side_effect=Game.view) as view:
        board = (await ann.play([first])).last
        assert view.call_count == 1
        _board, taps = await ann.press(board, second)
        assert view.call_count == 1 + taps


async def test_a_race_sends_a_text_board_to_whoever_prefers_one(telegram):
    group, ann = club(telegram, "Ann")
    await ann.say("/settings text")
    for text in ("/tournament start race seed:a", "/join", "/tournament go"):
        await ann.say(text, group)
    await telegram.advance(1)
    assert "(5 down)" in telegram.server.history(ann.id)[-1].text
