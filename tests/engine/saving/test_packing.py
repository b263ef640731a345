"""A game that is stored small comes back whole."""

import contextlib
import json
import random
from dataclasses import replace

import pytest

from engine.errors import RefusalError
from engine.game import Game
from engine.moves import DEAL, Collect, Move
from engine.rules import collectable, legal_moves
from engine.saving.record import RecordError, dump_game, load_game, pack_game
from engine.saving.steps import action_word, with_spaces
from engine.scoring import Scoring
from engine.variants import VARIANTS
from tests.support.tables import won_game


def wander(game, chance):
    for _ in range(120):
        view = game.view()
        actions = [DEAL, *legal_moves(view.face_up), *map(Collect, collectable(view))]
        step = chance.choice([Game.undo, Game.redo, Game.hinted, *[None] * 6])
        with contextlib.suppress(RefusalError):
            game = step(game) if step else game.play(chance.choice(actions))
    return game


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_any_game_comes_back_the_same(variant):
    chance = random.Random(variant.key)
    for suits, scoring in zip((1, 2, 4), Scoring, strict=True):
        dealt = wander(Game.new(variant, suits, "«ü 1»", scoring), chance)
        pasted = wander(Game.from_table(dealt.position, scoring), chance)
        for game in (dealt, pasted, wander(dealt.restart(), chance)):
            packed = json.loads(json.dumps(pack_game(game)))
            assert "packed" in packed
            assert load_game(packed) == game


def test_a_whole_game_takes_a_few_hundred_bytes():
    assert len(json.dumps(pack_game(won_game()))) < 400


def test_a_game_whose_moves_do_not_lead_to_its_table_keeps_the_long_form():
    game = replace(won_game(), line="")
    assert pack_game(game) == dump_game(game)


def test_words_with_large_numbers_get_their_spaces_back():
    words = " ".join(
        [*map(action_word, [Move(0, 12, 20), DEAL, Collect(12), Move(1, 2, 3)]), "U R"]
    )
    assert with_spaces(words.replace(" ", "")) == words


@pytest.mark.parametrize("packed", ["", "not packed", 7])
def test_damage_is_named_as_such(packed):
    with pytest.raises(RecordError):
        load_game({"format": 1, "packed": packed})
