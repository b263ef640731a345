"""No frame gives away a hidden card, or a seed before its time."""

import json
import random
from dataclasses import replace

import pytest

from bot.players.keys import game_name, player_space
from bot.storage.records import transact
from engine.game import Game
from engine.moves import DEAL
from engine.rules import legal_actions
from engine.saving.record import dump_game
from engine.variants import SPIDER
from tests.support.contests import DAY, club
from tests.support.sockets import table_of
from tests.support.tables import WINNING_SEED

pytestmark = pytest.mark.asyncio(loop_scope="session")


def with_other_hidden_cards(game):
    """The cards that three moves and one deal could show stay; the rest, and the seed, change."""
    position = game.position
    hidden = [*position.stock[10:], *(card for pile in position.face_down for card in pile[:-3])]
    random.Random(1).shuffle(hidden)
    down = tuple((*(hidden.pop() for _ in pile[:-3]), *pile[-3:]) for pile in position.face_down)
    other = replace(position, face_down=down, stock=(*position.stock[:10], *hidden))
    assert other.face_down != position.face_down
    assert other.stock != position.stock
    return Game(other, other, game.scoring, "seed:another")


@pytest.mark.parametrize("is_ranked", [False, True], ids=["casual", "ranked"])
async def test_two_tables_that_differ_only_in_hidden_cards_give_the_same_frames(site, is_ranked):
    first = Game.new(SPIDER, 4, "a")
    group, ann = club(site, "Ann")
    await ann.give(first)
    if is_ranked:
        await ann.say("/tournament start hints seed:a 4", group)
        await ann.say("/join", group)
    saved = await ann.saved()
    transcripts = []
    for number, game in enumerate((first, with_other_hidden_cards(first))):

        async def lay_out(records, game=game):
            saved.table = dump_game(game)
            records.put(game_name(saved.id), saved)

        await transact(site.store, player_space(ann.key), lay_out)
        async with table_of(ann) as page:
            for _ in range(3):
                await page.ask("hint")
                await page.play(action := legal_actions(game.view())[0])
                game = game.play(action)
            await page.ask("move", source=0, target=0, count=1)
            for kind in ("deal", "undo", "redo", "hint", "games", "review", "finish"):
                await page.ask(kind)
            if is_ranked:
                for kind in ("check", "restart", "resign", "standings"):
                    await page.ask(kind)
        for frame in page.frames:
            for own_field in ("id", "session", "isNewcomer"):
                frame.pop(own_field, None)
        # A late announcement of the set-up may push a table just ahead of the answer that has it.
        asked_for = [frame for frame in page.frames if frame["type"] not in ("table", "contests")]
        tables = [frame.get("table") for frame in asked_for]
        assert all(frame.get("table") in tables for frame in page.frames)
        transcripts.append(asked_for)
        assert "seed:" not in json.dumps(page.frames), number
    assert len(transcripts[0]) > 14
    assert transcripts[0] == transcripts[1]


async def test_contest_rules_hold_and_the_seed_comes_only_with_the_close(site, known_deal):
    group, ann, bob = club(site, "Ann", "Bob")
    start = (await ann.say("/tournament start", group)).last.buttons["Play"].partition("play_")[2]
    async with table_of(site.person("Stranger"), start=start) as page:
        assert page.welcome["refusal"]["reason"] == "not_member"
        assert page.table["isCasual"]
        assert (await page.ask("standings", game=start[5:]))["refusal"]["reason"] == "no_game"
    async with table_of(bob, start=start) as page:
        await page.play(DEAL)
        reasons = [
            (await page.ask(kind))["refusal"]["reason"] for kind in ("undo", "hint", "check")
        ]
        assert reasons == ["illegal", "hints_off", "secret"]
        assert WINNING_SEED not in json.dumps(page.frames)
        await site.advance(DAY)
        assert (await page.next("table"))["table"]["ending"]["seed"] == WINNING_SEED
