import hashlib
from collections import Counter

import pytest

from engine.cards import pack_pile
from engine.errors import BadSeedError
from engine.game import Game
from engine.seeds import deal_table, normal_seed
from engine.tablefile import write_table
from engine.variants import SPIDER, SUIT_COUNTS, VARIANTS, WISP
from tests.support.tables import played, shared_tables

PINNED = {
    "seed:picnic": "81fc4618b263ff72",
    "seed:паук 🕷": "beb1c6599cd66862",
    "pysol:1": "843a839ce09ed25e",
    "pysol:31999": "0dcff804b5302398",
    "pysol:32000": "e86de643135ee899",
    "pysol:99999999999999999999": "7155fe09746fa68c",
}


@pytest.mark.parametrize("seed", PINNED)
def test_what_a_seed_deals_never_changes(seed):
    """A digest of its table in every variant. The pysol ones agree with PySolFC's own deals."""
    tables = [write_table(Game.new(v, s, seed)) for v in VARIANTS.values() for s in SUIT_COUNTS]
    assert hashlib.sha256("".join(tables[:18]).encode()).hexdigest()[:16] == PINNED[seed]


def test_pysol_game_one_shows_pysols_cards():
    assert (
        pack_pile(p[0] for p in deal_table(SPIDER, 4, "pysol:1").face_up) == "8HTHAHJC4H7HQSQC7C3S"
    )


def test_every_reference_deal_matches():
    games = [table.game for table in shared_tables("pysol-deals.jsonl")]
    assert len(games) == 80
    for game in games:
        assert deal_table(game.opening.variant, game.opening.suits, game.seed) == game.opening


def test_every_reference_win_replays():
    wins = [played(table.game, table.moves).won for table in shared_tables("won-games.jsonl")]
    assert wins == [True] * 20


@pytest.mark.parametrize(
    ("key", "face_down", "stock"),
    [
        ("spider", (5,) * 4 + (4,) * 6, 50),
        ("relaxed", (5,) * 4 + (4,) * 6, 50),
        ("spiderette", (0, 1, 2, 3, 4, 5, 6), 24),
        ("wisp", (2,) * 7, 31),
        ("spiderwort", (5,) * 13, 78),
        ("gigantic", (5,) * 13, 130),
    ],
)
def test_the_layouts(key, face_down, stock):
    view = deal_table(VARIANTS[key], 2, "a").view()
    assert (view.face_down, view.stock) == (face_down, stock)


def test_case_outer_spaces_and_composition_do_not_matter():
    assert {normal_seed(s) for s in ("café", " SEED: CAFÉ ", "seed:cafe\u0301")} == {"seed:café"}
    assert normal_seed("PySol:007") == "pysol:7"


@pytest.mark.parametrize(
    "number",
    [
        *("#14934", "# 14934", " #00000000000000014934", "ms14934", "# MS14934", "Game #14934"),
        *("14,934", "14.934", "14 934", "14\u202f934", "14'934", "00000-14934", "№ 14934"),
        *("14934.", "14934,", '"14934"', "<14934>", "#\u206014934", "\u200e14934", "＃１４９３４"),
    ],
)
def test_a_pysol_number_is_read_as_people_copy_it(number):
    assert normal_seed(f"pysol:{number}") == "pysol:14934"


@pytest.mark.parametrize("text", ["#14934", "14,934", "pysol 14934", "picnic.", "a\u200bb"])
def test_a_text_seed_keeps_every_character(text):
    assert normal_seed(text) == normal_seed(f"seed:{text}") == f"seed:{text}"


@pytest.mark.parametrize(
    "seed",
    [
        *("", "seed: ", "pysol:0", "pysol:-1", "pysol:x", "a" * 65, "a\0"),
        *("pysol:#", "pysol:1.5", "pysol:14934 4", "pysol:14934,2", "pysol:ms32000", "pysol:2²"),
    ],
)
def test_bad_seeds_are_refused(seed):
    with pytest.raises(BadSeedError):
        normal_seed(seed)


def test_the_shuffle_is_even():
    seen = Counter(deal_table(WISP, 4, str(seed)).stock[-1] for seed in range(2600))
    chi_squared = sum((count - 50) ** 2 / 50 for count in seen.values())
    assert len(seen) == 52
    assert chi_squared < 88  # The 99.9th percentile for 51 degrees of freedom.
