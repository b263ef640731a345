"""The players of the soak. Each plays on through whatever happens, and checks its own game."""

import asyncio
import contextlib
import random

import aiohttp

from bot.contests.contest import State, load_contest
from bot.contests.standings import standings_of
from bot.players.keys import ENTERED, STATS, player_space
from bot.players.statistics import Stats
from bot.storage.base import StoreError, all_members
from bot.storage.records import load
from engine.notation import format_action
from tests.support.mini_app import launch_data
from tests.support.person import saved_game
from tests.support.sockets import SocketEndedError, connect, request_for
from tests.support.tables import WINNING_SEED, won_game
from tests.support.waiting import until


class Player:
    moves = 0

    @property
    def has_played(self):
        return self.moves > 0


class Wanderer(Player):
    """Goes up and down a winning line, and keeps the game that its moves should make."""

    def __init__(self, soak, number):
        self.soak, self.number, self.chance = soak, number, random.Random(number)
        self.user = {"id": number, "is_bot": False, "first_name": "P"}
        self.game = won_game().restart()

    def next_action(self):
        """None is an undo."""
        depth = len(self.game.actions())
        goes_back = depth > 60 or (depth and self.chance.random() < 0.45)
        return None if goes_back else won_game().actions()[depth]

    def note(self, action):
        self.game = self.game.play(action) if action else self.game.undo()
        self.moves += 1

    async def check(self):
        saved = await saved_game(self.soak.store, f"telegram:{self.number}")
        assert saved.game.history == self.game.history, type(self).__name__


class Typist(Wanderer):
    """Telegram delivers every message in the end, so each must be played."""

    async def play(self):
        telegram = self.soak.telegram
        telegram.say(self.user, f"/new {WINNING_SEED}")
        while not self.soak.is_ending:
            await until(lambda: len(telegram.updates) < 6)
            action = self.next_action()
            telegram.say(self.user, format_action(self.game.view(), action) if action else "u")
            self.note(action)
            await asyncio.sleep(self.chance.uniform(0.05, 0.4))


class PagePlayer(Wanderer):
    """Sends a move again until it is answered, and may drop its socket just after sending."""

    async def play(self):
        self.frame = self.action = self.session = None
        self.has_begun = False
        while self.frame or not self.soak.is_ending:
            with contextlib.suppress(aiohttp.ClientError, OSError, SocketEndedError):
                async with connect(self.soak.url) as client:
                    await self._visit(client)
            await asyncio.sleep(0.05)

    async def _visit(self, client):
        proof = self.session or launch_data(self.user, self.soak.now)
        welcome = await client.hello("session" if self.session else "telegram", proof)
        if welcome["type"] != "welcome":
            assert welcome["why"] == "not_now", welcome
            return
        self.session = welcome["session"]
        if not self.has_begun:
            await client.ask("new", seed=WINNING_SEED, drop=True)
            self.has_begun = True
        while self.frame or not self.soak.is_ending:
            if not self.frame:
                assert client.table["revision"] == self.game.moves
                self.action = self.next_action()
                fields = request_for(self.action) if self.action else {"type": "undo"}
                self.frame = client.frame("") | fields
            await client.socket.send_json(self.frame)
            if self.chance.random() < 0.03:
                self.soak.counts["dropped sockets"] += 1
                return
            answer = await client.next("answer")
            assert answer.get("refusal", {}).get("reason") in (None, "repeated"), answer
            self.note(self.action)
            self.frame = None
            await asyncio.sleep(self.chance.uniform(0.02, 0.2))


class DiscordPlayer(Player):
    """Discord never sends a command again: one that is not answered may or may not be played."""

    def __init__(self, soak, number):
        self.soak, self.number = soak, number

    async def _revision(self):
        while True:
            with contextlib.suppress(StoreError):
                saved = await saved_game(self.soak.store, f"discord:{self.number}")
                return saved.revision if saved else None
            await asyncio.sleep(0.05)

    async def play(self):
        soak = self.soak
        while True:
            await until(lambda: soak.is_ending or soak.is_on_discord)
            if soak.is_ending:  # The last process may not have connected, and no kill will follow.
                return
            kills, before = soak.counts["kills"], await self._revision()
            command = ("new", {}) if before is None else ("move", {"move": "d, u"})
            with contextlib.suppress(ConnectionError):
                sent = await soak.discord.slash(self.number, command[0], **command[1])

                def is_played(sent=sent):
                    return any("Spider" in text for text in sent.texts)

                await until(lambda kills=kills: is_played() or soak.counts["kills"] > kills)
                was_answered, after = is_played(), await self._revision()
                if before is not None:
                    assert after - before in ((2,) if was_answered else (0, 2))
                    self.moves += 2 * was_answered
            await asyncio.sleep(0.1)

    async def check(self):
        assert await self._revision() >= self.moves > 0


class Club(Player):
    """A Telegram group in which two members play one short tournament after another."""

    def __init__(self, soak, number):
        self.soak = soak
        self.chat = {"id": -number, "type": "supergroup", "title": "Club"}
        self.users = [{"id": number + n, "is_bot": False, "first_name": f"P{n}"} for n in (0, 1)]

    @property
    def has_played(self):
        return bool(self.soak.telegram.history(self.chat["id"]))

    async def play(self):
        telegram, started = self.soak.telegram, 0
        for user in self.users:
            telegram.say(user, "/start")
        while not self.soak.is_ending:
            started += 1
            telegram.say(self.users[0], f"/tournament start 60s seed:{started}", self.chat)
            for user in self.users:
                telegram.say(user, "/join", self.chat)
                telegram.say(user, "/move d")
            await asyncio.sleep(3)

    async def contests(self):
        space = player_space(f"telegram:{self.users[0]['id']}")
        entered = await all_members(self.soak.store, space, ENTERED)
        return [await load_contest(self.soak.store, name.split()[0]) for name, _at in entered]

    async def check(self):
        """A contest that closed twice, or never, would leave a player's count of games wrong."""
        store, contests = self.soak.store, await self.contests()
        assert {(contest.state, contest.settled) for contest in contests} == {(State.CLOSED, True)}
        rows = [
            row for contest in contests for row in await standings_of(store, contest).rows(0, 9)
        ]
        for user in self.users:
            key = f"telegram:{user['id']}"
            results = [row.entry.result for row in rows if row.key == key and row.entry.is_placed]
            stats = await load(store, player_space(key), STATS, Stats)
            assert stats.tallies["spider 1"].played == len(results)
            assert all(result.over for result in results)
            assert len(stats.recent) == min(len(results), 12)
        posts = [m.text for m in self.soak.telegram.history(self.chat["id"]) if m.text[:1] == "🏁"]
        # One in which nobody moved closes with no post.
        leaders = [
            row for contest in contests for row in await standings_of(store, contest).rows(0, 1)
        ]
        assert len(set(posts)) == sum(row.entry.is_placed for row in leaders)
        self.soak.counts["contests"] += len(contests)
        self.soak.counts["closing posts sent twice"] += len(posts) - len(contests)
