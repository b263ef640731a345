"""What a page is served from: the game service, the words, and whatever chats there are."""

from dataclasses import dataclass, field
from typing import Protocol

from bot.core.actions import SlowAction
from bot.core.outcomes import Started
from bot.core.service import GameService
from bot.page.feature import PageFeature
from bot.page.frames import WordsJson
from bot.page.rooms import Rooms
from bot.page.words import page_words
from bot.players.identity import User, VerifiedUser
from bot.wording.catalogue import Wording


class Chats(Protocol):
    """What the page asks of the chat platforms."""

    @property
    def activity_id(self) -> str:
        """The id of the Discord application that may embed the table; empty if there is none."""

    async def identify(self, platform: str, proof: str) -> VerifiedUser | None:
        """Check a platform's launch data; None if it is false. Raises MessengerError."""

    def link(self, platform: str, payload: str) -> str:
        """Make the link, or the line to send, with which a friend follows a payload."""

    async def sync_board(self, user: User, board_name: str) -> None:
        """Bring their board in the chat up to date with what they have played on the page."""


@dataclass(frozen=True, slots=True)
class PageServices:
    play: GameService
    wording: Wording
    features: PageFeature
    """All that the features have registered, merged."""
    first_game: SlowAction[Started]
    """Deals a game to a visitor who has none."""
    chats: Chats
    rooms: Rooms = field(default_factory=Rooms)
    _words: dict[str, WordsJson] = field(default_factory=dict)

    def words(self, language: str) -> WordsJson:
        if language not in self._words:
            self._words[language] = page_words(language, self.features.phrases)
        return self._words[language]
