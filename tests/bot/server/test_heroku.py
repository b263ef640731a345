"""The Procfile and the build step, run as Heroku's Python buildpack would run them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.process import BotProcess, environment, procfile_command
from tests.support.tables import ROOT
from tests.support.telegram_server import TelegramServer
from tests.support.waiting import until


@pytest.mark.long
async def test_a_dyno_starts_compiled_at_another_path_with_one_worker(tmp_path, redis_url):
    build, app = tmp_path / "build", tmp_path / "app"
    for name in ("bin", "bot", "engine", "renderers"):
        unwanted = shutil.ignore_patterns("__pycache__", "node_modules")
        shutil.copytree(ROOT / name, build / name, ignore=unwanted)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    settings = environment(build, PATH=path, PYTHONPATH=str(build))
    subprocess.run(["bin/post_compile"], cwd=build, env=settings, check=True)
    shutil.copytree(build, app, copy_function=shutil.copyfile)  # With new times, too.
    shutil.rmtree(build)
    async with TelegramServer() as server:
        dyno = {"PATH": path, "PYTHONPATH": str(app), "DYNO": "worker.1", "SPIDER_WORKERS": ""}
        bot = BotProcess(app, redis_url, server, **dyno)
        bot.command = procfile_command("worker")
        async with bot:
            await until(lambda: "Telegram: ready" in bot.log)
            while not (await bot.ready())["solver"]:
                assert "Compiling" not in bot.log
            assert (
                b"NUMBA_CPU_NAME=generic" in Path(f"/proc/{bot.process.pid}/environ").read_bytes()
            )
            children = Path(f"/proc/{bot.process.pid}/task").glob("*/children")
            assert len([pid for file in children for pid in file.read_text().split()]) == 1
            assert await bot.end() == 0
    assert "Compiling" not in bot.log
