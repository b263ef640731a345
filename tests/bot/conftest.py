import logging

import pytest

from bot.workers import pool
from bot.workers.pool import Urgency
from tests.support.tables import WINNING_SEED
from tests.support.waiting import PATIENCE
from tests.support.world import World


@pytest.fixture(autouse=True)
def small_supply(monkeypatch):
    """Or every test would spend a second of the workers' time on proving and shortening deals."""
    monkeypatch.setattr("bot.deals.supply.FULL", 0)
    monkeypatch.setattr("bot.deals.supply._RANKED_BEAM", 4)


@pytest.fixture(autouse=True)
def patient_with_workers(monkeypatch):
    """On a busy machine a hint would otherwise come from the fallback, and Finish not at all."""
    for urgency in Urgency:
        monkeypatch.setitem(pool._PATIENCE, urgency, PATIENCE)


@pytest.fixture
def no_errors_logged(request, caplog):
    """The router apologises for any exception, which must not let a test pass by accident."""
    yield
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors or request.node.get_closest_marker("logs_errors")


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
    monkeypatch.setattr("bot.deals.supply.secret_seed", lambda: WINNING_SEED)
