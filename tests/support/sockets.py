"""A page, reduced to its socket."""

import contextlib
import json
import uuid
from urllib.parse import parse_qs, urlsplit

import aiohttp
import msgspec

from bot.page.plans import action_json
from engine.moves import Move


class SocketEndedError(Exception):
    pass


def request_for(action):
    """The fields of the request that plays an action."""
    return msgspec.to_builtins(action_json(action))


def key_of(link):
    return parse_qs(urlsplit(link).fragment)["key"][0]


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.frames = []
        self.table = None

    async def receive(self):
        message = await self.socket.receive()
        if message.type is not aiohttp.WSMsgType.TEXT:
            raise SocketEndedError(message)
        self.frames.append(frame := json.loads(message.data))
        self.table = frame.get("table", self.table)
        return frame

    async def next(self, kind):
        while (frame := await self.receive())["type"] != kind:
            if frame["type"] == "bye":
                raise SocketEndedError(frame)
        return frame

    async def hello(self, by, proof, **more):
        await self.socket.send_json({"type": "hello", "by": by, "proof": proof, **more})
        return await self.receive()

    def frame(self, kind, **fields):
        about = {"game": self.table["game"], "revision": self.table["revision"]}
        return {"type": kind, "id": uuid.uuid4().hex} | about | fields

    async def send(self, frame):
        await self.socket.send_json(frame)
        return await self.next("answer")

    async def ask(self, kind, **fields):
        return await self.send(self.frame(kind, **fields))

    async def play(self, action, **fields):
        if not isinstance(action, Move):
            return await self.ask("deal", **fields)
        move = {"source": action.source, "target": action.target, "count": action.count}
        return await self.ask("move", **move, **fields)


@contextlib.asynccontextmanager
async def connect(url, **headers):
    parts = urlsplit(url)
    origin = f"{parts.scheme}://{parts.netloc}"
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(
            f"{origin}{parts.path}socket", headers={"Origin": origin} | headers
        ) as ws,
    ):
        yield Client(ws)


@contextlib.asynccontextmanager
async def table_of(person, **more):
    """Signed in by whatever their platform gives them."""
    if hasattr(person, "launch_data"):
        credentials = ("telegram", person.launch_data())
    else:
        credentials = ("link", key_of(await person.table_link()))
    async with connect(person.world.settings.public_url) as client:
        client.welcome = await client.hello(*credentials, **more)
        assert client.welcome["type"] == "welcome", client.welcome
        yield client
