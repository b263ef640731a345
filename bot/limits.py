"""How much one player may ask of one process. The counts start afresh each minute."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot import metrics
from bot.i18n import _
from bot.messages import Reply

SEARCHES_PER_MINUTE = 30
SEARCHES_AT_ONCE = 4


class SearchLimitError(Exception):
    pass


class Limits:
    def __init__(self, commands: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._clock, self._since = commands, clock, clock()
        self._commands: Counter[str] = Counter()
        self._searches: Counter[str] = Counter()
        self._running: Counter[str] = Counter()

    def admit(self, key: str) -> Reply | None:
        """A refusal, if one is due. After the first, a platform that may stay silent should."""
        if self._clock() >= self._since + 60:
            self._since, self._commands, self._searches = self._clock(), Counter(), Counter()
        self._commands[key] += 1
        excess = self._commands[key] - self._most
        if excess <= 0:
            return None
        metrics.FAILURES.labels("limit").inc()
        text = _("That is over {limit} commands a minute. I will play no more until it is up.")
        return Reply(notice=text.format(limit=self._most), skippable=excess > 1)

    @contextmanager
    def search(self, key: str, *, is_counted: bool) -> Iterator[None]:
        self._searches[key] += is_counted
        is_over = is_counted and self._searches[key] > SEARCHES_PER_MINUTE
        if is_over or self._running[key] >= SEARCHES_AT_ONCE:
            raise SearchLimitError
        self._running[key] += 1
        try:
            yield
        finally:
            self._running -= Counter([key])
