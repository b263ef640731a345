"""Wins a game on the table of an installed bot: python -m … COMMAND FOLDER. `.ci/run` does so."""

import asyncio
import subprocess
import sys

from tests.support.browser import Window, chromium
from tests.support.tables import short_win


async def main(command, folder):
    place = {"cwd": folder, "env": {"SPIDER_DATA_DIR": folder}, "text": True}
    subprocess.run(
        [command, "chat", "--user", "ci"],
        input=f"/new wisp 1 {short_win().seed}",
        stdout=subprocess.DEVNULL,
        check=True,
        **place,
    )
    with subprocess.Popen(
        [command, "web", "--user", "ci"], stdout=subprocess.PIPE, **place
    ) as table:
        try:
            async with chromium() as browser:
                window = await (await Window.new(browser)).open(table.stdout.readline().strip())
                await window.win(short_win().actions())
                assert not window.errors
        finally:
            table.terminate()
    print("A game was won on the installed table.")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
