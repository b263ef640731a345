"""Five members at a group's shared table, one of them on the page. Two reach for every move."""

import asyncio
import contextlib
import random
from collections import defaultdict

import aiohttp
import discord

from bot.play import Chat
from bot.storage.base import StoreError
from tests.support.discord_server import in_server
from tests.support.mini_app import launch_data
from tests.support.shared_tables import shared_game, swap_cards, tap_data
from tests.support.sockets import SocketEndedError, connect, key_of, request_for
from tests.support.tables import won_game
from tests.support.waiting import until


class SharedTable:
    """Goes up and down the winning line until the soak ends or, with ``to_win``, only up."""

    def __init__(self, soak, first_member, *, to_win=False):
        self.soak, self.to_win, self.chance = soak, to_win, random.Random(first_member)
        self.members = list(range(first_member, first_member + 5))
        self.on_page = self.members[-1]
        self.game, self.moves, self.movers = won_game().restart(), 0, []
        self.left_open = []
        """The step that was sent, and not yet saved, when the soak ended."""
        self.made_by = {}
        """For each revision, whose step was saved."""
        self.acknowledged, self.told_first = defaultdict(set), defaultdict(set)
        """For each revision, who was told that they had played, and who was named as first."""

    @property
    def has_played(self):
        return any(self.acknowledged.values())

    def has_ending(self):
        """Whether the post that follows a win's last board has come."""
        text, _buttons = self.posts()[-1]
        return "Won together" in text and "This group has won" in text

    async def saved(self):
        while True:
            with contextlib.suppress(StoreError):
                return await shared_game(self.soak.store, self.chat)
            await asyncio.sleep(0.05)

    async def deal(self):
        await self.begin()
        await swap_cards(self.soak.store, self.chat)

    async def play(self):
        while not (self.game.won or self.soak.is_ending):
            await self._take_a_step(await self.saved())

    async def _take_a_step(self, saved):
        depth = len(self.movers)
        goes_back = not self.to_win and depth and (depth > 60 or self.chance.random() < 0.4)
        action = None if goes_back else won_game().actions()[depth]
        pair = self.movers[-1:] * 2 if goes_back else self.chance.sample(self.members, 2)
        if self.soak.is_paced and saved.revision:
            await until(lambda: f"{saved.id}.{saved.revision}|" in self.board())
        now = saved
        while now.revision == saved.revision:
            if self.soak.is_ending:
                self.left_open = [action]
                return
            await asyncio.gather(*(self._try(member, saved, action) for member in pair))
            now = await self.saved()
        self._note(action, now)

    def _note(self, action, saved):
        mover = self.made_by[self.moves] = int(saved.sharing.recent[-1].player.split(":")[1])
        self.movers = [*self.movers, mover] if action else self.movers[:-1]
        self.game = self.game.play(action) if action else self.game.undo()
        self.moves += 1

    async def _try(self, member, saved, action):
        if member == self.on_page:
            text = await self._play_on_page(saved, action)
        else:
            text = await self.tap(member, tap_data(saved, action))
        if text is None:
            await asyncio.sleep(0.05)
        elif " was first" in text:
            self.told_first[saved.revision].add(int(text.split(" was first")[0].split("P")[-1]))
        elif not text or text.startswith("Played:"):
            self.acknowledged[saved.revision].add(member)

    async def _play_on_page(self, saved, action):
        """What the page is told: nothing for a move that is played, and None with no answer."""
        with contextlib.suppress(aiohttp.ClientError, OSError, SocketEndedError):
            async with connect(self.soak.url) as page:
                welcome = await page.hello(*self.proof(), start=f"together_{self.chat.id}")
                if "company" in welcome.get("table", {}):
                    fields = request_for(action) if action else {"type": "undo"}
                    answer = await page.send(page.frame("", revision=saved.revision) | fields)
                    return answer.get("refusal", {}).get("text", "")
        return None

    async def check(self):
        saved = await self.saved()
        if self.left_open and saved.revision > self.moves:
            self._note(*self.left_open, saved)
        assert saved.game.history == self.game.history, (saved.game.history, self.game.history)
        assert saved.revision == self.moves > 0
        assert self.has_played
        for revision in range(self.moves + 1):
            mover = self.made_by.get(revision)
            assert self.acknowledged[revision] | self.told_first[revision] <= {mover}, revision
        self.soak.counts["collisions"] += sum(map(bool, self.told_first.values()))


class TelegramTable(SharedTable):
    chat = Chat("telegram", "-30", is_group=True)

    def _user(self, member):
        return {"id": member, "is_bot": False, "first_name": f"P{member}"}

    def proof(self):
        return "telegram", launch_data(self._user(self.on_page), self.soak.now)

    def posts(self):
        return [(m.text, str(m.buttons)) for m in self.soak.telegram.history(int(self.chat.id))]

    def board(self):
        return "".join(buttons for text, buttons in self.posts() if text.startswith("👥"))

    async def begin(self):
        telegram, group = self.soak.telegram, {"id": -30, "type": "supergroup", "title": "Five"}
        telegram.members[-30] = dict.fromkeys(self.members, "member")
        telegram.say(self._user(self.members[0]), "/together", group)
        while not (await self.saved() and self.board()):
            await asyncio.sleep(0.1)

    async def tap(self, member, data):
        """Telegram delivers every tap in the end, but a kill can lose the answer."""
        telegram = self.soak.telegram
        query = telegram.tap(self._user(member), telegram.history(-30)[-1], data)
        update = telegram.updates[-1]
        await until(lambda: query in telegram.answers or update not in telegram.updates)
        for _look in range(20):  # The answer may follow the update's confirmation.
            await asyncio.sleep(0 if query in telegram.answers else 0.01)
        return telegram.answers.get(query) or None


class DiscordTable(SharedTable):
    chat = Chat("discord", "50", is_group=True)

    def proof(self):
        return "link", self._key

    def posts(self):
        bodies = self.soak.discord.posted["60"].values()
        return [(body["content"], str(body.get("components"))) for body in bodies]

    def board(self):
        return "".join(buttons for text, buttons in self.posts() if text.startswith("👥"))

    async def _send(self, member, name, is_answered, **options):
        """Discord never sends anything again. Returns None if the process died first."""
        soak = self.soak
        await until(lambda: soak.is_ending or soak.is_on_discord)
        kills, where = soak.counts["kills"], in_server(member, discord.Permissions.text())
        with contextlib.suppress(ConnectionError):
            if soak.is_on_discord:
                sent = await soak.discord.slash(member, name, where=where, **options)
                await until(lambda: is_answered(sent) or soak.counts["kills"] > kills)
                return sent if is_answered(sent) else None
        return None

    async def begin(self):
        self.soak.discord.channels["60"] = []
        while not await self.saved():
            await self._send(self.members[0], "together", lambda sent: sent.texts)
        while not (sent := await self._send(self.on_page, "play", lambda sent: sent.links)):
            pass
        self._key = key_of(sent.links[0])

    async def tap(self, member, data):
        """A tap that is played is answered by the board alone, so the other member types theirs."""
        words = data.split("|")[2]
        if member % 2:
            sent = await self._send(member, "together", lambda sent: sent.texts, move=words)
        else:
            sent = await self._send(member, "", lambda sent: sent.acknowledged, tap=data)
        return sent.texts[0] if sent and sent.texts else None
