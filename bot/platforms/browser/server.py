"""Serving the page and its sockets."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from functools import lru_cache

from aiohttp import web
from yarl import URL

from bot.page.frames import MAX_FRAME, ByeReason, FrameDecoder, SetupJson
from bot.page.services import PageServices
from bot.platforms.browser.assets import Asset, assets
from bot.platforms.browser.connection import Connection
from bot.platforms.browser.origins import Origins
from bot.support import metrics
from bot.support.addresses import Address
from bot.support.background import Tasks
from bot.support.http import SharedRoute, listen
from bot.wording.languages import language_for, use_language

MAX_CONNECTIONS = 5000
MAX_PER_PLAYER = 8
_HEARTBEAT = 20
"""The seconds between pings. Heroku cuts a socket that is idle for 55."""


class TableServer:
    def __init__(
        self, services: PageServices, most_frames: int = 600, activity_id: str = ""
    ) -> None:
        """``most_frames`` is how many a socket may send in ten seconds.

        ``activity_id`` is for a server that has no running Discord bot to ask for it.
        """
        self._given_activity_id = activity_id
        self._services = services
        self._decoder = FrameDecoder(services.features.requests)
        self._page_in = lru_cache(maxsize=32)(self._make_page)
        self._most_frames = most_frames
        self._origins = Origins(URL(), Address("", 0))
        self._connections: set[Connection] = set()
        self._by_player: dict[str, list[Connection]] = {}
        self._closing = Tasks()

    @contextlib.asynccontextmanager
    async def serving(
        self,
        address: Address,
        public_url: str | None,
        setting: str = "SPIDER_WEB_LISTEN",
        shared_route: SharedRoute | None = None,
    ) -> AsyncIterator[str]:
        """Listen, and give the table's URL. If that fails, StartError names ``setting``."""
        routes = [web.post(shared_route.path, shared_route.handle)] if shared_route else []
        # A proxy may or may not strip the public URL's path.
        for base in {"/", URL(public_url or "/").path}:
            routes += [
                web.get(base, self._page),
                web.get(base + "socket", self._socket),
                web.get(base + "static/{version}/{name:.+}", self._file),
            ]
            if base != "/":
                routes.append(web.get(base.rstrip("/"), _add_slash))
        runner = await listen(address, setting, routes)
        try:
            address = Address(address.host, runner.addresses[0][1])
            url = public_url or f"http://{address.authority}/"
            self._origins = Origins(URL(url), address)
            yield url
        finally:
            await asyncio.gather(*(connection.close() for connection in self._connections))
            await runner.cleanup()

    @property
    def _activity_id(self) -> str:
        return self._given_activity_id or self._services.chats.activity_id

    def _make_page(self, language: str, activity_id: str) -> Asset:
        setup = SetupJson(words=self._services.words(language), activity_id=activity_id)
        return assets().page(language, setup)

    def _check_host(self, request: web.Request) -> None:
        if not self._origins.is_our_host(request.host):
            text = "That Host is not the one in SPIDER_PUBLIC_URL.\n"
            raise web.HTTPMisdirectedRequest(text=text)

    async def _page(self, request: web.Request) -> web.Response:
        self._check_host(request)
        is_activity = "frame_id" in request.query
        policy = self._origins.security_policy(self._activity_id, is_activity=is_activity)
        headers = {
            "Content-Security-Policy": policy,
            "Cache-Control": "no-cache",
            "Referrer-Policy": "no-referrer",
        }
        return self._page_in(_language_of(request), self._activity_id).response(request, headers)

    async def _file(self, request: web.Request) -> web.Response:
        """Serve a file. During an upgrade another version's page may ask, and must not keep it."""
        self._check_host(request)
        asset = assets().by_name.get(request.match_info["name"])
        if asset is None:
            raise web.HTTPNotFound
        is_current = request.match_info["version"] == assets().version
        caching = "public, max-age=31536000, immutable" if is_current else "no-store"
        return asset.response(request, {"Cache-Control": caching})

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        self._check_host(request)
        if request.headers.get("Origin") not in self._origins.pages(self._activity_id):
            raise web.HTTPForbidden(text="That Origin is not the one in SPIDER_PUBLIC_URL.\n")
        use_language(_language_of(request))
        # Compression would cost each socket more memory than all else, for frames of 1 kB.
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=_HEARTBEAT, max_msg_size=MAX_FRAME, compress=False
        )
        await socket.prepare(request)
        connection = Connection(socket, self._services, self._decoder, self._most_frames)
        if len(self._connections) >= MAX_CONNECTIONS:
            metrics.FAILURES.labels("limit").inc()
            await connection.end(ByeReason.FULL, f"over {MAX_CONNECTIONS} connections")
        else:
            await self._run(connection)
        return socket

    async def _run(self, connection: Connection) -> None:
        player = ""

        def on_signed_in(key: str) -> None:
            nonlocal player
            player = key
            theirs = self._by_player.setdefault(key, [])
            theirs.append(connection)
            # The oldest goes, since it is the likeliest to be dead.
            if len(theirs) > MAX_PER_PLAYER:
                self._closing.spawn(theirs.pop(0).end(ByeReason.REPLACED))

        self._connections.add(connection)
        try:
            with metrics.TABLES_OPEN.track_inprogress():
                await connection.run(on_signed_in)
        finally:
            self._connections.discard(connection)
            others = [other for other in self._by_player.pop(player, []) if other is not connection]
            if others:
                self._by_player[player] = others


async def _add_slash(request: web.Request) -> web.Response:
    """The page's own addresses are relative, and a host may give Telegram one with no slash."""
    raise web.HTTPFound(request.rel_url.with_path(request.path + "/").with_query(request.query))


def _language_of(request: web.Request) -> str:
    first_choice = request.headers.get("Accept-Language", "").replace(";", ",").partition(",")[0]
    return language_for(first_choice)
