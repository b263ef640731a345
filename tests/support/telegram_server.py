"""A strict stand-in for Telegram's Bot API, on loopback.

It keeps chats and messages, and records a fault for anything that the real service would
refuse as the bot's own mistake.
"""

import asyncio
import contextlib
import itertools
import json
import re
import time
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from io import BytesIO

from aiohttp import ClientSession, web
from PIL import Image

from tests.support.telegram_fields import check_fields

TOKEN = "7000:test-Token_that_must_stay_secret"
BOT = {"id": 7000, "is_bot": True, "first_name": "Spider", "username": "SpiderTestBot"}

_JSON_FIELDS = {
    "commands",
    "scope",
    "allowed_updates",
    "reply_markup",
    "reply_parameters",
    "media",
    "message_ids",
}


class ApiError(Exception):
    def __init__(self, code, description, **parameters):
        self.code, self.description, self.parameters = code, description, parameters


@dataclass
class Message:
    id: int
    chat: int
    thread: int | None = None
    text: str = ""
    png: bytes | None = None
    file: bytes | None = None
    rows: list = field(default_factory=list)
    edits: int = 0
    silent: bool = False

    @property
    def buttons(self):
        return {
            b["text"]: b.get("callback_data") or b.get("web_app", b)["url"]
            for row in self.rows
            for b in row
        }


def file_id(data):
    return f"photo{zlib.crc32(data)}.{len(data)}"


def utf16_length(text):
    return len(text.encode("utf-16-le")) // 2


class TelegramServer:
    def __init__(self):
        self.files = {}
        self.chats, self.messages = {}, {}
        self.updates, self.calls, self.faults, self.touched = [], [], [], []
        self.answers, self.menus = {}, {}
        self.webhook = None
        self.allowed_updates = None
        """The last list given to getUpdates or setWebhook. It outlasts both."""
        self.delivery_error = None
        """Why the webhook is failing, if it is."""
        self.has_main_web_app, self.can_join_groups = False, True
        self.hide_members, self.forbid_photos = set(), set()
        self.answer_late = set()
        """Methods whose next call is carried out, but not answered in time."""
        self.photos, self.uploads = {}, 0
        self.topics = defaultdict(set)
        self.blocked, self.migrated = set(), {}
        self.members = defaultdict(dict)
        """For each chat, each user's status."""
        self.errors = defaultdict(list)
        """For a method or a chat's id, the ApiErrors that its next calls get."""
        self._closed_until = defaultdict(float)
        self._update_ids, self._message_ids = itertools.count(1000), itertools.count(1)
        self._taps = set()
        self._newest_poll = None
        self._arrived = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=50 * 2**20)
        app.router.add_post("/bot{token}/{method}", self._serve)
        app.router.add_get("/file/bot{token}/{file_id}", self._download)
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert not self.faults

    # What people do.

    def push(self, **content):
        update = {"update_id": next(self._update_ids), **content}
        self.updates.append(update)
        self._arrived.set()
        return update

    def say(self, user, text, chat=None, thread=None, kind="message", **extra):
        chat = chat or {"id": user["id"], "type": "private"}
        self.chats[chat["id"]] = chat
        self.members[chat["id"]].setdefault(user["id"], "member")
        message = {"message_id": next(self._message_ids), "date": int(time.time()), "chat": chat}
        if thread:
            self.topics[chat["id"]].add(thread)
            message |= {"message_thread_id": thread, "is_topic_message": True}
        content = {"text": text} if text else {}
        return self.push(**{kind: {**message, "from": user, **content, **extra}})

    def send_file(self, user, data, chat=None, **extra):
        self.files[file_id(data)] = data
        document = {"file_id": file_id(data), "file_unique_id": "u", "file_size": len(data)}
        return self.say(user, "", chat, document=document, **extra)

    async def getFile(self, fields):
        return {"file_id": fields["file_id"], "file_unique_id": "u", "file_path": fields["file_id"]}

    async def _download(self, request):
        assert request.match_info["token"] == TOKEN
        return web.Response(body=self.files[request.match_info["file_id"]])

    def tap(self, user, message, data):
        query = {"id": f"q{next(self._message_ids)}", "from": user, "chat_instance": "1"}
        self._taps.add(query["id"])
        self.push(callback_query={**query, "data": data, "message": self._json(message)})
        return query["id"]

    def upgrade(self, chat, new_id):
        """The group becomes a supergroup. Its old messages can no longer be edited."""
        self.migrated[chat["id"]], self.members[new_id] = new_id, self.members[chat["id"]]
        self.chats[new_id] = chat | {"id": new_id}
        return self.chats[new_id]

    async def deliver(self, update, url, secret=None):
        """Post an update to a webhook, and return the status."""
        is_pending = update in self.updates
        if is_pending:
            self.updates.remove(update)
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret or self.webhook["secret_token"]}
        async with (
            ClientSession() as client,
            client.post(url, json=update, headers=headers) as answer,
        ):
            if is_pending and not answer.ok and not secret:
                self.updates.append(update)
                self.delivery_error = f"Wrong response from the webhook: {answer.status}"
            return answer.status

    def history(self, chat_id):
        return [message for message in self.messages.values() if message.chat == chat_id]

    # What the bot does.

    async def _serve(self, request):
        method = request.match_info["method"]
        try:
            if request.match_info["token"] != TOKEN:
                raise ApiError(401, "Unauthorized")
            fields = {
                name: value.file.read() if isinstance(value, web.FileField) else value
                for name, value in (await request.post()).items()
            }
            fields |= {name: json.loads(fields[name]) for name in _JSON_FIELDS & fields.keys()}
            check_fields(method, fields, self._require)
            self._admit(method, fields)
            result = await getattr(self, method)(fields)
            if method in self.answer_late:
                self.answer_late.remove(method)
                await asyncio.Event().wait()
        except ApiError as error:
            body = {"ok": False, "error_code": error.code, "description": error.description}
            parameters = {"parameters": error.parameters} if error.parameters else {}
            return web.json_response(body | parameters, status=error.code)
        return web.json_response({"ok": True, "result": result})

    def _require(self, condition, fault):
        if not condition:
            self.faults.append(fault)
            raise ApiError(400, f"Bad Request: {fault}")

    def _admit(self, method, fields):
        chat, now = int(fields.get("chat_id", 0)), time.monotonic()
        self.calls.append((method, chat, now))
        self._require(now >= self._closed_until[chat], f"{method} ignored retry_after")
        if planned := self.errors[method] or self.errors[chat]:
            error = planned.pop(0)
            if chat:
                self._closed_until[chat] = now + error.parameters.get("retry_after", 0)
            raise error
        if chat in self.migrated:
            description = "Bad Request: group chat was upgraded to a supergroup chat"
            raise ApiError(400, description, migrate_to_chat_id=self.migrated[chat])
        if chat in self.blocked:
            raise ApiError(403, "Forbidden: bot was blocked by the user")
        if chat and chat not in self.chats:
            raise ApiError(403, "Forbidden: bot can't initiate conversation with a user")

    async def getMe(self, fields):
        traits = {
            "has_main_web_app": self.has_main_web_app,
            "can_join_groups": self.can_join_groups,
        }
        return BOT | traits

    async def deleteWebhook(self, fields):
        self.webhook = None
        return True

    async def setWebhook(self, fields):
        self._require(re.fullmatch(r"[\w-]{1,256}", fields["secret_token"]), "secret token")
        self.webhook = fields
        self.allowed_updates = fields.get("allowed_updates", self.allowed_updates)
        self._arrived.set()
        return True

    async def getWebhookInfo(self, fields):
        url = self.webhook["url"] if self.webhook else ""
        info = {"url": url, "has_custom_certificate": False}
        info["pending_update_count"] = len(self.updates)
        if self.allowed_updates:
            info["allowed_updates"] = self.allowed_updates
        if self.delivery_error:
            info |= {"last_error_message": self.delivery_error, "last_error_date": int(time.time())}
        return info

    async def getMyCommands(self, fields):
        return self.menus.get(("default", ""), [])

    async def setMyCommands(self, fields):
        for command in fields["commands"]:
            self._require(re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]), "command name")
            self._require(1 <= len(command["description"]) <= 256, "command description")
        scope = fields.get("scope", {"type": "default"})["type"]
        self.menus[scope, fields.get("language_code", "")] = fields["commands"]
        return True

    async def getUpdates(self, fields):
        if self.webhook:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        self.allowed_updates = fields.get("allowed_updates", self.allowed_updates)
        self._newest_poll = fields
        self._arrived.set()  # That wakes the poll which this one ends.
        self.updates[:] = [
            u for u in self.updates if u["update_id"] >= int(fields.get("offset", 0))
        ]
        if not self.updates:
            self._arrived.clear()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._arrived.wait(), int(fields.get("timeout", 0)))
        if self.webhook or self._newest_poll is not fields:
            cause = "setWebhook" if self.webhook else "other getUpdates"
            raise ApiError(409, f"Conflict: terminated by {cause} request")
        return self.updates[: int(fields.get("limit", 100))]

    async def answerCallbackQuery(self, fields):
        self._require(utf16_length(fields.get("text", "")) <= 200, "toast too long")
        if fields["callback_query_id"] not in self._taps:
            raise ApiError(400, "Bad Request: query is too old and response timeout expired")
        self._taps.remove(fields["callback_query_id"])
        self.answers[fields["callback_query_id"]] = fields.get("url") or fields.get("text", "")
        return True

    async def getChatMember(self, fields):
        if int(fields["chat_id"]) in self.hide_members:
            raise ApiError(400, "Bad Request: CHAT_ADMIN_REQUIRED")
        user = {"id": int(fields["user_id"]), "is_bot": False, "first_name": "Someone"}
        status = self.members[int(fields["chat_id"])].get(user["id"], "left")
        return {"status": status, "user": user, "is_anonymous": False, "until_date": 0}

    async def sendChatAction(self, fields):
        return True

    async def sendMessage(self, fields):
        return self._post(fields, text=self._text(fields["text"], 4096))

    async def sendPhoto(self, fields):
        if int(fields["chat_id"]) in self.forbid_photos:
            raise ApiError(400, "Bad Request: not enough rights to send photos to the chat")
        return self._post(fields, text=self._caption(fields), png=self._photo(fields["photo"]))

    async def sendDocument(self, fields):
        return self._post(fields, text=self._caption(fields), file=fields["document"])

    async def sendAnimation(self, fields):
        self._require(Image.open(BytesIO(fields["animation"])).format == "GIF", "not a GIF")
        return self._post(fields, text=self._caption(fields), file=fields["animation"])

    async def deleteMessages(self, fields):
        self._require(1 <= len(fields["message_ids"]) <= 100, "number of messages to delete")
        for message in self.history(int(fields["chat_id"])):
            if message.id in fields["message_ids"]:
                del self.messages[message.id]
        return True

    async def editMessageReplyMarkup(self, fields):
        return self._edit(fields)

    async def editMessageText(self, fields):
        if self._find(fields).png:
            raise ApiError(400, "Bad Request: there is no text in the message to edit")
        return self._edit(fields, text=self._text(fields["text"], 4096))

    async def editMessageMedia(self, fields):
        media = fields["media"]
        photo = fields.get(media["media"].removeprefix("attach://"), media["media"])
        self._require("parse_mode" not in media, "players' text could become markup")
        return self._edit(fields, text=self._caption(media), png=self._photo(photo))

    def _text(self, text, limit):
        self._require(0 < utf16_length(text) <= limit, f"text of {len(text)} characters")
        return text

    def _caption(self, fields):
        return self._text(fields["caption"], 1024) if fields.get("caption") else ""

    def _photo(self, data):
        if isinstance(data, str):
            if data not in self.photos:
                raise ApiError(400, "Bad Request: wrong file identifier/HTTP URL specified")
            return self.photos[data]
        self.uploads += 1
        self.photos[file_id(data)] = data
        self._require(len(data) < 100_000, "a photo this large is throttled")
        self._require(max(Image.open(BytesIO(data)).size) <= 1280, "photo would be rescaled")
        return data

    def _rows(self, fields):
        rows = fields.get("reply_markup", {}).get("inline_keyboard", [])
        self._require(sum(map(len, rows)) <= 100, "too many buttons")
        for row in rows:
            self._require(0 < len(row) <= 8, "buttons in a row")
            for button in row:
                self._require(len(button.keys() & {"url", "web_app", "callback_data"}) == 1, button)
                self._require(len(button.get("callback_data", "").encode()) <= 64, button)
                self._require("web_app" not in button or int(fields["chat_id"]) > 0, button)
        return rows

    def _post(self, fields, **content):
        chat, thread = int(fields["chat_id"]), int(fields.get("message_thread_id", 0)) or None
        self._require(not thread or thread in self.topics[chat], "message thread not found")
        message = Message(next(self._message_ids), chat, thread, rows=self._rows(fields), **content)
        message.silent = fields.get("disable_notification") == "true"
        self.messages[message.id] = message
        self.touched.append(message)
        return self._json(message)

    def _find(self, fields):
        message = self.messages.get(int(fields["message_id"]))
        if message is None or message.chat != int(fields["chat_id"]):
            raise ApiError(400, "Bad Request: message to edit not found")
        return message

    def _edit(self, fields, **content):
        message, content = self._find(fields), {**content, "rows": self._rows(fields)}
        if all(getattr(message, name) == value for name, value in content.items()):
            raise ApiError(400, "Bad Request: message is not modified")
        vars(message).update(content, edits=message.edits + 1)
        self.touched.append(message)
        return self._json(message)

    def _json(self, message):
        body = {"message_id": message.id, "date": int(time.time()), "from": BOT}
        if message.thread:
            body |= {"message_thread_id": message.thread, "is_topic_message": True}
        if message.png:
            ids = dict.fromkeys(("file_id", "file_unique_id"), file_id(message.png))
            body["photo"] = [ids | {"width": 1, "height": 1}]
        return body | {"chat": self.chats[message.chat]}
