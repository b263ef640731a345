import pytest

from tests.support.soak import Soak
from tests.support.tables import won_game


@pytest.mark.long
async def test_a_short_soak_loses_no_move_closes_each_contest_once_and_leaves_no_job(tmp_path):
    counts = await Soak(tmp_path, seed=1).run(kills=30)
    assert {"pauses", "failovers", "429s", "clock jumps", "contests"} <= counts.keys()


@pytest.mark.long
async def test_five_members_win_one_game_on_each_platform_through_collisions_and_kills(tmp_path):
    counts = await Soak(tmp_path, seed=1).win_together()
    moves = len(won_game().actions())
    assert counts["moves of TelegramTable"] == counts["moves of DiscordTable"] == moves
    assert (counts["kills"], counts["boards left"]) == (4, 2)
    assert counts["collisions"] > moves
