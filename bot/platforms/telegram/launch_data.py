"""Checking the signed data with which Telegram opens a Mini App."""

import hashlib
import hmac
import logging
from urllib.parse import parse_qsl

import msgspec

from bot.platforms.telegram.updates import PLATFORM
from bot.players.identity import User, VerifiedUser

log = logging.getLogger(__name__)

MAX_AGE = 24 * 3600


class _User(msgspec.Struct):
    id: int
    first_name: str = ""
    last_name: str = ""
    language_code: str = ""


def read_launch_data(data: str, token: str, now: float) -> VerifiedUser | None:
    """Return who opened the page, or None unless Telegram signed it for this bot within a day."""
    fields = dict(parse_qsl(data, keep_blank_values=True))
    given_hash = fields.pop("hash", "")
    signed = "\n".join(f"{key}={value}" for key, value in sorted(fields.items()))
    secret = hmac.digest(b"WebAppData", token.encode(), hashlib.sha256)
    right_hash = hmac.digest(secret, signed.encode(), hashlib.sha256).hex()
    if not hmac.compare_digest(given_hash.encode(), right_hash.encode()):
        return None
    try:
        age = now - int(fields["auth_date"])
        user = msgspec.json.decode(fields["user"], type=_User)
    except (KeyError, ValueError):
        return None
    if age > MAX_AGE:
        # Some of Telegram's apps are reported to open a Mini App with an earlier launch's data.
        log.warning("A Mini App was refused: Telegram signed its launch %d hours ago", age // 3600)
        return None
    name = f"{user.first_name} {user.last_name}".strip()
    player = User(PLATFORM, str(user.id), name, language=user.language_code)
    return VerifiedUser(player, fields.get("start_param", ""))
