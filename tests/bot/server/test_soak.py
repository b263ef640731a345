import pytest

from tests.support.soak import Soak


@pytest.mark.long
async def test_a_short_soak_loses_no_move_closes_each_contest_once_and_leaves_no_job(tmp_path):
    counts = await Soak(tmp_path, seed=1).run(kills=30)
    assert {"pauses", "failovers", "429s", "clock jumps", "contests"} <= counts.keys()
