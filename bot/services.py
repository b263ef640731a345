"""The parts that commands and jobs share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.hosts import Host
from bot.jobs import Jobs
from bot.stock import Stock
from bot.storage.base import Store
from bot.workers.pool import Workers


@dataclass(slots=True)
class Services:
    store: Store
    clock: Callable[[], float]
    jobs: Jobs
    workers: Workers
    stock: Stock
    hosts: dict[str, Host] = field(default_factory=dict)
    """By platform: those that this process serves."""
