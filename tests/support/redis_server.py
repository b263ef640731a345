"""A real redis-server on loopback."""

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

    def command(self, *words):
        with redis.Redis.from_url(self.url, protocol=2) as client:
            return client.execute_command(*words)
