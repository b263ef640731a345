"""The parts that contests, and the layers above them, work with."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.contests.contest import Contest
from bot.contests.rules import ContestFeature, ContestRules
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
    features: ContestFeature

    def rules_of(self, contest: Contest) -> ContestRules:
        return self.features.contest_rules[contest.kind]
