"""What belongs to a player rather than to a game: settings, statistics and passes."""

from dataclasses import dataclass

from bot.play.actions import ChangeSettings, IssuePass
from bot.play.outcomes import Done, IssuedPass
from bot.play.seat import Seat
from bot.players.keys import STATS
from bot.players.passes import MAX_PASSES, Pass, new_token, pass_id
from bot.players.player import Look
from bot.players.puzzle_ratings import load_puzzle_stats
from bot.players.statistics import Stats

_LONGEST_NAME = 64


@dataclass(frozen=True, slots=True)
class Profile:
    casual_game: str
    active_game: str
    """The one that their chat commands are about. Either id may be empty."""
    language: str
    theme: str
    """These two are empty unless they chose one."""
    four_colours: bool
    statistics: Stats
    reminder_hour: str = ""
    """Empty if they get no reminders."""
    shows_chance: bool = False
    puzzle_rating: int = 0
    """0 until they have had a puzzle."""


async def read_profile(seat: Seat) -> Profile:
    player = seat.player
    # Before the browser table, only a theme other than the default showed that one was chosen.
    chose_theme = player.chose_theme or player.theme != Look().name
    puzzles = await load_puzzle_stats(seat.records)
    return Profile(
        casual_game=player.casual,
        active_game=player.active_game,
        language=player.language,
        theme=player.theme if chose_theme else "",
        four_colours=player.four_colours,
        statistics=await seat.records.get(STATS, Stats) or Stats(),
        reminder_hour=player.reminders.hour if player.reminders else "",
        shows_chance=player.shows_chance,
        puzzle_rating=puzzles.rating if puzzles.seen else 0,
    )


async def change_settings(seat: Seat, action: ChangeSettings) -> Done:
    player = seat.player
    if action.language is not None:
        player.language = action.language
    if action.theme is not None:
        player.theme = action.theme or Look().name
        player.chose_theme = bool(action.theme)
    if action.four_colours is not None:
        player.four_colours = action.four_colours
    if action.shows_chance is not None:
        player.shows_chance = action.shows_chance
    return Done()


async def issue_pass(seat: Seat, action: IssuePass) -> IssuedPass:
    player, user = seat.player, seat.user
    token = new_token(user.platform, user.id)
    valid = [held for held in player.passes if seat.now < held.expires]
    player.passes = [*valid, Pass(pass_id(token), int(seat.now + action.seconds))][-MAX_PASSES:]
    player.name = user.name[:_LONGEST_NAME]
    player.client_language = user.language[:16] or player.client_language
    return IssuedPass(token)
