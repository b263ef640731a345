"""A stand-in for Discord's API and gateway on loopback, for what simcord cannot see.

It keeps the wall-clock deadline, can drop the gateway or expire a token, and has Activities.
Run as a module, it starts the real bot against such a server.
"""

import itertools
import json
import sys
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.waiting import until

BOT = {"id": "900", "username": "Spider", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {"id": "900", "name": "Spider", "description": "", "icon": None, "flags": 0}
APPLICATION |= {"bot_public": True, "bot_require_code_grant": False, "owner": BOT, "verify_key": ""}


@dataclass
class Interaction:
    id: int
    sent: float = field(default_factory=time.monotonic)
    acknowledged: bool = False
    texts: list = field(default_factory=list)
    has_launched: bool = False
    links: list = field(default_factory=list)
    error: tuple | None = None
    """The status and code that its next message gets."""


@dataclass
class Session:
    socket: web.WebSocketResponse
    events: list = field(default_factory=list)


def reply(body, status=200):
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class DiscordServer:
    token = "discord.Token-that_must_stay_secret"
    client_secret = "client-Secret_that_must_stay_secret"

    def __init__(self):
        self.sessions, self.interactions = {}, {}
        self.identified, self.resumes, self.syncs, self.late = [], 0, 0, []
        self.is_down = self.is_typing = self.uploads_are_slow = False
        self.commands, self.codes, self.bearers = [], {}, {}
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

    def enable_activities(self):
        self.commands.append({"id": "77", "name": "launch", "type": 4, "handler": 2})

    def grant(self, user):
        """The code that Discord's client gives an Activity. It works once."""
        code = f"code{next(self._ids)}"
        self.codes[code] = {"id": str(user), "username": f"user{user}", "global_name": "Ann"}
        return code

    async def slash(self, user, name, shard=0, error=None, tap=None, **options):
        """A command in a direct message, or a tap on a button with this data."""
        interaction = Interaction(next(self._ids), error=error)
        self.interactions[str(interaction.id)] = interaction
        fields = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        event = {"id": str(interaction.id), "token": str(interaction.id), "type": 2, "version": 1}
        event |= {"application_id": "900", "locale": "en-US", "attachment_size_limit": 2**23}
        event |= {
            "user": BOT | {"id": str(user), "bot": False},
            "channel": {"id": str(user), "type": 1},
        }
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
                ready |= {"application": APPLICATION, "resume_gateway_url": "ws" + self.url[4:]}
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
        parts = request.path.strip("/").split("/")
        if self.is_down:
            return reply({"message": "Unavailable", "code": 0}, 503)
        if parts == [""]:
            return await self._gateway(request)
        if parts[0] in ("interactions", "webhooks"):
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
            return web.Response(status=204)
        if parts[0] == "channels":  # It has no channel to post in.
            return reply({"message": "Unknown Channel", "code": 10003}, 404)
        if parts[-1] == "commands":
            return (
                self._sync(await request.json())
                if request.method == "PUT"
                else reply(self.commands)
            )
        return reply({"users": BOT, "oauth2": APPLICATION}[parts[0]])

    def _sync(self, commands):
        entry_points = [command for command in self.commands if command["type"] == 4]
        if any(command not in commands for command in entry_points):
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
        if is_first and interaction.acknowledged:
            return reply({"message": "Already acknowledged", "code": 40060}, 400)
        if is_first and time.monotonic() > interaction.sent + 3:
            self.late.append(interaction)
            return reply({"message": "Unknown interaction", "code": 10062}, 404)
        if body.get("type") == 12:
            if not any(command["type"] == 4 for command in self.commands):
                return reply({"message": "This application has no Activity", "code": 50234}, 400)
            interaction.has_launched = True
        rows = (body.get("data") or body).get("components", [])
        interaction.links += [b["url"] for row in rows for b in row["components"] if "url" in b]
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
