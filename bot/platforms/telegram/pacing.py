"""Telegram's allowances. Edits spend them just as new messages do."""

import time
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rate:
    interval: float
    """Seconds between calls in the long run."""
    burst: int


@dataclass(frozen=True, slots=True)
class Pace:
    private: Rate
    group: Rate
    overall: Rate


def polite(replicas: int = 1) -> Pace:
    """Burst and interval together stay within 1 a second, 20 a minute and 30 a second."""
    overall = Rate(replicas / 27, max(1, 3 // replicas))
    return Pace(private=Rate(1, 3), group=Rate(3.5, 3), overall=overall)


UNLIMITED = Pace(*[Rate(0, 1)] * 3)


class Allowance:
    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._rested_at = 0.0

    def reserve(self) -> float:
        """Book the next call, and return how many seconds it must wait."""
        now = time.monotonic()
        self._rested_at = max(self._rested_at, now) + self._rate.interval
        return max(0.0, self._rested_at - now - self._rate.burst * self._rate.interval)

    def seconds_until_rested(self) -> float:
        return max(0.0, self._rested_at - time.monotonic())
