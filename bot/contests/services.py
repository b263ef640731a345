"""The parts that contests, and the layers above them, work with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from bot.deals.supply import DealSupply
from bot.storage.announcements import Announcements
from bot.storage.base import Store
from bot.storage.jobs import Jobs
from bot.workers.pool import Workers


@dataclass(slots=True)
class Services:
    store: Store
    clock: Callable[[], float]
    jobs: Jobs
    workers: Workers
    deals: DealSupply
    announcements: Announcements

    @classmethod
    def assemble(cls, store: Store, clock: Callable[[], float], workers: Workers) -> Self:
        deals = DealSupply(store, workers)
        return cls(store, clock, Jobs(store, clock), workers, deals, Announcements(store))
