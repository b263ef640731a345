"""The parts that commands, posts and platforms share."""

from dataclasses import dataclass, field

from bot.chat.launchers import TableLauncher
from bot.chat.messenger import Messenger
from bot.contests.services import Services


@dataclass(slots=True)
class ChatServices(Services):
    messengers: dict[str, Messenger] = field(default_factory=dict)
    """By platform. Each adds its own when it starts."""
    launchers: dict[str, TableLauncher] = field(default_factory=dict)
    """By platform. There are none unless the browser table can be reached."""
    table_url: str = ""
