"""The page's own logic, under Node: its rules against the engine's, and its queue of actions."""

import itertools
import os
import random
import subprocess

import msgspec
import pytest

from bot.page.plans import action_json
from bot.page.tables import cards_json
from engine.game import Game
from engine.moves import DEAL, Collect
from engine.rules import can_deal, collectable
from engine.scoring import Scoring
from engine.tactics.carrying import carry
from engine.tactics.drops import drops
from engine.variants import SUIT_COUNTS, VARIANTS
from tests.support.browser import TOOLING, program
from tests.support.tables import played

POSITIONS_OF_EACH = int(os.environ.get("POSITIONS_OF_EACH", "1700"))


def positions_of(variant, chance):
    """Games that mostly go well, so that they reach gaps, long sequences and completed runs."""
    for number in itertools.count():
        scoring = chance.choice([Scoring.STANDARD, Scoring.SUN])
        game = Game.new(variant, chance.choice([1, 2, *SUIT_COUNTS]), f"page {number}", scoring)
        while not game.won and game.moves < 400:
            view = game.view()
            found, runs = drops(view), collectable(view)
            if runs and chance.random() < 0.5:
                steps = [action := Collect(runs[0])]
            elif can_deal(view) and (not found or chance.random() < 0.04):
                steps = [action := DEAL]
            elif found:
                action = chance.choices(found, [worth(view, drop) for drop in found])[0].move
                steps = carry(view, action)
            else:
                break
            game = played(game, steps)
            yield {
                "cards": cards_json(view),
                "drops": found,
                "canDeal": can_deal(view),
                "dealsOntoGaps": variant.deals_onto_gaps,
                "collectable": runs,
                "keepsRuns": view.keeps_runs,
                "action": action_json(action),
                "next": cards_json(game.view()),
            }


def worth(view, drop):
    pile, onto = view.face_up[drop.source], view.face_up[drop.target]
    breaks_a_run = drop.cards < len(pile) and pile[-drop.cards - 1] - pile[-drop.cards] == 1
    joins = onto and onto[-1] - pile[-drop.cards] == 1
    return (
        0.01
        if breaks_a_run
        else (20 if joins else 4 if onto else 1) * (3 if drop.cards == len(pile) else 1)
    )


@pytest.mark.long
def test_the_pages_logic(tmp_path):
    chance = random.Random(1)
    positions = [
        p
        for v in VARIANTS.values()
        for p in itertools.islice(positions_of(v, chance), POSITIONS_OF_EACH)
    ]
    assert sum(drop.cost > 1 for p in positions for drop in p["drops"]) > POSITIONS_OF_EACH / 4
    assert sum(len(p["next"].home) > len(p["cards"].home) for p in positions) > 10
    (tmp_path / "positions").write_bytes(b"\n".join(map(msgspec.json.encode, positions)))
    command = [program("node"), "--test", *TOOLING.glob("tests/*.test.js")]
    settings = os.environ | {"POSITIONS": str(tmp_path / "positions")}
    done = subprocess.run(command, env=settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-5000:]
