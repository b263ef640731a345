"""Which hosts and pages may reach the table, and what the page itself may load.

Any site can open a socket to loopback, and DNS rebinding can make its Origin and Host agree. So
each is matched against a fixed list, port included.
"""

from dataclasses import dataclass

from yarl import URL

from bot.support.addresses import Address, is_loopback

TELEGRAM_WEB = tuple(f"https://{name}.telegram.org" for name in ("web", "webk", "weba"))
_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")


def activity_origin(activity_id: str) -> str:
    """Where Discord's proxy serves an Activity."""
    return f"https://{activity_id}.discordsays.com"


@dataclass(frozen=True, slots=True)
class Origins:
    url: URL
    """Where players reach the table."""
    listen: Address

    def is_our_host(self, host: str) -> bool:
        """Check a Host header. A proxy may pass on the public name, or the one that it calls."""
        public = (self.url.host_port_subcomponent, f"{self.url.host_subcomponent}:{self.url.port}")
        local = [f"{name}:{self.listen.port}" for name in _LOOPBACK_NAMES]
        return host.lower() in (*public, self.listen.authority, *local)

    def pages(self, activity_id: str) -> list[str]:
        """The origins that our page can have."""
        origins = [str(self.url.origin())]
        if is_loopback(self.url.host or ""):
            origins += [f"{self.url.scheme}://{name}:{self.url.port}" for name in _LOOPBACK_NAMES]
        if activity_id:
            origins.append(activity_origin(activity_id))
        return origins

    def security_policy(self, activity_id: str, *, is_activity: bool) -> str:
        # Older Safaris do not count a socket as 'self', and a policy cannot name an IPv6 address.
        pages = [origin for origin in dict.fromkeys(self.pages(activity_id)) if "[" not in origin]
        sockets = " ".join("ws" + origin.removeprefix("http") for origin in pages)
        rules = [
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self'",
            "manifest-src 'self'",
            f"connect-src 'self' {sockets}",
            "base-uri 'none'",
            "form-action 'none'",
        ]
        # Discord's apps frame it from origins that are not documented. Such a page uses no stored
        # session, so framing it gains an attacker nothing.
        if not is_activity:
            rules.append(f"frame-ancestors {' '.join(TELEGRAM_WEB)}")
        return "; ".join(rules)
