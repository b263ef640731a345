"""A real Caddy on loopback."""

import asyncio
import contextlib
import os
import shutil
import subprocess

import pytest

from tests.support.redis_server import free_port
from tests.support.tables import ROOT
from tests.support.waiting import until


def require(program):
    if not shutil.which(program):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{program} is not on PATH: apt install {program}")


@contextlib.asynccontextmanager
async def caddy(folder, addresses, bot_port, rules=""):
    """Run the compose file's script, and give the root certificate that it makes for HTTPS.

    Only its place is changed: it keeps to loopback and to this folder. ``rules`` go into its site.
    """
    require("caddy")
    folder = folder / f"caddy{free_port()}"
    folder.mkdir()
    options = ["admin off", "default_bind 127.0.0.1", "skip_install_trust", "local_certs"]
    options.append(f"http_port {free_port()}")
    script = (ROOT / "caddy.sh").read_text()
    for theirs, ours in (
        ("admin off", "\n".join(options)),
        ("reverse_proxy bot:8080", f"{rules}\nreverse_proxy 127.0.0.1:{bot_port}"),
    ):
        assert theirs in script
        script = script.replace(theirs, ours)
    log = folder / "log"
    with log.open("wb") as output:
        process = await asyncio.create_subprocess_exec(
            *("sh", "-c", script, "caddy.sh", *addresses),
            env={"PATH": os.environ["PATH"], "HOME": str(folder)},
            stdout=subprocess.DEVNULL,
            stderr=output,
        )
    is_https = addresses[0].lower().startswith("https")
    ready = "certificate obtained successfully" if is_https else "serving initial configuration"
    try:
        await until(lambda: ready in log.read_text() or process.returncode is not None)
        assert process.returncode is None, log.read_text()
        yield next(folder.rglob("root.crt"), None)
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
