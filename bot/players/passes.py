"""Secrets that stand for a player where no platform identifies them: in a browser."""

import base64
import hashlib
import re
import secrets

import msgspec

MAX_PASSES = 16
_TOKEN = re.compile(r"(?P<platform>[a-z]{1,16})\.(?P<user>[\w-]{1,40})\.[\w-]{22}", re.ASCII)


class Pass(msgspec.Struct, array_like=True):
    id: str
    """A hash of its token, which is stored nowhere."""
    expires: int


def new_token(platform: str, user_id: str) -> str:
    return f"{platform}.{user_id}.{secrets.token_urlsafe(16)}"


def owner_of(token: str) -> tuple[str, str] | None:
    """The platform and the user's id that a token claims; None if it is not a token."""
    match = _TOKEN.fullmatch(token)
    return (match["platform"], match["user"]) if match else None


def pass_id(token: str) -> str:
    return base64.b64encode(hashlib.sha256(token.encode()).digest()[:15]).decode()
