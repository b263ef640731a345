"""Receiving updates by webhook. Telegram hears "OK" only once an update is saved."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine

import telegram
from aiohttp import web
from telegram.error import BadRequest

from bot.platforms.telegram.outbox import retry_throttled
from bot.platforms.telegram.updates import MAX_IN_PROGRESS, UPDATE_TYPES, parse_update
from bot.support.background import Tasks
from bot.support.errors import StartError
from bot.support.http import SharedRoute, listen
from bot.support.settings import Webhook

_ANSWER_WITHIN_SECONDS = 10


class WebhookServer:
    def __init__(
        self,
        bot: telegram.Bot,
        webhook: Webhook,
        handle: Callable[[telegram.Update], Coroutine[None, None, None]],
        shared_route: SharedRoute | None = None,
    ) -> None:
        self._bot = bot
        self._webhook = webhook
        self._handle = handle
        self._shared_route = shared_route
        self._runner: web.AppRunner | None = None
        self._tasks = Tasks()
        self._handling: dict[int, asyncio.Task[None]] = {}
        self.is_ready = False

    @property
    def in_progress(self) -> int:
        return len(self._tasks)

    async def open(self) -> None:
        hook = self._webhook
        if self._shared_route:
            self._shared_route.handler = self._receive
        else:
            routes = [web.post(hook.path, self._receive)]
            self._runner = await listen(hook.listen, "TELEGRAM_WEBHOOK_LISTEN", routes)
        self.is_ready = True
        try:
            # Telegram throttles this call, and replicas start together.
            await retry_throttled(
                lambda: self._bot.set_webhook(
                    hook.url, secret_token=hook.secret, allowed_updates=UPDATE_TYPES
                )
            )
        except BadRequest as error:
            raise StartError(f"Telegram refused TELEGRAM_WEBHOOK_URL: {error}") from None

    async def run(self) -> None:
        await asyncio.Event().wait()

    async def close(self, seconds: float) -> None:
        """Stop listening, but leave the webhook set: other replicas use it."""
        self.is_ready = False
        await self._tasks.finish(seconds)
        if self._runner:
            await self._runner.cleanup()

    async def _receive(self, request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not given.isascii() or not secrets.compare_digest(given, self._webhook.secret):
            raise web.HTTPForbidden
        try:
            update = parse_update(await request.json(), self._bot)
            number = int(update.update_id)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise web.HTTPBadRequest from None
        if number not in self._handling:
            if not self.is_ready or self.in_progress >= MAX_IN_PROGRESS:
                raise web.HTTPServiceUnavailable
            self._handling[number] = self._tasks.spawn(self._handle(update))
            self._handling[number].add_done_callback(lambda _: self._handling.pop(number))
        # A slow one goes on, and Telegram's next try finds it still running, or done.
        task = self._handling[number]
        await asyncio.wait([task], timeout=_ANSWER_WITHIN_SECONDS)
        return web.Response(status=200 if task.done() and not task.cancelled() else 503)
