"""A real redis-server on loopback."""

import asyncio
import contextlib
import os
import shutil
import socket
import subprocess
import time

import pytest
import redis

HOW_TO_INSTALL = "redis-server is not installed: apt install redis-server, or brew install redis"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class RedisServer:
    def __init__(self, folder, *options):
        if not shutil.which("redis-server"):
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(HOW_TO_INSTALL)
        self.folder, self.options, self.port = folder, options, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        place = ["--bind", "127.0.0.1", "--port", str(self.port), "--dir", str(self.folder)]
        self.process = subprocess.Popen(
            ["redis-server", *place, "--save", "", *self.options], stdout=subprocess.DEVNULL
        )
        for _ in range(500):
            try:
                return self.command("PING")
            except redis.AuthenticationError:
                return True
            except redis.RedisError:
                time.sleep(0.02)
        self.kill()
        raise RuntimeError("redis-server did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def replication(self):
        with redis.Redis.from_url(self.url, protocol=2) as client:
            return client.info("replication")

    def command(self, *words):
        with redis.Redis.from_url(self.url, protocol=2) as client:
            return client.execute_command(*words)


@contextlib.contextmanager
def redis_cluster(folder):
    """Three primaries, each with a third of the slots."""
    with contextlib.ExitStack() as stack:
        nodes = []
        for number in range(3):
            bus = str(free_port())
            options = ["--cluster-enabled", "yes", "--cluster-port", bus]
            options += ["--cluster-config-file", f"node{number}.conf"]
            nodes.append(node := stack.enter_context(RedisServer(folder, *options)))
            slots = range(16384 * number // 3, 16384 * (number + 1) // 3)
            node.command("CLUSTER", "ADDSLOTSRANGE", slots[0], slots[-1])
            nodes[0].command("CLUSTER", "MEET", "127.0.0.1", node.port, bus)
        while not all(b"cluster_state:ok" in node.command("CLUSTER", "INFO") for node in nodes):
            time.sleep(0.1)
        yield nodes


class CuttingProxy:
    """Stands before Redis, and can cut the connection in the middle of a write."""

    def __init__(self, server):
        self.server, self.cuts = server, []
        """For each coming write: "request" to cut it halfway, "reply" to let it land unanswered."""

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()

    async def _relay(self, from_bot, to_bot):
        async def replies():
            with contextlib.suppress(OSError):
                while data := await from_redis.read(2**16):
                    to_bot.write(data)
            to_bot.close()

        with contextlib.ExitStack() as stack, contextlib.suppress(OSError):
            stack.callback(to_bot.close)
            from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self.server.port)
            stack.callback(to_redis.close)
            stack.callback((answering := asyncio.create_task(replies())).cancel)
            while data := await from_bot.read(2**16):
                cut = (
                    self.cuts.pop(0)
                    if self.cuts and b"EVAL" in data and b":r:game:" in data
                    else ""
                )
                if cut:
                    answering.cancel()
                to_redis.write(data[: len(data) // 2] if cut == "request" else data)
                await to_redis.drain()
                if cut:
                    return
