"""Which fields each of Telegram's methods takes.

Where ../shared is present, every field is also checked against the published description
of the API.
"""

import json
from functools import cache

from tests.support.tables import SHARED

_POST = "chat_id message_thread_id? reply_markup? reply_parameters? disable_notification?"
_EDIT = "chat_id message_id reply_markup?"
METHODS = {
    "getFile": "file_id",
    "getMe": "",
    "deleteWebhook": "",
    "getWebhookInfo": "",
    "getMyCommands": "",
    "setWebhook": "url secret_token allowed_updates?",
    "setMyCommands": "commands scope? language_code?",
    "getUpdates": "offset? limit? timeout? allowed_updates?",
    "sendMessage": f"{_POST} text",
    "sendPhoto": f"{_POST} photo caption?",
    "sendDocument": f"{_POST} document caption?",
    "sendAnimation": f"{_POST} animation caption?",
    "deleteMessages": "chat_id message_ids",
    "editMessageReplyMarkup": _EDIT,
    "editMessageText": f"{_EDIT} text",
    "editMessageMedia": f"{_EDIT} media",
    "getChatMember": "chat_id user_id",
    "sendChatAction": "chat_id action message_thread_id?",
    "answerCallbackQuery": "callback_query_id text? show_alert? url?",
}


@cache
def telegram_spec():
    path = SHARED / "specs/telegram-bot-api.json"
    return json.loads(path.read_text()) if SHARED.is_dir() else None


def check_fields(method, fields, require):
    """``require(condition, fault)`` must raise if the condition is false."""
    require(method in METHODS, f"unknown method {method}")
    attached = fields.get("media", {}).get("media", "").removeprefix("attach://")
    given = fields.keys() - {attached}
    known = {name.rstrip("?"): not name.endswith("?") for name in METHODS[method].split()}
    require(given <= known.keys(), f"{method} got {given - known.keys()}")
    require(given >= {n for n in known if known[n]}, f"{method} lacks a field")
    if spec := telegram_spec():
        _check_spec(spec, spec["methods"][method], {n: fields[n] for n in given}, require)


def _check_spec(spec, description, value, require):
    described = {entry["name"]: entry for entry in description.get("fields", [])}
    required = {name for name, entry in described.items() if entry["required"]}
    require(required <= value.keys() <= described.keys(), f"{description['name']}?")
    for name, inner in value.items():
        kind = described[name]["types"][0].replace("Array of ", "")
        items = [inner]
        while any(isinstance(item, list) for item in items):
            items = [part for item in items for part in item]
        for item in (item for item in items if isinstance(item, dict)):
            subtypes = spec["types"][kind].get("subtypes")
            suffix = item["type"].title().replace("_", "") if subtypes else ""
            _check_spec(spec, spec["types"][kind + suffix], item, require)
