"""The page's files, compressed once and named by their content so that they can be cached."""

import gzip
import hashlib
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

import msgspec
from aiohttp import web

from bot.page.frames import SetupJson

_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "txt": "text/plain"}
_TYPES |= {"png": "image/png", "webmanifest": "application/manifest+json"}
_PAGE = "index.html"
_COMMENT_OR_INDENT = re.compile(rb"^ *(?:/\*.*?\*/|//[^\n]*)?", re.MULTILINE | re.DOTALL)
"""What begins a line of our scripts and styles, and means nothing to a browser. Lines stay."""


@dataclass(frozen=True, slots=True)
class Asset:
    content_type: str
    data: bytes
    zipped: bytes

    @classmethod
    def of(cls, content_type: str, data: bytes) -> "Asset":
        return cls(content_type, data, gzip.compress(data, mtime=0))

    def response(self, request: web.Request, headers: dict[str, str]) -> web.Response:
        headers = headers | {"Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
        body = self.data
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
            body = self.zipped
        return web.Response(
            body=body, content_type=self.content_type, charset="utf-8", headers=headers
        )


class Assets:
    def __init__(self) -> None:
        contents = dict(_walk(files(__package__).joinpath("static")))
        self.version = hashlib.sha256(b"".join(contents.values())).hexdigest()[:12]
        self._page = contents.pop(_PAGE).decode()
        self.by_name = {
            name: Asset.of(_TYPES[ending], _compact(name, data))
            for name, data in contents.items()
            if (ending := name.rpartition(".")[2]) in _TYPES
        }

    def page(self, language: str, setup: SetupJson) -> Asset:
        # Naming every module here spares the round trips of finding them one import at a time.
        preloads = [
            f'<link rel="modulepreload" href="static/{self.version}/{name}">'
            for name in self.by_name
            if name.endswith(".js") and not name.startswith("vendor/")
        ]
        text = (
            self._page.replace("VERSION", self.version)
            .replace('lang="en"', f'lang="{language.replace("_", "-")}"')
            .replace("<!-- modules -->", "".join(preloads))
            .replace("<!-- not started -->", html.escape(setup.words.phrases["notStarted"]))
            .replace('"SETUP"', msgspec.json.encode(setup).decode().replace("<", "\\u003c"))
        )
        return Asset.of("text/html", text.encode())


@cache
def assets() -> Assets:
    return Assets()


def _compact(name: str, data: bytes) -> bytes:
    if name.startswith("vendor/") or not name.endswith((".js", ".css")):
        return data
    return _COMMENT_OR_INDENT.sub(lambda match: b"\n" * match[0].count(b"\n"), data)


def _walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry.read_bytes()
