import pytest

from bot.cli.autoplay import follow_hints
from engine.game import Game
from engine.search.coach.advisor import Advisor, Effort
from engine.variants import SUIT_COUNTS, VARIANTS


def quickly(view):
    best = Advisor(view, Effort(16, 6)).best()
    return best.plan if best else ()


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_its_plans_are_legal_and_come_to_an_end_in_every_game(variant, suits):
    end = follow_hints(Game.new(variant, suits, "coach"), quickly)
    assert end.won or not end.position.stock
