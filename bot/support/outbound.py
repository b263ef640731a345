"""What every outgoing connection needs: certificates to trust, and the environment's proxy."""

import ssl
import urllib.request
from functools import cache
from urllib.parse import urlsplit

import certifi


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
