"""Receiving updates by webhook. Telegram hears "OK" only once an update is saved."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine

import telegram
from aiohttp import web
from telegram.error import InvalidToken, TelegramError

from bot.platforms.telegram.delivery import check_is_ours, delivery_failure, take_over
from bot.platforms.telegram.updates import MAX_IN_PROGRESS, parse_update
from bot.support import metrics
from bot.support.background import Tasks
from bot.support.errors import StartError
from bot.support.http import SharedRoute, listen
from bot.support.settings import Webhook

log = logging.getLogger(__name__)

WRONG_SECRET = "That is not the secret of this bot's webhook.\n"
_ANSWER_WITHIN_SECONDS = 10
_WATCH_SECONDS = 60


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
        self._has_refused = False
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
        await take_over(self._bot, hook)

    async def run(self) -> None:
        """Keep asking how delivery goes, since a webhook that gets nothing cannot tell why."""
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            try:
                await self._check_delivery()
            except InvalidToken:
                raise StartError("Telegram no longer accepts TELEGRAM_TOKEN.") from None
            except TelegramError as error:
                log.warning("Telegram did not say how the webhook is doing: %s", error)

    async def _check_delivery(self) -> None:
        info = await self._bot.get_webhook_info()
        check_is_ours(info, self._webhook)
        has_refused, self._has_refused = self._has_refused, False
        if failure := delivery_failure(info):
            # It stays ready: a balancer would send nothing to a replica that is not, for ever.
            metrics.FAILURES.labels("platform").inc()
            log.warning(failure)
            if has_refused:  # A copy with this address may have set another secret.
                await take_over(self._bot, self._webhook)

    async def close(self, seconds: float) -> None:
        """Stop listening, but leave the webhook set: other replicas use it."""
        self.is_ready = False
        await self._tasks.finish(seconds)
        if self._runner:
            await self._runner.cleanup()

    async def _receive(self, request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not given.isascii() or not secrets.compare_digest(given, self._webhook.secret):
            self._has_refused = True
            raise web.HTTPForbidden(text=WRONG_SECRET)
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
