"""A person who talks to the bot through the simulated Telegram."""

from tests.support.mini_app import launch_data, launch_url
from tests.support.person import Answer, Person, Seen


class TelegramPerson(Person):
    def __init__(self, world, name):
        self.world, self.server = world, world.server
        self.user = {"id": next(world._ids), "is_bot": False, "first_name": name}
        self.id, self.key = self.user["id"], f"telegram:{self.user['id']}"

    async def say(self, text, group=None, **extra):
        mark = len(self.server.touched)
        self.server.say(self.user, text, group, **extra)
        return await self._answer(mark)

    async def tap(self, seen, label):
        data = seen.buttons[seen.label(label)]
        if data.startswith("https://t.me/SpiderTestBot?start="):
            return await self.say(f"/start {data.partition('=')[2]}")
        return await self.tap_data(seen, data)

    async def paste(self, text):
        return await self.say(text)

    async def upload(self, data):
        mark = len(self.server.touched)
        self.server.send_file(self.user, data)
        return await self._answer(mark)

    def launch_data(self, **more):
        return launch_data(self.user, self.world.now, **more)

    async def table_link(self):
        """What opens when they send /play and tap its button."""
        return launch_url((await self.say("/play")).last.buttons["Play"], self.launch_data())

    def speak(self, language):
        self.user["language_code"] = language.lower()

    def belong_to(self, group, admin=False):
        """They have also written to the bot before, so it may write to them."""
        self.server.members[group["id"]][self.id] = "creator" if admin else "member"
        self.server.chats[self.id] = {"id": self.id, "type": "private"}
        return self

    def leave(self, group):
        del self.server.members[group["id"]][self.id]

    def block_the_bot(self):
        self.server.blocked.add(self.id)

    async def tap_data(self, seen, data):
        mark = len(self.server.touched)
        query = self.server.tap(self.user, seen.source, data)
        answer = await self._answer(mark)
        answer.notice = self.server.answers[query]
        return answer

    async def _answer(self, mark):
        await self.world.settle()
        return Answer([telegram_seen(message) for message in self.server.touched[mark:]])


def telegram_seen(m):
    return Seen(m.id, m.text, m.png, m.file, m.buttons, m, m.chat > 0, not m.silent, len(m.rows))
