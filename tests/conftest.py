import gc
import subprocess
import sys

import pytest
from hypothesis import settings

from tests.support.redis_server import RedisServer, redis_cluster

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")


def pytest_configure(config):
    """Compile the kernel once, rather than in every process that the tests start."""
    if not hasattr(config, "workerinput"):
        subprocess.run(
            [sys.executable, "-c", "import engine.search.precompile"],
            cwd=config.rootpath,
            check=True,
        )


def pytest_collection_finish():
    """The libraries and the collected tests stay, so the garbage collector need not walk them."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_itemcollected(item):
    """A cluster takes seconds to form, so whatever uses one is a long test."""
    if "cluster" in item.name or "cluster" in item.fixturenames:
        item.add_marker(pytest.mark.long)


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis_url(redis_server):
    redis_server.command("FLUSHALL")
    return redis_server.url


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    with redis_cluster(tmp_path_factory.mktemp("cluster")) as nodes:
        yield nodes


@pytest.fixture
def cluster_url(cluster):
    for node in cluster:
        node.command("FLUSHALL")
    return cluster[0].url
