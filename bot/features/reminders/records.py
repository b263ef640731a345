"""The jobs that send reminders. A player's hour and zone are in their own record."""

from dataclasses import dataclass

from bot.storage.jobs import Job


@dataclass(frozen=True)
class RemindOfStreak(Job):
    KIND = "streak"
    RECIPIENT = "user_key"
    user_key: str


@dataclass(frozen=True)
class RemindOfStart(Job):
    KIND = "begun"
    RECIPIENT = "user_key"
    user_key: str
    contest_id: str
