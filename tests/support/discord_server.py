"""A stand-in for Discord's API and gateway on loopback, for what simcord cannot see.

It keeps the wall-clock deadline and the rate limits, can drop the gateway or expire a token, and
has Activities. A test fails if the bot answers late, or does not wait when it is told to.
Run as a module, it starts the real bot against such a server.
"""

import itertools
import json
import math
import sys
import time
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.waiting import until

BOT = {"id": "900", "username": "Spider", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {"id": "900", "name": "Spider", "description": "", "icon": None, "flags": 0}
APPLICATION |= {"bot_public": True, "bot_require_code_grant": False, "owner": BOT, "verify_key": ""}
EMBEDDED = 1 << 17
ENTRY_POINT = {"id": "77", "name": "launch", "type": 4, "handler": 2}
ENTRY_POINT["name_localizations"] = {"de": "starten"}


@dataclass
class Interaction:
    id: int
    sent: float = field(default_factory=time.monotonic)
    acknowledged: bool = False
    texts: list = field(default_factory=list)
    has_launched: bool = False
    links: list = field(default_factory=list)
    buttons: dict = field(default_factory=dict)
    """The data of each button that is no link, by its label."""
    is_expired: bool = False
    """Its token no longer works: it is 15 minutes old, or a refused launch has spent it."""
    error: tuple | None = None
    """The status and code that its next message gets."""


@dataclass
class Session:
    socket: web.WebSocketResponse
    events: list = field(default_factory=list)


def reply(body, status=200, **headers):
    data = json.dumps(body).encode()
    return web.Response(body=data, status=status, content_type="application/json", headers=headers)


def rate_limit(seconds, code=0):
    body = {"message": "Rate limited", "retry_after": seconds, "global": False, "code": code}
    return reply(body, 429, **{"Via": "1.1 google", "Retry-After": str(math.ceil(seconds))})


def address_ban(seconds):
    """What Cloudflare answers, in front of Discord, to an address with too many refusals."""
    return web.Response(text="error code: 1015", status=429, headers={"Retry-After": str(seconds)})


def in_server(user, rights, *, is_guest=False):
    """The fields of an interaction in a server. A guest bot was installed only by that user."""
    person = BOT | {"id": str(user), "username": f"P{user}", "bot": False}
    member = {"user": person, "roles": [], "flags": 0}
    channel = {"id": "60", "type": 0, "name": "general", "position": 0, "guild_id": "50"}
    return {
        "guild_id": "50",
        "channel": channel,
        "context": 0,
        "member": member | {"permissions": str(rights.value)},
        "app_permissions": str(rights.value),
        "authorizing_integration_owners": {"1": str(user)} if is_guest else {"0": "50"},
    }


class DiscordServer:
    token = "discord.Token-that_must_stay_secret"
    client_secret = "client-Secret_that_must_stay_secret"

    def __init__(self):
        self.sessions, self.interactions = {}, {}
        self.identified, self.resumes, self.syncs, self.late = [], 0, 0, []
        self.is_down = self.is_typing = self.uploads_are_slow = False
        self.commands, self.codes, self.bearers = [], {}, {}
        self.application = dict(APPLICATION)
        self.gateway = {"shards": 1, "session_start_limit": {"total": 1000, "remaining": 999}}
        self.channels, self.old_messages = {}, set()
        """The texts posted in each channel that exists, and the messages edited too often."""
        self.posted = defaultdict(dict)
        """For each channel, the body of each message that is still there, by its id."""
        self.refuses_launches = False
        self.errors = defaultdict(list)
        """For the last part of a path, the answers that its next requests get."""
        self.requests, self.faults = [], []
        """The method, the path and the status of each request; and the waits that were ignored."""
        self._closed_until = defaultdict(float)
        self._ids = itertools.count(10**17)

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._serve), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert not self.late
        assert not self.faults

    @property
    def refusals(self):
        """The requests that count towards a ban of the bot's address."""
        return [request for request in self.requests if request[2] in (401, 403, 429)]

    def enable_activities(self):
        self.application |= {"flags": EMBEDDED, "redirect_uris": ["https://127.0.0.1"]}
        self.commands.append(ENTRY_POINT)

    def grant(self, user):
        """The code that Discord's client gives an Activity. It works once."""
        code = f"code{next(self._ids)}"
        self.codes[code] = {"id": str(user), "username": f"user{user}", "global_name": "Ann"}
        return code

    async def slash(self, user, name, shard=0, error=None, tap=None, where=None, **options):
        """A command, or a tap on a button with this data. By default, in a direct message."""
        interaction = Interaction(next(self._ids), error=error)
        self.interactions[str(interaction.id)] = interaction
        fields = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        event = {"id": str(interaction.id), "token": str(interaction.id), "type": 2, "version": 1}
        event |= {"application_id": "900", "locale": "en-US", "attachment_size_limit": 2**23}
        event |= {
            "user": BOT | {"id": str(user), "bot": False},
            "channel": {"id": str(user), "type": 1},
        }
        event |= where or {"context": 1}
        event["data"] = {"id": "1", "name": name, "type": 1, "options": fields}
        if tap:
            message = {"id": "5", "channel_id": str(user), "author": BOT, "type": 0, "content": ""}
            event |= {
                "type": 3,
                "message": message,
                "data": {"custom_id": tap, "component_type": 2},
            }
        await self._dispatch(self.sessions[shard], "INTERACTION_CREATE", event)
        return interaction

    async def _dispatch(self, session, kind, data):
        session.events.append({"op": 0, "t": kind, "s": len(session.events) + 1, "d": data})
        if not session.socket.closed:
            await session.socket.send_json(session.events[-1])

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            message = frame.json()
            if message["op"] == 1:
                await socket.send_json({"op": 11})
            elif message["op"] == 2:
                shard = message["d"].get("shard", [0, 1])
                self.identified.append(shard)
                session = self.sessions[shard[0]] = Session(socket)
                ready = {"user": BOT, "guilds": [], "session_id": str(shard[0]), "shard": shard}
                ready |= {
                    "application": self.application,
                    "resume_gateway_url": "ws" + self.url[4:],
                }
                await self._dispatch(session, "READY", ready)
            elif message["op"] == 6:
                session, self.resumes = (
                    self.sessions[int(message["d"]["session_id"])],
                    self.resumes + 1,
                )
                # One that the bot has already had comes again too.
                for event in session.events[max(message["d"]["seq"] - 1, 1) :]:
                    await socket.send_json(event)
                session.socket = socket
                await self._dispatch(session, "RESUMED", {})
        return socket

    async def _serve(self, request):
        route, now = (request.method, request.path), time.monotonic()
        if now < max(self._closed_until[route], self._closed_until["all"]):
            self.faults.append(f"{route} did not wait")
        answer = await self._route(request)
        self.requests.append((*route, answer.status))
        if answer.status == 429 and "Via" in answer.headers:
            self._closed_until[route] = now + json.loads(answer.body)["retry_after"]
        elif answer.status == 429:
            self._closed_until["all"] = now + int(answer.headers["Retry-After"])
        return answer

    async def _route(self, request):
        parts = request.path.strip("/").split("/")
        is_an_answer = parts[0] in ("interactions", "webhooks")  # discord.py names no agent there.
        if not is_an_answer and not request.headers["User-Agent"].startswith("DiscordBot ("):
            return reply({"message": "internal network error", "code": 40333}, 403)
        if self.errors[parts[-1]]:
            return self.errors[parts[-1]].pop(0)
        if self.is_down:
            return reply({"message": "Unavailable", "code": 0}, 503)
        if parts == [""]:
            return await self._gateway(request)
        if is_an_answer:
            interaction = self.interactions[parts[2]]
            try:
                return await self._answer(request, interaction, parts[0] == "interactions")
            except ConnectionResetError:  # The bot was killed in mid-upload.
                return web.Response(status=400)
        if parts == ["oauth2", "token"]:
            return self._trade(await request.post())
        if user := self.bearers.get(request.headers["Authorization"]):
            return reply(user)
        if request.headers["Authorization"] != f"Bot {self.token}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        if request.method == "DELETE" or parts[-1] == "typing":
            self.is_typing |= parts[-1] == "typing"
            self.posted[parts[1]].pop(parts[-1], None)
            return web.Response(status=204)
        if parts[0] == "channels":
            try:
                return await self._post(request, parts[1], parts[-1])
            except ConnectionResetError:
                return web.Response(status=400)
        if parts[0] == "guilds":
            return reply({"user": BOT | {"id": parts[-1], "bot": False}, "roles": [], "flags": 0})
        if parts[-1] == "channels":
            user = BOT | {"id": str((await request.json())["recipient_id"])}
            return reply({"id": user["id"], "type": 1, "recipients": [user]})
        if parts[-1] == "commands" and request.method == "PUT":
            return self._sync(await request.json())
        if parts[-1] == "commands":
            is_whole = request.query.get("with_localizations") == "true"
            return reply(
                [
                    {k: v for k, v in command.items() if is_whole or "_localizations" not in k}
                    for command in self.commands
                ]
            )
        gateway = self.gateway | {"url": "ws" + self.url[4:]}
        return reply({"users": BOT, "oauth2": self.application, "gateway": gateway}[parts[0]])

    async def _post(self, request, channel, message):
        if channel not in self.channels:
            return reply({"message": "Unknown Channel", "code": 10003}, 404)
        if message in self.old_messages:
            return rate_limit(5, code=30046)
        has_file = request.content_type.startswith("multipart")
        body = json.loads(
            (await request.post())["payload_json"] if has_file else await request.read()
        )
        self.channels[channel].append(body["content"])
        message = message if request.method == "PATCH" else str(next(self._ids))
        self.posted[channel][message] = body
        return reply(
            {"id": message, "channel_id": channel, "author": BOT, "type": 0, "content": ""}
        )

    def _sync(self, commands):
        had, has = (
            {c["handler"] for c in cs if c["type"] == 4} for cs in (self.commands, commands)
        )
        if had - has:
            return reply(
                {"message": "You cannot remove the Entry Point command", "code": 50240}, 400
            )
        self.syncs += 1
        self.commands = commands
        return reply([])

    def _trade(self, form):
        if (form["client_id"], form["client_secret"]) != ("900", self.client_secret):
            return reply({"error": "invalid_client"}, 401)
        if form["code"] not in self.codes:
            return reply({"error": "invalid_grant"}, 400)
        self.bearers[f"Bearer token-{form['code']}"] = self.codes.pop(form["code"])
        return reply({"access_token": f"token-{form['code']}"})

    async def _answer(self, request, interaction, is_first):
        body = {}
        if request.content_type.startswith("multipart"):
            body = json.loads((await request.post())["payload_json"])
            if is_first and self.uploads_are_slow:
                await until(
                    lambda: interaction.acknowledged or time.monotonic() > interaction.sent + 3
                )
        elif request.can_read_body:
            body = await request.json()
        if interaction.is_expired:
            return reply({"message": "Invalid Webhook Token", "code": 50027}, 401)
        if is_first and interaction.acknowledged:
            return reply({"message": "Already acknowledged", "code": 40060}, 400)
        if is_first and time.monotonic() > interaction.sent + 3:
            self.late.append(interaction)
            return reply({"message": "Unknown interaction", "code": 10062}, 404)
        if body.get("type") == 12:
            if self.refuses_launches or not self.application["flags"] & EMBEDDED:
                interaction.is_expired = True
                return reply({"message": "The Activity cannot be launched", "code": 50234}, 400)
            interaction.has_launched = True
        rows = (body.get("data") or body).get("components", [])
        buttons = [button for row in rows for button in row["components"]]
        interaction.links += [button["url"] for button in buttons if "url" in button]
        interaction.buttons |= {b["label"]: b["custom_id"] for b in buttons if "custom_id" in b}
        text = (body.get("data") or body).get("content")
        if text and interaction.error:
            (status, code), interaction.error = interaction.error, None
            return reply({"message": "Refused", "code": code}, status)
        interaction.acknowledged = True
        interaction.texts += [text] if text else []
        message = {
            "id": str(next(self._ids)),
            "channel_id": "1",
            "author": BOT,
            "type": 0,
            "content": "",
        }
        if not is_first:
            return reply(message)
        return reply(
            {
                "interaction": {
                    "id": str(interaction.id),
                    "type": 2,
                    "response_message_id": message["id"],
                }
            }
        )


if __name__ == "__main__":
    import discord
    import yarl

    from bot.cli import main

    discord.http.Route.BASE = url = sys.argv[1]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws" + url[4:])
    sys.exit(main(sys.argv[2:]))
