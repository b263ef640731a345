"""The bot in a terminal: one message a line, until the end of input."""

import asyncio
import hashlib
import os
import re
import sys
import threading
import uuid
from collections.abc import AsyncIterator
from pathlib import Path

from bot.chat.buttons import Button
from bot.chat.replies import Placement, Reply
from bot.chat.requests import Request
from bot.chat.router import Router
from bot.core.links import TableTarget
from bot.players.identity import Chat, User
from bot.storage.jobs import queue_for
from bot.support.background import stop
from bot.support.private_files import make_private_folder, replacing
from bot.wording.languages import _, use_language
from renderers.layout import UPRIGHT

PLATFORM = "terminal"
_SHOWN = "shown"


def name_id(name: str) -> str:
    """A name as an id that is safe in a key and a file name, whatever the name holds."""
    if re.fullmatch(r"[a-z0-9]{1,24}", name):
        return name
    return "_" + hashlib.sha256(name.encode(errors="replace")).hexdigest()[:20]


def terminal_user(name: str) -> User:
    return User(PLATFORM, name_id(name), name, language=_system_language())


class TerminalLauncher:
    """Its boards carry no Play button."""

    link_seconds = 24 * 3600.0
    activity_id = ""

    def button(self, chat: Chat, start: TableTarget, owner: str = "") -> None:
        return None

    async def identify(self, proof: str) -> None:
        return None


class TerminalChat:
    shape = UPRIGHT

    def __init__(self, router: Router, data_dir: Path, user: str, group: str | None) -> None:
        self._router = router
        self._user = terminal_user(user)
        self._chat = Chat(PLATFORM, name_id(group or user), is_group=group is not None)
        self._picture = data_dir / "pictures" / f"{self._user.id}.png"
        self._jobs = router.services.jobs
        self._jobs.queues |= {queue_for(self._user.key), queue_for(self._chat.key)}
        router.services.messengers[PLATFORM] = self

    async def run(self) -> None:
        is_interactive = sys.stdin.isatty()
        prompt = "> " if is_interactive else ""
        use_language(self._user.language)
        if is_interactive:
            print(_("Spider Solitaire. /new starts a game, /help lists the commands."))
        await self._jobs.run_due()
        background = asyncio.create_task(self._jobs.serve())
        try:
            print(prompt, end="", flush=True)
            async for line in _messages(_input_lines()):
                if line.strip():
                    await self.say(line)
                print(prompt, end="", flush=True)
            await self._jobs.run_due()
        finally:
            await stop([background])

    async def say(self, line: str) -> None:
        request = Request.typed(uuid.uuid4().hex, self._user, self._chat, line)
        reply: Reply | None = await self._router.handle(request)
        while reply:
            self.show(Reply(reply.text) if reply.placement is Placement.AMEND else reply)
            await reply.sent_as(_SHOWN)
            reply = await reply.later() if reply.later else None
        await self._jobs.run_due()

    async def is_admin(self, chat: Chat, user: User) -> bool:
        return chat.key == self._chat.key

    is_member = is_admin

    async def can_reach(self, user: User) -> bool:
        return True

    def link(self, payload: str) -> str:
        return ""

    def share_link(self, payload: str, text: str) -> str:
        return ""

    async def post(self, chat: Chat, reply: Reply, edits: str = "") -> str:
        # A terminal cannot edit what has scrolled by; /standings shows the present table.
        if not edits or reply.board:
            self.show(reply)
        return _SHOWN

    def show(self, reply: Reply) -> None:
        parts = [reply.notice, reply.text]
        if reply.board:
            parts += [reply.board.grid(), _save_picture(self._picture, reply.board.png())]
        elif reply.picture:
            path = self._picture.with_suffix(".other.png")
            parts.append(_save_picture(path, reply.picture.png()))
        if reply.file and reply.file.is_animation:
            parts.append(_save_picture(self._picture.with_suffix(".gif"), reply.file.data))
        elif reply.file:
            parts.append(reply.file.data.decode().strip())
        parts += ["  ".join(map(_typed, row)) for row in reply.buttons if row[0].label != "·"]
        # Word joiners are only there to stop chat clients from making links.
        if any(parts):
            print("\n".join(filter(None, parts)).replace("\u2060", ""), end="\n\n", flush=True)


def _system_language() -> str:
    return next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")


def _save_picture(path: Path, png: bytes) -> str:
    try:
        make_private_folder(path.parent.parent)
        make_private_folder(path.parent)
        with replacing(path) as file:  # A viewer that watches the file never sees half of it.
            file.write(png)
    except OSError as error:
        complaint = _("The picture could not be saved in SPIDER_DATA_DIR: {cause}")
        return complaint.format(cause=error.strerror)
    return _("Picture: {path}").format(path=path.resolve())


def _typed(button: Button) -> str:
    """A move's label can be typed as it stands, less the card; the others need their command."""
    if button.url:
        return f"[{button.label}: {button.url}]"
    if button.command in ("move", "together") and re.fullmatch(r"\(?\d+→\d+ \S+", button.label):
        return f"[{button.label}]"
    return f"[{button.label}: /{f'{button.command} {button.text}'.strip()}]"


async def _messages(lines: AsyncIterator[str]) -> AsyncIterator[str]:
    """Each line is a message, but one that opens a code fence goes on to where that closes."""
    message = ""
    async for line in lines:
        message += line
        if message.count("```") % 2 == 0:
            yield message
            message = ""
    if message:
        yield message


async def _input_lines() -> AsyncIterator[str]:
    """Read in a daemon thread, unbuffered, so that Ctrl-C never waits for a line."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[bytes] = asyncio.Queue()
    wanted = threading.Semaphore(0)

    def read() -> None:
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stream:
            while wanted.acquire():
                loop.call_soon_threadsafe(lines.put_nowait, stream.readline())

    threading.Thread(target=read, daemon=True).start()
    while True:
        wanted.release()
        line = await lines.get()
        if not line:
            return
        yield line.decode("utf-8-sig", errors="replace")
