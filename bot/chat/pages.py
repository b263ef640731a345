"""The buttons that turn the pages of any ranked table."""

from typing import Any

from bot.chat.buttons import Button
from bot.chat.viewer import Viewer
from bot.core.values import Page


def page_buttons(
    viewer: Viewer, page: Page[Any], command: str, words: str, label: str = ""
) -> tuple[Button, ...]:
    """Make ◀ and ▶, where there are such pages. Each sends the words, and then its number."""
    return tuple(
        viewer.button(f"{arrow} {label}".strip(), command, f"{words} {number}")
        for arrow, number in (("◀", page.number - 1), ("▶", page.number + 1))
        if 1 <= number <= page.last_number
    )
