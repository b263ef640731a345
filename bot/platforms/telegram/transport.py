"""python-telegram-bot's calls, carried by aiohttp.

Its default, httpx, scans every pooled connection for every waiting call. Under load that took
two thirds of the bot's processor time.

Every call passes here, so this is also where a wait that Telegram asks for is kept. Until it has
passed, a call gets the same 429 without being sent.
"""

import asyncio
import contextlib
import json
import warnings
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Any, TypeVar

import aiohttp
from telegram.error import NetworkError, RetryAfter, TimedOut
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBDeprecationWarning

from bot.support.outbound import Waits, has_proxy, trusted_roots

_T = TypeVar("_T")

_CONNECTIONS = 64
_SECONDS = 15.0


class Transport(BaseRequest):
    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None
        self._waits = Waits()

    @property
    def read_timeout(self) -> float:
        return _SECONDS

    async def initialize(self) -> None:
        if self._session is None:
            connector = aiohttp.TCPConnector(limit=_CONNECTIONS, ssl=trusted_roots())
            # Looking for a proxy costs two threads a call, so do it only where one is set.
            self._session = aiohttp.ClientSession(connector=connector, trust_env=has_proxy())

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        if self._session is None or self._session.closed:
            raise NetworkError("the connection is closed")
        fields = request_data.json_parameters if request_data else {}
        # Writing to a chat has one allowance, and each other method its own.
        name = url.rpartition("/")[2]
        limited = name if name.startswith("get") else fields.get("chat_id", name)
        if wait := self._waits.left(limited):
            return 429, json.dumps({"parameters": {"retry_after": wait}}).encode()
        form = aiohttp.FormData(fields)
        uploads = request_data.multipart_data if request_data else {}
        for field, (file_name, data, kind) in uploads.items():
            form.add_field(field, data, filename=file_name, content_type=kind)
        seconds = read_timeout if isinstance(read_timeout, int | float) else _SECONDS
        timeout = aiohttp.ClientTimeout(seconds + 60, sock_connect=_SECONDS, sock_read=seconds)
        try:
            async with self._session.request(method, url, data=form, timeout=timeout) as answer:
                body = await answer.read()
        except aiohttp.ConnectionTimeoutError:
            raise NetworkError("no connection was made") from None  # So it is safe to try again.
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(f"{type(error).__name__}: {error}") from None
        if answer.status == 429:
            with contextlib.suppress(LookupError, ValueError):  # The library reports a bad body.
                self._waits.note(limited, json.loads(body)["parameters"]["retry_after"])
        return answer.status, body


def retry_seconds(error: RetryAfter) -> float:
    with warnings.catch_warnings(action="ignore", category=PTBDeprecationWarning):
        wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


async def retry_throttled(call: Callable[[], Awaitable[_T]]) -> _T:
    """Make a call that skips the outbox, waiting out a few 429s."""
    for _ in range(5):
        try:
            return await call()
        except RetryAfter as error:
            await asyncio.sleep(retry_seconds(error))
    return await call()
