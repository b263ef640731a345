"""Trying one tap, link or job on a store, noting its effect, and putting the store back.

The files in tests/bot/storage/releases hold the effects that this noted under each release.
"""

import json
from collections import defaultdict
from urllib.parse import urlencode

from bot.chat.requests import Request
from bot.chat.router import Router
from bot.play import Chat, User
from bot.storage.base import Rank, Write, all_members
from renderers.layout import UPRIGHT

PLATFORMS = ("telegram", "discord")
_BOOKKEEPING = {"format", "handled"}
"""Fields that change without any effect that a player could see."""


class RecordingMessenger:
    """Everyone is a member, and Ann is the admin. Only Telegram has links."""

    shape = UPRIGHT

    def __init__(self, platform, posts):
        self.platform, self.posts = platform, posts

    async def is_admin(self, chat, user):
        return user.name == "Ann"

    async def is_member(self, chat, user):
        return True

    async def can_reach(self, user):
        return True

    def link(self, payload):
        return f"https://t.me/SpiderTestBot?start={payload}" if self.platform == "telegram" else ""

    def share_link(self, payload, text):
        link = self.link(payload)
        return link and f"https://t.me/share/url?{urlencode({'url': link, 'text': text})}"

    async def post(self, chat, reply, edits=""):
        self.posts.append((chat, reply, edits))
        return edits or str(9000 + len(self.posts))


class Trials:
    def __init__(self, store, now, workers):
        self.store, self.start, self.now, self.workers = store, now, now, workers
        self.posts = []
        self._records, self._sets = {}, defaultdict(dict)
        self._written, self._ranked = set(), set()

    async def __aenter__(self):
        for key in [key async for key in self.store.scan()]:
            if key.is_set:
                members = await all_members(self.store, key.space, key.name)
                self._sets[key.space, key.name] = dict(members)
            else:
                self._records[key.space, key.name] = await self._read(key.space, key.name)
        self._commit, self.store.commit = self.store.commit, self._commit_and_note
        self.router = self._new_router()
        return self

    async def __aexit__(self, *_):
        await self.router.play.close()

    def _new_router(self):
        router = Router(self.store, lambda: self.now, self.workers)
        for platform in PLATFORMS:
            router.services.messengers[platform] = RecordingMessenger(platform, self.posts)
            router.services.jobs.queues.add(platform)
        return router

    async def run_due_jobs(self):
        await self.router.play.run_due_jobs()

    def pending_jobs(self):
        """When each was due at the start, by its space and name."""
        return {
            (space, job): due
            for (space, _name), jobs in self._sets.items()
            if space.startswith("jobs:")
            for job, due in jobs.items()
        }

    async def try_job(self, name):
        """The effect of this job alone, and of the jobs that it makes due at once."""
        for (space, job), due in self.pending_jobs().items():
            if job == name:
                self.now = max(self.now, due)
            else:
                await self.store.commit(space, {}, [Write(job, None)], [Rank("due", job, None)])
        await self.run_due_jobs()
        return await self._effect([])

    async def try_tap(self, tap):
        """``tap`` has a user, a chat, and either a button's ``data`` or a link's ``payload``."""
        user, chat = User(*tap["user"]), Chat(*tap["chat"])
        if "payload" in tap:
            request = Request.typed("trial", user, chat, f"/start {tap['payload']}")
        else:
            request = Request.tapped("trial", user, chat, tap["data"])
        self.replies = [await self.router.handle(request)]
        while self.replies[-1].later:
            self.replies.append(await self.replies[-1].later())
        return await self._effect(self.replies)

    async def _effect(self, replies):
        effect = {"created": [], "deleted": [], "saved": {}}
        for space, name in sorted(self._written):
            before, after = self._records.get((space, name)), await self._read(space, name)
            if space.startswith("jobs:") or before == after:
                continue
            if before is None:
                effect["created"].append(name.partition(":")[0])
            elif after is None:
                effect["deleted"].append(f"{space} {name}")
            else:
                old = _fields(json.loads(before))
                for field, value in _fields(json.loads(after)).items():
                    if old.get(field) != value and field not in _BOOKKEEPING:
                        effect["saved"][f"{space} {name} {field}"] = value
        for reply in replies:
            effect["reply"] = effect.get("reply", {}) | _describe(reply)
        effect["posts"] = {
            f"{chat.key} {'edit' if edits else 'new'}": _describe(reply)
            for chat, reply, edits in self.posts
        }
        await self._put_back()
        return effect

    async def _put_back(self):
        for space in {key[0] for key in self._written | self._ranked}:
            writes = [
                Write(name, self._records.get((space, name)))
                for written_space, name in self._written
                if written_space == space
            ]
            ranks = [
                Rank(name, member, self._sets[space, name].get(member))
                for ranked_space, name, member in self._ranked
                if ranked_space == space
            ]
            await self._commit(space, {}, writes, ranks)
        self._written.clear()
        self._ranked.clear()
        self.posts.clear()
        self.now = self.start

    async def _commit_and_note(self, space, expected, writes=(), ranks=()):
        self._written |= {(space, write.name) for write in writes}
        self._ranked |= {(space, rank.name, rank.member) for rank in ranks}
        return await self._commit(space, expected, writes, ranks)

    async def _read(self, space, name):
        (stored,) = await self.store.read(space, [name])
        return stored and stored.data


def _fields(record, prefix=""):
    """A record's fields, with the nested ones named like ``table.history``."""
    fields = {}
    for name, value in record.items():
        if isinstance(value, dict):
            fields |= _fields(value, f"{prefix}{name}.")
        else:
            fields[prefix + name] = value
    return fields


def _describe(reply):
    view = reply.board and reply.board.view
    described = {
        "text": reply.text,
        "notice": reply.notice,
        "board": view and f"{view.variant.key} {view.suits}, move {view.moves}",
        "cards": view and " ".join(bytes(pile).hex() for pile in view.face_up),
        "picture": bool(reply.picture),
        "file": bool(reply.file),
        "commands": sorted({button.command for row in reply.buttons for button in row}),
    }
    return {name: value for name, value in described.items() if value}
