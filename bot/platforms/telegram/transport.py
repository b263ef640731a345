"""python-telegram-bot's calls, carried by aiohttp.

Its default, httpx, scans every pooled connection for every waiting call. Under load that took
two thirds of the bot's processor time.
"""

from typing import Any

import aiohttp
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.support.outbound import has_proxy, trusted_roots

_CONNECTIONS = 64
_SECONDS = 15.0


class Transport(BaseRequest):
    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None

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
        form = aiohttp.FormData(request_data.json_parameters if request_data else {})
        uploads = request_data.multipart_data if request_data else {}
        for field, (name, data, kind) in uploads.items():
            form.add_field(field, data, filename=name, content_type=kind)
        seconds = read_timeout if isinstance(read_timeout, int | float) else _SECONDS
        timeout = aiohttp.ClientTimeout(seconds + 60, sock_connect=_SECONDS, sock_read=seconds)
        try:
            async with self._session.request(method, url, data=form, timeout=timeout) as answer:
                return answer.status, await answer.read()
        except aiohttp.ConnectionTimeoutError:
            raise NetworkError("no connection was made") from None  # So it is safe to try again.
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(f"{type(error).__name__}: {error}") from None
