"""The real bot on all three platforms, through kills, pauses, failovers, 429s and clock jumps.

The seed fixes the order of the mishaps and each player's moves, though not how they interleave.
"""

import asyncio
import contextlib
import random
import signal
import time
from collections import Counter

from bot.storage import open_store
from tests.support.discord_server import DiscordServer
from tests.support.forked_bot import ForkedBot
from tests.support.internals import JOB_LEASE
from tests.support.redis_server import CuttingProxy, RedisServer, free_port
from tests.support.soak_players import Club, DiscordPlayer, PagePlayer, Typist
from tests.support.soak_tables import DiscordTable, TelegramTable
from tests.support.telegram_server import ApiError, TelegramServer
from tests.support.waiting import PATIENCE, until


class Soak:
    def __init__(self, folder, seed, *, is_paced=False):
        """With ``is_paced``, the bot keeps Telegram's limits, and members wait for its picture."""
        self.folder, self.chance, self.is_paced = folder, random.Random(seed), is_paced
        self.counts, self.is_ending = Counter(), False
        self.url = f"http://127.0.0.1:{free_port()}/"
        self._identified = 0

    @property
    def now(self):
        return self._bot.now

    @property
    def is_on_discord(self):
        is_new = self._bot.pid and len(self.discord.identified) > self._identified
        return is_new and not self.discord.sessions[0].socket.closed

    async def run(self, kills):
        async with contextlib.AsyncExitStack() as stack:
            await self._set_up(stack)
            players = [Typist(self, 1), Typist(self, 2), PagePlayer(self, 3), PagePlayer(self, 4)]
            players += [DiscordPlayer(self, 5), Club(self, 10), Club(self, 20)]
            tables = [TelegramTable(self, 31), DiscordTable(self, 41)]
            await self._start()
            await asyncio.gather(*(table.deal() for table in tables))
            await self._kill()
            players += tables
            async with asyncio.TaskGroup() as group:
                for player in players:
                    group.create_task(player.play())
                # A short life may answer nobody, and the kills must have something to lose.
                await self._start()
                await until(lambda: all(player.has_played for player in players))
                await self._kill()
                while self.counts["kills"] < kills:
                    await self._one_life()
                await self._start()
                self.is_ending = True
            await self._settle()
            for player in players:
                await player.check()
                self.counts[f"moves of {type(player).__name__}"] += player.moves
            # A process that has just started cannot know that a chat was asked to wait.
            self.telegram.faults[:] = [f for f in self.telegram.faults if "retry_after" not in f]
            assert " failed\nTraceback" not in self._bot.log_file.read_text()
        return +self.counts

    async def win_together(self):
        """Five members win a shared game on each platform, while the process is killed twice."""
        async with contextlib.AsyncExitStack() as stack:
            await self._set_up(stack)
            tables = [TelegramTable(self, 31, to_win=True), DiscordTable(self, 41, to_win=True)]
            await self._start()
            for table in tables:
                await table.deal()
                playing = asyncio.create_task(table.play())
                for moves in (30, 70):
                    while not playing.done() and table.moves < moves:
                        await asyncio.sleep(0.01)
                    await self._kill()
                    if moves == 70:  # Or a job that a killed process held would wait a minute.
                        self._bot.jump_clock(JOB_LEASE)
                    await self._start()
                await playing
                await until(table.has_ending)
                await table.check()
                self.counts[f"moves of {type(table).__name__}"] = table.moves
                self.counts["boards left"] += str(table.posts()).count("👥")
        return +self.counts

    async def _set_up(self, stack):
        for name in "ab":
            (self.folder / name).mkdir()
        options = ("--repl-diskless-sync-delay", "0")
        self._redises = [stack.enter_context(RedisServer(self.folder / n, *options)) for n in "ab"]
        self._redises[1].command("REPLICAOF", "127.0.0.1", self._redises[0].port)
        self._address = await stack.enter_async_context(CuttingProxy(self._redises[0]))
        self.store = await open_store(self._address.url, None)
        stack.push_async_callback(self.store.close)
        self.telegram = await stack.enter_async_context(TelegramServer())
        self.discord = await stack.enter_async_context(DiscordServer())
        settings = {
            "TELEGRAM_PACING": "on" if self.is_paced else "off",
            "SPIDER_PUBLIC_URL": self.url,
            "SPIDER_WEB_LISTEN": self.url[7:-1],
            "SPIDER_COMMANDS_PER_MINUTE": "100000",
        }
        bot = ForkedBot(self.folder, self._address.url, self.telegram, self.discord, **settings)
        self._bot = await stack.enter_async_context(bot)

    async def _one_life(self):
        answered = len(self.telegram.touched)
        await self._start()
        await until(lambda: len(self.telegram.touched) > answered)
        mishaps = [
            self._pause,
            self._fail_over,
            self._throttle,
            self._drop_gateway,
            self._jump_clock,
        ]
        if self.chance.random() < 0.5:
            await self.chance.choices(mishaps, weights=[1, 1, 2, 1, 4])[0]()
        await asyncio.sleep(self.chance.uniform(0, 0.25))
        await self._kill()

    async def _start(self):
        self._identified = len(self.discord.identified)
        await self._bot.start()

    async def _kill(self):
        await self._bot.kill()
        self.counts["kills"] += 1

    async def _pause(self):
        """One in ten outlasts the bot's deadline for an answer."""
        primary = self._redises[0].process
        primary.send_signal(signal.SIGSTOP)
        await asyncio.sleep(4.5 if self.chance.random() < 0.1 else 0.2)
        primary.send_signal(signal.SIGCONT)
        self.counts["pauses"] += 1

    async def _fail_over(self):
        """The old primary keeps its connections, and answers READONLY on them."""
        old, new = self._redises
        await until(lambda: new.replication().get("master_link_status") == "up")
        old.command("FAILOVER")
        await until(lambda: new.replication()["role"] == "master")
        self._address.server = new
        self._redises.reverse()
        self.counts["failovers"] += 1

    async def _throttle(self):
        for chat, seconds in ((1, 1), (-10, 0)):
            error = ApiError(429, "Too Many Requests", retry_after=seconds)
            self.telegram.errors[chat].append(error)
        self.counts["429s"] += 2

    async def _drop_gateway(self):
        if self.is_on_discord:
            await self.discord.sessions[0].socket.close(code=4000)
            self.counts["dropped sockets"] += 1

    async def _jump_clock(self):
        self._bot.jump_clock(self.chance.uniform(-30, 90))
        self.counts["clock jumps"] += 1

    async def _settle(self):
        """Every update is handled, and then, an hour on, no job is overdue or still held."""
        await until(lambda: not self.telegram.updates)
        deadline = time.monotonic() + PATIENCE
        for spaces in (["inbox:telegram:7000"], ["jobs:any", "jobs:telegram", "jobs:discord"]):
            while any([await self._waiting_in(space) for space in spaces * 2]):
                assert time.monotonic() < deadline, "a job is overdue"
                await asyncio.sleep(0.2)
            self._bot.jump_clock(3600)

    async def _waiting_in(self, space):
        name = "order" if space.startswith("inbox") else "due"
        return await self.store.count(
            space, name, below=float("inf") if name == "order" else self.now + 600
        )
