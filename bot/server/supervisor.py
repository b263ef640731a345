"""Keeping each platform going, whatever happens to the other."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping

from bot.platforms import Platform
from bot.support import background
from bot.support.errors import OtherCopyError, StartError

log = logging.getLogger(__name__)

FIRST_PAUSE = 5.0
_LONGEST_PAUSE = 600
"""Seconds between tries, at most. Discord resets a token that logs in 1,000 times in a day."""


class Supervisor:
    def __init__(self, makers: Mapping[str, Callable[[], Platform]]) -> None:
        self._makers = makers
        self._open: dict[str, Platform] = {}
        self._serving: set[Platform] = set()
        self.has_started = asyncio.Event()

    def readiness(self) -> dict[str, bool]:
        """A platform is not ready while it is still starting."""
        ready = {name for name, one in self._open.items() if one in self._serving and one.is_ready}
        return {name: name in ready for name in self._makers}

    async def run(self) -> None:
        """Serve until cancelled; then call `close`. Raises StartError if no platform starts.

        It also does if one of them finds, at its first start, that this is a second copy.
        """
        failures = {name: asyncio.Future[Exception]() for name in self._makers}
        tasks = [asyncio.create_task(self._keep_running(name, failures[name])) for name in failures]
        try:
            for failure in asyncio.as_completed(failures.values()):
                if isinstance(error := await failure, OtherCopyError):
                    raise error
            if not self.has_started.is_set():
                raise StartError(" ".join(str(failure.result()) for failure in failures.values()))
            await asyncio.gather(*tasks)
        finally:
            await background.stop(tasks)

    async def close(self) -> None:
        await asyncio.gather(*(platform.close() for platform in self._open.values()))

    async def _keep_running(self, name: str, first_failure: "asyncio.Future[Exception]") -> None:
        pause = FIRST_PAUSE
        while True:
            began = time.monotonic()
            platform = self._makers[name]()
            self._open[name] = platform
            error = await self._serve_until_failure(platform)
            await platform.close()
            del self._open[name]
            if not first_failure.done():
                first_failure.set_result(error)
            await self.has_started.wait()
            pause = FIRST_PAUSE if time.monotonic() > began + _LONGEST_PAUSE else pause
            trace = None if isinstance(error, StartError) else error
            log.error(
                "%s is down, and is tried again in %d s: %s", name, pause, error, exc_info=trace
            )
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def _serve_until_failure(self, platform: Platform) -> Exception:
        try:
            await platform.start()
            self._serving.add(platform)
            self.has_started.set()
            await platform.serve()
        except Exception as error:
            return error
        finally:
            self._serving.discard(platform)
        return StartError("The connection was closed.")
