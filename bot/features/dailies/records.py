"""A group's next deal, and the jobs that prove it and post it."""

from dataclasses import dataclass

from bot.storage.jobs import Job
from bot.storage.records import Record
from engine.coaching import Grade
from engine.lines import Proof

NEXT_DEAL = "next-daily"
FAREWELL = "farewell"
"""The notice that tells an idle group that the posts are stopping."""


class NextDeal(Record):
    """The deal of a group's next daily, proved ahead of need."""

    variant: str
    suits: int
    deal: Proof
    grade: Grade | None = None


@dataclass(frozen=True)
class OpenScheduledDaily(Job):
    KIND = "daily"
    RECIPIENT = "group_key"
    group_key: str


@dataclass(frozen=True)
class ProveNextDaily(Job):
    KIND = "prove"
    group_key: str
