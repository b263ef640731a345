"""What outgoing calls need: certificates to trust, a proxy, and the waits that were asked for."""

import ssl
import time
import urllib.request
from collections.abc import Hashable
from functools import cache
from urllib.parse import urlsplit

import certifi
from cachetools import TLRUCache

_WAITS_KEPT = 20_000


class Waits:
    """How long a service has told us to leave each chat or route alone."""

    def __init__(self) -> None:
        self._ends: TLRUCache[Hashable, float] = TLRUCache(_WAITS_KEPT, lambda _key, end, _now: end)

    def note(self, key: Hashable, seconds: float) -> None:
        self._ends[key] = time.monotonic() + max(seconds, self.left(key))

    def left(self, key: Hashable) -> float:
        return max(0.0, self._ends.get(key, 0.0) - time.monotonic())


@cache
def trusted_roots() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Some Pythons come with no roots.
    return context


def has_proxy() -> bool:
    return bool(urllib.request.getproxies().keys() & {"http", "https"})


def proxy_for(url: str) -> str | None:
    parts = urlsplit(url)
    is_bypassed = urllib.request.proxy_bypass(parts.netloc)
    return None if is_bypassed else urllib.request.getproxies().get(parts.scheme)
