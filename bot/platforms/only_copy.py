"""Keeping a second copy of the same bot from starting on this machine."""

import contextlib
import errno
import hashlib
import socket
import sys
from collections.abc import Iterator

from bot.support.addresses import LOOPBACK
from bot.support.errors import StartError
from bot.support.settings import Settings

_PORTS = range(20_000, 32_000)


@contextlib.contextmanager
def only_copy(settings: Settings) -> Iterator[None]:
    """Raise StartError if another process here takes the same players' messages.

    Replicas with a webhook port or shards of their own are not copies, and nor is another bot.
    """
    with contextlib.ExitStack() as stack:
        for setting, part in _parts(settings):
            try:
                _hold(part, stack)
            except OSError as error:
                if error.errno != errno.EADDRINUSE:
                    raise StartError(f"Cannot look for another copy: {error.strerror}.") from None
                raise StartError(
                    f"A copy of the bot is already running on this machine with this {setting}. "
                    "Stop it first, or give this one another bot's token."
                ) from None
        yield


def _parts(settings: Settings) -> Iterator[tuple[str, str]]:
    """Each stream of messages that only one process may take, with its token's setting."""
    if token := settings.telegram_token:
        hook = settings.telegram_webhook
        yield "TELEGRAM_TOKEN", f"{settings.telegram_api_url} {token} {hook and hook.listen}"
    if token := settings.discord_token:
        from discord.http import Route

        for shard in settings.discord_shards[0] if settings.discord_shards else [0]:
            yield "DISCORD_TOKEN", f"{Route.BASE} {token} {shard}"


def _hold(part: str, stack: contextlib.ExitStack) -> None:
    """Bind a socket that is never read. Unlike a file's lock, it is the same for every user."""
    digest = hashlib.sha256(part.encode()).hexdigest()
    if sys.platform == "linux":
        stack.enter_context(socket.socket(socket.AF_UNIX)).bind(f"\0spider-bot-{digest}")
    else:
        port = _PORTS[int(digest, 16) % len(_PORTS)]
        stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)).bind((LOOPBACK, port))
