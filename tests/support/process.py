"""The real command, in a process of its own."""

import asyncio
import contextlib
import io
import json
import logging
import os
import signal
import subprocess
import sys
import time
from unittest import mock

import aiohttp

from bot.cli import main
from tests.support.redis_server import free_port
from tests.support.tables import ROOT
from tests.support.telegram_server import TOKEN
from tests.support.waiting import PATIENCE

COMMAND = [sys.executable, "-m", "bot"]


def environment(folder, **settings):
    """Nothing of the developer's own settings, which could point at real services."""
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    return (
        kept
        | {"SPIDER_HEALTH_LISTEN": "off", "SPIDER_WORKER_NICENESS": "0", "SPIDER_WORKERS": "1"}
        | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "SPIDER_DATA_DIR": str(folder)}
        | {"REDIS_ALLOW_DATA_LOSS": "yes"}  # The tests' Redis spares itself the disk.
        | settings
    )


def spider_bot(folder, *arguments, text="", **settings):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=text,
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=environment(folder, **settings),
        timeout=120,
    )


def spider_bot_in_process(folder, *arguments, text="", **settings):
    """Like `spider_bot`, without the second that Python takes to start. Not for async tests."""
    stdin, stdout, stderr = (
        io.TextIOWrapper(io.BytesIO(data), "utf-8") for data in (text.encode(), b"", b"")
    )
    with (
        contextlib.chdir(folder),
        mock.patch.dict(os.environ, environment(folder, **settings), clear=True),
        mock.patch.multiple(sys, stdin=stdin, stdout=stdout, stderr=stderr),
        mock.patch.object(logging.root, "handlers", []),
        mock.patch("logging.captureWarnings"),
    ):
        status = main(list(map(str, arguments)))
    logging.getLogger("bot").setLevel(logging.NOTSET)
    for stream in (stdout, stderr):
        stream.seek(0)
    return subprocess.CompletedProcess(arguments, status, stdout.read(), stderr.read())


def procfile_command(kind):
    """For `BotProcess.command`. The ``run`` that it adds becomes the shell's own name."""
    lines = dict(line.split(": ", 1) for line in (ROOT / "Procfile").read_text().splitlines())
    return ["bash", "-c", lines[kind]]


def service_settings(redis_url, telegram, discord):
    """The settings that name the services. Discord's address is no setting."""
    settings = {"REDIS_URL": redis_url}
    if telegram:
        settings |= {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_API_URL": telegram.url}
        settings["TELEGRAM_PACING"] = "off"
    if discord:
        settings["DISCORD_TOKEN"] = discord.token
    return settings


class BotProcess:
    """``spider-bot run``, against stand-ins for the services that it is given."""

    def __init__(self, folder, redis_url, telegram=None, discord=None, **settings):
        self.folder, self.port, self.command = folder, free_port(), COMMAND
        self.log_file = folder / f"bot{self.port}.log"
        self.settings = service_settings(redis_url, telegram, discord)
        self.settings |= {"SPIDER_HEALTH_LISTEN": str(self.port)} | settings
        if discord:
            self.command = [sys.executable, "-m", "tests.support.discord_server", discord.url]

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.end(signal.SIGKILL)

    async def start(self):
        with self.log_file.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command,
                "run",
                cwd=self.folder,
                env=environment(self.folder, **self.settings),
                stderr=log,
            )

    async def end(self, how=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(how)
        return await self.process.wait()

    @property
    def log(self):
        return self.log_file.read_text()

    async def get(self, path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{self.port}{path}") as answer:
            return answer.status, await answer.text()

    async def ready(self, status=200):
        deadline = time.monotonic() + PATIENCE
        while True:
            with contextlib.suppress(aiohttp.ClientError):
                if (answer := await self.get("/readyz"))[0] == status:
                    return json.loads(answer[1])
            assert time.monotonic() < deadline, self.log
            await asyncio.sleep(0.05)


@contextlib.asynccontextmanager
async def web_process(folder, *arguments, **settings):
    """``spider-bot web``. Gives the process, with the link that it printed."""
    process = await asyncio.create_subprocess_exec(
        *COMMAND,
        "web",
        *arguments,
        cwd=folder,
        env=environment(folder, **settings),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    try:
        process.link = (await process.stdout.readline()).decode().strip()
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()
