"""How much one player may ask. The counts start afresh each minute."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.core.refusals import Reason, Refusal
from bot.players.player import Player
from bot.support import metrics

SEARCHES_PER_MINUTE = 30
SEARCHES_AT_ONCE = 4


class SearchLimitError(Exception):
    pass


class Limits:
    def __init__(
        self, commands: int, clock: Callable[[], float] = time.monotonic, *, is_shared: bool = False
    ) -> None:
        """Allow each player ``commands`` requests in a minute.

        Each process counts them, which costs no trip to the store. With ``is_shared`` the player's
        record does too, so that more replicas allow no more.
        """
        self._is_shared = is_shared
        self._most_requests = commands
        self._clock = clock
        self._minute_began = clock()
        self._requests: Counter[str] = Counter()
        self._searches: Counter[str] = Counter()
        self._running: Counter[tuple[str, bool]] = Counter()

    def count_request(self, key: str) -> Refusal | None:
        """Count a request in this process, and return a refusal if it is one too many."""
        if self._clock() >= self._minute_began + 60:
            self._minute_began = self._clock()
            self._requests.clear()
            self._searches.clear()
        self._requests[key] += 1
        excess = self._requests[key] - self._most_requests
        if excess <= 0:
            return None
        metrics.FAILURES.labels("limit").inc()
        return Refusal(Reason.TOO_MANY_REQUESTS, limit=self._most_requests, was_told=excess > 1)

    def count_in_record(self, player: Player, now: float) -> Refusal | None:
        """Count a request in the player's record, which every replica shares."""
        if not self._is_shared:
            return None
        began, count = player.requests
        if not began <= now < began + 60:
            began, count = int(now), 0
        if count >= self._most_requests:
            metrics.FAILURES.labels("limit").inc()
            return Refusal(Reason.TOO_MANY_REQUESTS, limit=self._most_requests)
        player.requests = (began, count + 1)
        return None

    @contextmanager
    def search(self, key: str, *, is_counted: bool) -> Iterator[None]:
        """Count a search as running while this is held. Raises SearchLimitError.

        Those that are not counted for the minute have their own places, since a quick player's
        moves start some unasked.
        """
        kind = key, is_counted
        if is_counted:
            self._searches[key] += 1
        is_over = is_counted and self._searches[key] > SEARCHES_PER_MINUTE
        if is_over or self._running[kind] >= SEARCHES_AT_ONCE:
            raise SearchLimitError
        self._running[kind] += 1
        try:
            yield
        finally:
            self._running[kind] -= 1
            if not self._running[kind]:
                del self._running[kind]
