"""The parts that commands and jobs share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.hosts import Host
from bot.jobs import Jobs
from bot.storage.base import Store


@dataclass(slots=True)
class Services:
    store: Store
    clock: Callable[[], float]
    jobs: Jobs
    hosts: dict[str, Host] = field(default_factory=dict)
    """By platform: those that this process serves."""
