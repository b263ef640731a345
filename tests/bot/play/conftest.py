import pytest

from bot.play import Play, open_store
from tests.support.world import shared_workers


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def store(redis_url):
    store = await open_store(redis_url, None)
    yield store
    await store.close()


@pytest.fixture
async def play(store, clock, no_errors_logged):
    play = Play(store, clock, shared_workers())
    yield play
    await play.close()
