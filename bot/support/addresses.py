"""Network addresses, as settings give them."""

import re
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from yarl import URL

LOOPBACK = "127.0.0.1"


class Address(NamedTuple):
    host: str
    port: int

    @property
    def authority(self) -> str:
        """The host and the port, as a URL writes them."""
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str, *, allow_any_port: bool = False) -> Address:
    """Read ``host:port``, or a port alone for loopback. Raises ValueError.

    Port 0 asks the system for any free one.
    """
    match = re.fullmatch(r"(?:\[?(?P<host>[\w.:-]*?)\]?:)?(?P<port>[0-9]{1,5})", text)
    lowest = 0 if allow_any_port else 1
    if not match or not lowest <= int(match["port"]) < 2**16:
        raise ValueError("not a host and a port")
    return Address(match["host"] or LOOPBACK, int(match["port"]))


def check_url(text: str, *schemes: str) -> str:
    """Return the URL unchanged if it has one of these schemes and a host. Raises ValueError."""
    url = urlsplit(text)
    has_place = url.scheme == "unix" or bool(url.hostname)
    if url.scheme not in schemes or url.port == 0 or not has_place:
        raise ValueError("not a URL of that kind")
    return text


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def check_public_url(text: str) -> str:
    """Return the table's URL as a browser writes it, with a closing slash. Raises ValueError."""
    url = URL(check_url(text, "http", "https"))
    if url.scheme == "http" and not is_loopback(url.host or ""):
        raise ValueError("not HTTPS")
    if url.user or url.query_string or url.fragment:
        raise ValueError("not a plain address")
    return f"{url.origin()}{url.raw_path.rstrip('/')}/"
