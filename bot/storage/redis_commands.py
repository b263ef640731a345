"""Sending commands to Redis: a few connections, one deadline, and many commands to a trip."""

import asyncio
import contextlib
from collections import deque
from collections.abc import AsyncIterator, Sequence
from typing import Any, TypeAlias

from redis.asyncio import Redis, RedisCluster
from redis.exceptions import RedisClusterException, RedisError

from bot.storage.base import StoreError
from bot.support.background import Tasks

TIMEOUT = 4
FAILURES = (RedisError, RedisClusterException, OSError)
_CONNECTIONS = 8
"""For each process. Small hosted plans allow 20, and two processes overlap during a deploy."""
_MOST_IN_A_TRIP = 32

_Command: TypeAlias = tuple[Any, ...]


@contextlib.asynccontextmanager
async def with_deadline() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(TIMEOUT):
            yield
    except FAILURES as error:
        raise StoreError(str(error) or f"no answer in {TIMEOUT} s") from error


class Commands:
    """Commands that wait at the same moment go in one pipeline, which Redis syncs to disk once.

    The queue is ours, because redis-py's pools either raise or starve their waiters when they run
    out. A long queue is no outage, as long as Redis answers.
    """

    def __init__(self, client: Redis | RedisCluster) -> None:
        self._client = client
        self._waiting: deque[tuple[_Command, asyncio.Future[Any]]] = deque()
        self._senders = Tasks()
        self._connections_in_use = 0

    async def run(self, *command: Any) -> Any:
        """Raises StoreError. The command must be safe to send twice."""
        answer = asyncio.get_running_loop().create_future()
        if len(self._waiting) % _MOST_IN_A_TRIP == 0 and self._connections_in_use < _CONNECTIONS:
            self._connections_in_use += 1
            self._senders.spawn(self._send_all())
        self._waiting.append((command, answer))
        return await answer

    async def close(self) -> None:
        await self._senders.finish(0)
        self._fail_waiting(StoreError("the store was closed"))

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                taken = min(len(self._waiting), _MOST_IN_A_TRIP)
                trip = [self._waiting.popleft() for _ in range(taken)]
                await self._answer([entry for entry in trip if not entry[1].cancelled()])
        finally:
            self._connections_in_use -= 1

    async def _answer(self, trip: Sequence[tuple[_Command, asyncio.Future[Any]]]) -> None:
        results: list[Any] = [StoreError("the store was closed")] * len(trip)
        try:
            async with with_deadline():
                results = await self._send([command for command, _answer in trip])
        except Exception as error:
            results = [error] * len(trip)
            if isinstance(error.__cause__, TimeoutError):
                self._fail_waiting(error)
        finally:
            for (_command, answer), result in zip(trip, results, strict=True):
                _settle(answer, result)

    async def _send(self, commands: Sequence[_Command]) -> list[Any]:
        """One that Redis refuses is sent again alone, which follows a failover."""
        if len(commands) == 1:
            return [await self._client.execute_command(*commands[0])]
        pipeline = self._client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        results: list[Any] = await pipeline.execute(raise_on_error=False)
        for number, result in enumerate(results):
            if isinstance(result, Exception):
                try:
                    results[number] = await self._client.execute_command(*commands[number])
                except FAILURES as error:
                    results[number] = StoreError(str(error))
        return results

    def _fail_waiting(self, error: Exception) -> None:
        while self._waiting:
            _settle(self._waiting.popleft()[1], error)


def _settle(answer: asyncio.Future[Any], result: Any) -> None:
    if answer.cancelled():
        return
    if isinstance(result, Exception):
        answer.set_exception(result)
    else:
        answer.set_result(result)
