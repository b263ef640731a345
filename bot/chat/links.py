"""Passing a ``/start`` payload on: as a link where the platform has them, or as a line to send."""

import re

from bot.chat.buttons import Button, Style
from bot.chat.services import ChatServices

JOIN_PAYLOAD = "join_"
SHARED_PAYLOAD = "t_"
"""Before a contest's id. It joins while the contest is open, and afterwards deals its cards."""
DUEL_PAYLOAD = "duel_"
PUZZLE_PAYLOAD = "puzzle_"


def way_in(services: ChatServices, platform: str, payload: str) -> str:
    messenger = services.messengers.get(platform)
    return (messenger.link(payload) if messenger else "") or f"/start {payload}"


def start_button(services: ChatServices, platform: str, label: str, payload: str) -> Button:
    """Anyone can tap it."""
    messenger = services.messengers.get(platform)
    url = messenger.link(payload) if messenger else ""
    return Button(label, "start", payload, style=Style.PRIMARY, url=url)


def passing_on(
    services: ChatServices, platform: str, label: str, payload: str, text: str
) -> tuple[Button, ...]:
    """A button that opens the platform's own list of friends, if it has one."""
    messenger = services.messengers.get(platform)
    url = messenger.share_link(payload, text) if messenger else ""
    return (Button(label, "", url=url),) if url else ()


def payload_in(text: str) -> str:
    """From a payload, or from a link or a whole message that was pasted with one in it."""
    found = re.search(r"(?:\?start=|/start\s+)([\w-]+)", text)
    return found[1] if found else text.strip(" .")
