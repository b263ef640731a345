"""Three ways to the bot, cheapest first.

``play`` is for rules, ``chat`` for words and buttons, and ``world`` for what the platforms do.
"""

import logging

import pytest

from bot.play import Play, open_store
from tests.support import internals
from tests.support.acting import PLATFORM, Actor, Clock, Roster
from tests.support.recorded_chat import RecordedChat
from tests.support.tables import WINNING_SEED
from tests.support.waiting import PATIENCE
from tests.support.workers import shared_workers
from tests.support.world import World


@pytest.fixture(autouse=True)
def small_supply(monkeypatch):
    """Or every test would spend a second of the workers' time on proving and shortening deals."""
    internals.keep_deals_ready(monkeypatch, 0)
    internals.shorten_ranked_deals_less(monkeypatch)


@pytest.fixture(autouse=True)
def same_seeds(monkeypatch):
    """A failure then repeats, and the workers prove each deal only once."""
    internals.deal_the_same_seeds(monkeypatch)


@pytest.fixture(autouse=True)
def patient_with_workers(monkeypatch):
    """On a busy machine a hint would otherwise come from the fallback, and Finish not at all."""
    internals.wait_for_workers(monkeypatch, PATIENCE)


@pytest.fixture
def no_errors_logged(request, caplog):
    """The router apologises for any exception, which must not let a test pass by accident."""
    yield
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors or request.node.get_closest_marker("logs_errors")


@pytest.fixture
async def store(redis_url):
    store = await open_store(redis_url, None)
    yield store
    await store.close()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def roster():
    return Roster()


@pytest.fixture
async def play(store, clock, roster, no_errors_logged):
    clock.play = Play(store, clock, shared_workers(), rosters={PLATFORM: roster})
    yield clock.play
    await clock.play.close()


@pytest.fixture
def ann(play):
    return Actor(play, "Ann")


@pytest.fixture
def bob(play):
    return Actor(play, "Bob")


@pytest.fixture
def cy(play):
    return Actor(play, "Cy")


@pytest.fixture
async def chat(store, no_errors_logged):
    chat = RecordedChat(store)
    yield chat
    await chat.close()


@pytest.fixture(params=["telegram", "discord"])
async def world(request, redis_url, no_errors_logged):
    async with World(redis_url, request.param) as world:
        yield world


@pytest.fixture
async def telegram(redis_url, no_errors_logged):
    async with World(redis_url, "telegram") as world:
        yield world


@pytest.fixture
async def discord(redis_url, no_errors_logged):
    async with World(redis_url, "discord") as world:
        yield world


@pytest.fixture
async def both(redis_url, no_errors_logged):
    async with World(redis_url, "telegram", "discord") as world:
        yield world


@pytest.fixture
def known_deal(monkeypatch):
    """Ranked deals get a seed whose win the tests know, so that players can win them."""
    internals.deal_only(monkeypatch, WINNING_SEED)


@pytest.fixture
def known_random_deal(monkeypatch):
    """The same for a casual deal that is not proven: `NewGame(proven=False)`, or /new random."""
    internals.deal_at_random_only(monkeypatch, WINNING_SEED)


@pytest.fixture
def any_move_is_rated(monkeypatch):
    """For tests that need rated players, and would otherwise have to play for a podium."""
    internals.ask_nothing_for_a_podium(monkeypatch)
