import pytest

from engine.game import Game
from engine.saving.record import RecordError, dump_game, load_game
from engine.variants import SPIDER


@pytest.mark.parametrize(
    "damage",
    [{"format": 2}, {"variant": "x"}, {"position": "AS/KS||"}, {"moves": "3"}, {"line": 1}],
)
def test_a_damaged_or_newer_record_is_refused(damage):
    with pytest.raises(RecordError):
        load_game(dump_game(Game.new(SPIDER, 1, "a")) | damage)
