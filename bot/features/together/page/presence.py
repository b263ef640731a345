"""Who has a shared table open, and which card each is holding. None of it is stored.

Each process announces its own pages whenever they change, and now and then so as to be remembered.
"""

import asyncio
import contextlib
import secrets
import time
from functools import partial

import msgspec

from bot.core.service import GameService
from bot.page.frames import Answer, OthersHere, PageRequest, SmallNumber, VisitorJson
from bot.page.rooms import Room
from bot.page.session import PageSession
from bot.players.identity import Owner

_REPEAT_SECONDS = 20
_FORGET_SECONDS = 50
_PAUSE_SECONDS = 0.05
_MOST_TOLD = 30


class HoldRequest(PageRequest):
    """Show the others which card this player has picked up."""

    held: tuple[SmallNumber, SmallNumber] | None = None
    """Its column and its row, or None once it is put down."""


class _Pages(msgspec.Struct):
    process: str
    visitors: dict[str, VisitorJson]
    """By the player's key."""


def _topic(owner: Owner) -> str:
    return f"{owner.key} here"


def tell_who_is_here(session: PageSession, owner: Owner) -> contextlib.AbstractContextManager[None]:
    serve = partial(_serve, session.play)
    return session.services.rooms.entered(_topic(owner), session, serve)


async def hold(session: PageSession, request: HoldRequest) -> Answer:
    owner = session.shown.owner
    room = session.services.rooms.find(_topic(owner)) if owner else None
    if room and session in room.pages:
        room.pages[session] = request.held
        room.has_changed.set()
    return Answer()


async def _serve(play: GameService, room: Room) -> None:
    announcements, process = play.services.announcements, secrets.token_hex(8)
    elsewhere: dict[str, tuple[float, dict[str, VisitorJson]]] = {}

    def announce(visitors: dict[str, VisitorJson]) -> None:
        announcements.announce(room.key, msgspec.json.encode(_Pages(process, visitors)).decode())

    async def listen(messages: asyncio.Queue[str]) -> None:
        while True:
            with contextlib.suppress(msgspec.DecodeError):
                pages = msgspec.json.decode(await messages.get(), type=_Pages)
                if pages.process != process:
                    if pages.process not in elsewhere:
                        room.has_changed.set()  # It has not heard of our pages yet.
                    elsewhere[pages.process] = time.monotonic(), pages.visitors
                    _tell_pages(room, elsewhere)

    with announcements.listen(room.key) as messages:
        listening = asyncio.create_task(listen(messages))
        try:
            while True:
                room.has_changed.clear()
                announce(_visitors_in(room))
                _tell_pages(room, elsewhere)
                await asyncio.sleep(_PAUSE_SECONDS)
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(room.has_changed.wait(), _REPEAT_SECONDS)
        finally:
            listening.cancel()
            announce({})


def _visitors_in(room: Room) -> dict[str, VisitorJson]:
    holders_last = sorted(room.pages.items(), key=lambda item: item[1] is not None)
    return {
        page.user.key: VisitorJson(name=page.user.name[:64], held=held)
        for page, held in holders_last[-_MOST_TOLD:]
    }


def _tell_pages(room: Room, elsewhere: dict[str, tuple[float, dict[str, VisitorJson]]]) -> None:
    everyone = _visitors_in(room)
    for process, (heard_at, visitors) in list(elsewhere.items()):
        if time.monotonic() > heard_at + _FORGET_SECONDS:
            del elsewhere[process]
        else:
            everyone |= visitors
    for page in room.pages:
        others = [everyone[key] for key in sorted(everyone) if key != page.user.key]
        page.push(OthersHere(others=others))
