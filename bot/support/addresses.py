"""Network addresses, as settings give them."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"


class Address(NamedTuple):
    host: str
    port: int


def parse_address(text: str) -> Address:
    """Read ``host:port``, or a port alone for loopback. Raises ValueError."""
    match = re.fullmatch(r"(?:\[?(?P<host>[\w.:-]*?)\]?:)?(?P<port>[0-9]{1,5})", text)
    if not match or not 0 < int(match["port"]) < 2**16:
        raise ValueError("not a host and a port")
    return Address(match["host"] or LOOPBACK, int(match["port"]))


def check_url(text: str, *schemes: str) -> str:
    """Returns the URL as it was written. Raises ValueError."""
    url = urlsplit(text)
    has_place = url.scheme == "unix" or bool(url.hostname)
    if url.scheme not in schemes or url.port == 0 or not has_place:
        raise ValueError("not a URL of that kind")
    return text
