"""The real command, in a process of its own."""

import os
import subprocess
import sys

from tests.support.tables import ROOT

COMMAND = [sys.executable, "-m", "bot"]


def environment(folder, **settings):
    """Nothing of the developer's own settings, which could point at real services."""
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    return (
        kept
        | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "SPIDER_DATA_DIR": str(folder)}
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
