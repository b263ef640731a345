"""A crowd opens one daily in the same second: python -m benchmarks.rush --crowd

It is timed on the real process, from the first /daily until every member has their board. The
baseline is the smaller crowd: a member of the larger should cost no more. Telegram's pace is off,
since at 30 messages a second the larger crowd would only measure that.
"""

import asyncio
import re
import time
from pathlib import Path

import discord
from aiohttp import web

from benchmarks.load import AS_HOSTED, cpu_seconds
from tests.support.discord_server import BOT as DISCORD_BOT
from tests.support.discord_server import DiscordServer, in_server, reply
from tests.support.process import BotProcess
from tests.support.telegram_server import BOT, TelegramServer

CROWDS = (200, 2000)
_PATIENCE = 300


class Tally:
    """Who has been sent a board, and any words that should not have been sent."""

    def __init__(self):
        self.with_board, self.refusals = set(), []

    def note(self, member, body):
        if b"PNG" in body:
            self.with_board.add(member)
        elif re.search(rb"(?i)storage|too.many|went.wrong|ran.out|try.again", body):
            self.refusals.append(body)


class LightTelegram(TelegramServer):
    def __init__(self):
        super().__init__()
        self.tally, self.late = Tally(), []

    async def _serve(self, request):
        method = request.match_info["method"]
        if not method.startswith(("send", "edit")):
            return await super()._serve(request)
        body = await request.read()
        chat = int(re.search(rb'chat_id(?:=|"\s+)(-?\d+)', body)[1])
        self.tally.note(chat, body)
        message = {"message_id": 1, "date": 1, "from": BOT, "chat": {"id": chat, "type": "private"}}
        result = True if method == "sendChatAction" else message
        return web.json_response({"ok": True, "result": result})

    async def ask(self, member, group):
        user = {"id": member, "is_bot": False, "first_name": "P"}
        self.say(user, "/daily", {"id": -group, "type": "supergroup", "title": "Crowd"})


class LightDiscord(DiscordServer):
    """It still notes each interaction that is not acknowledged within three seconds."""

    def __init__(self):
        super().__init__()
        self.tally = Tally()
        self.channels["60"] = []

    async def _answer(self, request, interaction, is_first):
        body = await request.read()
        if is_first and interaction.acknowledged:
            return reply({"message": "Already acknowledged", "code": 40060}, 400)
        if is_first and time.monotonic() > interaction.sent + 3:
            self.late.append(interaction)
            return reply({"message": "Unknown interaction", "code": 10062}, 404)
        interaction.acknowledged = True
        self.tally.note(interaction.id, body)
        message = {"id": "1", "channel_id": "60", "author": DISCORD_BOT, "type": 0, "content": ""}
        response = {"id": str(interaction.id), "type": 2, "response_message_id": "1"}
        return reply({"interaction": response} if is_first else message)

    async def ask(self, member, group):
        where = in_server(member, discord.Permissions.all()) | {"guild_id": str(group)}
        await self.slash(member, "daily", where=where)


async def open_together(bot, server, group, size):
    """Returns the seconds that it took, the bot's CPU seconds, and how many got no board."""
    server.tally = tally = Tally()
    began, cpu = time.monotonic(), cpu_seconds(bot.process.pid)
    for number in range(size):
        await server.ask(group * 10_000 + number, group)
        await asyncio.sleep(began + number / size - time.monotonic())
    while len(tally.with_board) + len(tally.refusals) + len({i.id for i in server.late}) < size:
        assert time.monotonic() < began + _PATIENCE, bot.log[-2000:]
        await asyncio.sleep(0.05)
    server.late.clear()
    return (
        time.monotonic() - began,
        cpu_seconds(bot.process.pid) - cpu,
        size - len(tally.with_board),
    )


async def main(folder: Path, redis):
    print("| Platform | Members | Seconds | CPU s | CPU ms each | With no board |")
    print("|---|---|---|---|---|---|")
    servers = {"telegram": LightTelegram(), "discord": LightDiscord()}
    for first, (name, server) in enumerate(servers.items()):
        async with server, BotProcess(folder, redis.url, **{name: server}, **AS_HOSTED) as bot:
            await bot.ready()
            await open_together(bot, server, 10 * first + 1, 1)  # The workers are now running.
            for group, size in enumerate(CROWDS, 10 * first + 2):
                seconds, cpu, missed = await open_together(bot, server, group, size)
                cost = f"{cpu:.1f} | {1000 * cpu / size:.1f}"
                print(f"| {name.title()} | {size:,} | {seconds:.1f} | {cost} | {missed} |")
            assert "ERROR" not in bot.log, bot.log[-2000:]
