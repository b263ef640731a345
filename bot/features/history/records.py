"""The job that works out the accuracy of a player's games."""

from dataclasses import dataclass

from bot.storage.jobs import IDLE, Job


@dataclass(frozen=True)
class JudgeGames(Job):
    """Have the coach go through one game of theirs that needs it, and come back for the next."""

    KIND = "judge"
    user_key: str

    @property
    def queue(self) -> str:
        return IDLE
