"""Loads the bot's code once, and forks a bot for each line of input. `ForkedBot` runs it.

Its arguments are a file that holds how far the clock has jumped and, optionally, Discord's address.
The bot is imported only once the clock has been replaced, since it keeps hold of ``time.time``.
"""

import mmap
import os
import struct
import sys
import time
from pathlib import Path


def follow_clock(path):
    with Path(path).open("r+b") as file:
        jump = mmap.mmap(file.fileno(), 8)
    true_time = time.time
    time.time = lambda: true_time() + struct.unpack("d", jump)[0]


def fork_for_each_line(discord_url=""):
    import discord
    import yarl

    import bot.cli.run
    from bot.support.outbound import trusted_roots
    from bot.wording.languages import LANGUAGES, _, speaking

    if discord_url:
        discord.http.Route.BASE = discord_url
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws" + discord_url[4:])
    trusted_roots()
    for language in LANGUAGES:
        with speaking(language):
            _("Play")
    for _line in sys.stdin:
        if not (child := os.fork()):
            os.setsid()  # So that its workers are killed with it.
            print(os.getpid(), flush=True)
            os._exit(bot.cli.main(["run"]))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    follow_clock(sys.argv[1])
    fork_for_each_line(*sys.argv[2:])
