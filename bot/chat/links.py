"""Passing a ``/start`` payload on: as a link where the platform has them, or as a line to send."""

from bot.chat.buttons import Button, Style
from bot.chat.services import ChatServices


def start_url(services: ChatServices, platform: str, payload: str) -> str:
    messenger = services.messengers.get(platform)
    return messenger.link(payload) if messenger else ""


def link_or_command(services: ChatServices, platform: str, payload: str) -> str:
    return start_url(services, platform, payload) or f"/start {payload}"


def start_button(services: ChatServices, platform: str, label: str, payload: str) -> Button:
    """Make a button that follows the link. Anyone can tap it."""
    url = start_url(services, platform, payload)
    return Button(label, "start", payload, style=Style.PRIMARY, url=url)


def share_buttons(
    services: ChatServices, platform: str, label: str, payload: str, text: str
) -> tuple[Button, ...]:
    """A button that opens the platform's own list of friends, if it has one."""
    messenger = services.messengers.get(platform)
    url = messenger.share_link(payload, text) if messenger else ""
    return (Button(label, "", url=url),) if url else ()
