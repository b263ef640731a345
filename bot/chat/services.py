"""The parts that commands, posts and platforms share."""

from dataclasses import dataclass, field

from bot.chat.feature import ChatFeature
from bot.chat.launchers import TableLauncher
from bot.chat.messenger import BoardEditor, Messenger
from bot.core.runner import Runner
from bot.core.service import GameService
from bot.core.services import PlayServices
from bot.storage.jobs import Jobs
from bot.wording.catalogue import Wording


@dataclass(slots=True)
class ChatServices:
    play: GameService
    wording: Wording
    features: ChatFeature
    """All that the features have registered, merged."""
    messengers: dict[str, Messenger]
    """By platform. Each adds its own when it starts."""
    launchers: dict[str, TableLauncher] = field(default_factory=dict)
    """By platform. There are none unless the browser table can be reached."""
    table_url: str = ""
    editors: dict[str, BoardEditor] = field(default_factory=dict)
    """By platform, for those on which a live board can be edited later."""

    @property
    def core(self) -> PlayServices:
        """To pass to the play layer's functions."""
        return self.play.services

    @property
    def runner(self) -> Runner:
        return self.play.runner

    @property
    def jobs(self) -> Jobs:
        return self.core.jobs

    @property
    def now(self) -> float:
        return self.core.clock()
