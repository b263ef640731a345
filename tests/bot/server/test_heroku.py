"""The Procfile and the build step, run as Heroku's Python buildpack would run them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.process import BotProcess, environment, procfile_command, spider_bot
from tests.support.tables import ROOT
from tests.support.telegram_server import TelegramServer
from tests.support.waiting import until


@pytest.mark.long
async def test_a_dyno_starts_compiled_at_another_path_with_one_worker_and_plays_alike(
    tmp_path, redis_url
):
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
            for line in ("/new 4 seed:dyno", "/hint"):
                server.say({"id": 1, "is_bot": False, "first_name": "Ann"}, line)
            await until(lambda: any("Hint" in message.text for message in server.history(1)))
            assert await bot.end() == 0
    assert "Compiling" not in bot.log
    assert "ERROR" not in bot.log

    # The Docker image is compiled in the same way. That code must play as this processor's does.
    table = spider_bot(tmp_path, "deal", "--suits", "4", "--seed", "dyno").stdout
    for command in ("autoplay", "solve"):
        here = spider_bot(tmp_path, command, "-", text=table)
        there = spider_bot(app, command, "-", text=table, NUMBA_CPU_NAME="generic", **dyno)
        assert there.returncode == 0
        assert json.loads(there.stdout)["moves"] == json.loads(here.stdout)["moves"]
