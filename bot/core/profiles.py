"""What belongs to a player rather than to a game: their settings, statistics and passes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.core.actions import IssuePass
from bot.core.outcomes import IssuedPass
from bot.players.keys import STATS
from bot.players.passes import MAX_PASSES, Pass, new_token, pass_id
from bot.players.player import Look
from bot.players.statistics import Stats

if TYPE_CHECKING:
    from bot.core.transaction import PlayerTransaction

_LONGEST_NAME = 64
_OPENING_SECONDS = 120


@dataclass(frozen=True, slots=True)
class Profile:
    casual_game: str
    """The id of their casual game; empty if they have none."""
    active_game: str
    """The id of the game that their chat commands are about; empty if there is none."""
    language: str
    """Empty unless they chose a language."""
    theme: str
    """Empty unless they chose a theme."""
    four_colours: bool
    statistics: Stats
    reminder_hour: str = ""
    """Empty if they get no reminders."""
    shows_chance: bool = False
    shows_name: bool = False
    """Whether the worldwide tables give their name, rather than their alias."""
    puzzle_rating: int = 0
    """0 until they have had a puzzle."""
    opening: str = ""
    """The `TableTarget` that they have just asked a link for, as text."""
    on_page: str = ""
    """The id of the game that they last had on the page, unless they have used the chat since."""
    lobby: str = ""
    """The id of the contest that they last entered before its start."""
    is_forgotten: bool = False
    """They were lately erased, and have not come back."""


async def read_profile(tx: "PlayerTransaction") -> Profile:
    player = tx.player
    # Before the browser table, only a theme other than the default showed that one was chosen.
    chose_theme = player.chose_theme or player.theme != Look().name
    profile = Profile(
        casual_game=player.casual,
        active_game=player.active_game,
        language=player.language,
        theme=player.theme if chose_theme else "",
        four_colours=player.four_colours,
        statistics=await tx.records.get(STATS, Stats) or Stats(),
        reminder_hour=player.reminders.hour if player.reminders else "",
        shows_chance=player.shows_chance,
        shows_name=player.shows_name,
        on_page=player.on_page,
        lobby=player.lobby,
        is_forgotten=player.is_forgotten,
        opening=player.opening[0] if tx.now < player.opening[1] + _OPENING_SECONDS else "",
    )
    for subscriber in tx.services.features.on_profile_read:
        profile = await subscriber(tx, profile)
    return profile


async def note_on_page(tx: "PlayerTransaction", game_id: str) -> None:
    tx.player.on_page = game_id


async def issue_pass(tx: "PlayerTransaction", action: IssuePass) -> IssuedPass:
    player, user = tx.player, tx.actor
    token = new_token(user.platform, user.id)
    valid = [held for held in player.passes if tx.now < held.expires]
    player.passes = [*valid, Pass(pass_id(token), int(tx.now + action.seconds))][-MAX_PASSES:]
    player.name = user.name[:_LONGEST_NAME]
    player.client_language = user.language[:16] or player.client_language
    return IssuedPass(token)
