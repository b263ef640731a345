"""Opening the table as Telegram's apps do."""

import hashlib
import hmac
import json
from urllib.parse import urlencode

from tests.support.telegram_server import TOKEN

# A phone's app gives the page this object.
PHONE_APP = """
window.postedToTelegram = [];
window.TelegramWebviewProxy = {
  postEvent: (name, data) => window.postedToTelegram.push([name, JSON.parse(data)]),
};
"""


def launch_data(user, at, token=TOKEN, **more):
    fields = {"auth_date": str(int(at)), "user": json.dumps(user, ensure_ascii=False), **more}
    text = "\n".join(f"{key}={fields[key]}" for key in sorted(fields))
    secret = hmac.new(b"WebAppData", token.encode(), hashlib.sha256).digest()
    return urlencode(fields | {"hash": hmac.new(secret, text.encode(), hashlib.sha256).hexdigest()})


def launch_url(url, data, version="8.0", background="#ffffff"):
    theme = json.dumps({"bg_color": background})
    fragment = {"tgWebAppData": data, "tgWebAppVersion": version, "tgWebAppThemeParams": theme}
    return f"{url}#{urlencode(fragment)}"
