"""The chat router on a platform that only records, for tests of words and buttons.

It has the methods of a `World`, but starts no chat library and draws no picture.
"""

import itertools
from dataclasses import dataclass, replace

from bot.chat.messenger import UnreachableError
from bot.chat.replies import Placement, Reply
from bot.chat.requests import Request, Upload
from bot.chat.router import Router
from bot.play import Chat, User
from renderers.layout import UPRIGHT
from tests.support.acting import PLATFORM, START, Roster
from tests.support.person import Answer, Person, full_label
from tests.support.workers import shared_workers


@dataclass(frozen=True)
class Recorded:
    """A message as it was at one moment."""

    id: int
    chat: Chat
    reply: Reply
    rings: bool
    edits: int = 0

    @property
    def text(self):
        return self.reply.text

    @property
    def board(self):
        return self.reply.board

    @property
    def picture(self):
        return self.reply.picture

    @property
    def file(self):
        return self.reply.file and self.reply.file.data

    @property
    def buttons(self):
        return {button.label: button.data for row in self.reply.buttons for button in row}

    @property
    def rows(self):
        return len(self.reply.buttons)

    @property
    def private(self):
        return not self.chat.is_group


class RecordingMessenger(Roster):
    shape = UPRIGHT

    def __init__(self):
        super().__init__()
        self.messages = {}

    def link(self, payload):
        return ""

    def share_link(self, payload, text):
        return ""

    async def post(self, chat, reply, edits=""):
        if chat.id in self.blocked:
            raise UnreachableError("blocked")
        return str(self.record(chat, reply, int(edits or 0)).id)

    def record(self, chat, reply, edits=0):
        if old := self.messages.get(edits):
            message = replace(old, reply=reply, edits=old.edits + 1)
        else:
            message = Recorded(len(self.messages) + 1, chat, reply, rings=not reply.quiet)
        self.messages[message.id] = message
        return message


class RecordedChat:
    def __init__(self, store):
        self.store, self.messenger = store, RecordingMessenger()
        self.now = START
        self.ids = itertools.count(1)
        self.router = self.new_router()

    def new_router(self, limits=None):
        """Another process, which shares only the store and the platform."""
        router = Router(self.store, lambda: self.now, shared_workers(), limits)
        router.services.messengers[PLATFORM] = self.messenger
        router.services.jobs.queues.add(PLATFORM)
        return router

    async def close(self):
        await self.router.play.close()

    async def restart(self):
        await self.close()
        self.router = self.new_router()

    async def advance(self, seconds):
        self.now += seconds
        await self.router.play.run_due_jobs()

    async def everything(self, chat):
        return [m for m in self.messenger.messages.values() if m.chat.id == chat.id]

    async def posts(self, group):
        """Oldest first, less the replays."""
        return [post for post in await self.everything(group) if not post.file]

    async def sent_to(self, person):
        return await self.everything(person.private_chat)

    def person(self, name="Ann", platform=None):
        return RecordedPerson(self, name)

    def group(self, platform=None):
        return Chat(PLATFORM, f"group{next(self.ids)}", is_group=True)


class RecordedPerson(Person):
    def __init__(self, world, name):
        self.world = world
        self.user = User(PLATFORM, str(next(world.ids)), name)
        self.id, self.key = self.user.id, self.user.key
        self.private_chat = Chat(PLATFORM, self.id)

    def belong_to(self, group, admin=False):
        self.world.messenger.admit(group, self.user, admin)
        return self

    def speak(self, language):
        self.user = replace(self.user, language=language)

    def rename(self, name):
        self.user = replace(self.user, name=name)

    def request(self, text, group=None):
        return Request.typed(str(next(self.world.ids)), self.user, group or self.private_chat, text)

    async def say(self, text, group=None):
        return await self._send(self.request(text, group))

    async def paste(self, text):
        return await self.say(text)

    async def upload(self, data):
        async def read():
            return data

        return await self._send(replace(self.request(""), upload=Upload(len(data), read)))

    async def tap(self, seen, label):
        return await self.tap_data(seen, seen.buttons[full_label(seen.buttons, label)])

    async def tap_data(self, seen, data):
        request = Request.tapped(str(next(self.world.ids)), self.user, seen.chat, data)
        return await self._send(request, seen)

    async def _send(self, request, tapped=None):
        reply = await self.world.router.handle(replace(request, chat_title="Card Club"))
        replaceable = tapped if tapped and request.tap.owner else None
        messages, notices = [], []
        while reply:
            notices.append(reply.notice)
            if reply.is_message:
                earlier = (
                    messages[-1] if messages and reply.placement is Placement.AMEND else replaceable
                )
                messages.append(await self._show(reply, request.chat, earlier))
            reply = reply.later and await reply.later()
        return Answer(messages, "\n".join(filter(None, notices)))

    async def _show(self, reply, asked_in, earlier):
        chat = self.private_chat if reply.private else asked_in
        is_edit = earlier and earlier.chat == chat and reply.placement.is_in_place
        message = self.world.messenger.record(chat, reply, earlier.id if is_edit else 0)
        await reply.sent_as(str(message.id))
        return message
