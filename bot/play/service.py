"""The game service with every feature of the product."""

import time
from collections.abc import Callable, Mapping

from bot.core.limits import Limits
from bot.core.platforms import Roster
from bot.core.service import GameService
from bot.features.for_play import FEATURES
from bot.storage.base import Store
from bot.workers.pool import Workers


class Play(GameService):
    """Stored games and contests, as values. docs/library.md lists its calls."""

    def __init__(
        self,
        store: Store,
        clock: Callable[[], float] = time.time,
        workers: Workers | None = None,
        limits: Limits | None = None,
        rosters: Mapping[str, Roster] | None = None,
    ) -> None:
        """``rosters`` are by platform, and may be added to the mapping later."""
        super().__init__(FEATURES, store, clock, workers, limits, rosters)
