"""The real bot, started quickly and killed again and again, on a clock that can jump."""

import asyncio
import contextlib
import os
import signal
import struct
import subprocess
import sys
import time

from tests.support.process import environment, service_settings


class ForkedBot:
    def __init__(self, folder, redis_url, telegram=None, discord=None, **settings):
        self.folder, self.log_file = folder, folder / "bot.log"
        self._arguments = [folder / "clock", *([discord.url] if discord else [])]
        self._settings = service_settings(redis_url, telegram, discord)
        self._settings |= {"SPIDER_WORKER_NICENESS": "19"} | settings
        self._jump, self.pid = 0.0, 0

    async def __aenter__(self):
        self._clock = self._arguments[0].open("wb", buffering=0)
        self.jump_clock(0)
        with self.log_file.open("wb") as log:
            self._parent = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.support.forking", *self._arguments),
                cwd=self.folder,
                env=environment(self.folder, **self._settings),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        return self

    async def __aexit__(self, *_):
        if self.pid:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        self._parent.stdin.close()
        await self._parent.wait()
        self._clock.close()

    async def start(self):
        self._parent.stdin.write(b"\n")
        self.pid = int(await self._parent.stdout.readline())

    async def kill(self):
        pid, self.pid = self.pid, 0
        os.killpg(pid, signal.SIGKILL)
        assert int(await self._parent.stdout.readline()) == -signal.SIGKILL

    @property
    def now(self):
        return time.time() + self._jump

    def jump_clock(self, seconds):
        self._jump += seconds
        os.pwrite(self._clock.fileno(), struct.pack("d", self._jump), 0)
