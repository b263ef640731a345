"""A person who talks to the bot through the simulated Discord."""

import re

import discord

from tests.support.internals import listed_commands
from tests.support.person import Answer, Person, Seen


class DiscordPerson(Person):
    def __init__(self, world, name):
        self.world, self.env = world, world.env
        self.user = self.env.create_user(f"user{next(world._ids)}", global_name=name)
        self.id, self.key = self.user.id, f"discord:{self.user.id}"
        self._members = {}

    def belong_to(self, group, admin=False):
        rights = discord.Permissions(manage_guild=admin)
        role = group[0].create_role(f"role{self.id}", permissions=rights)
        self._members[group[0].id] = group[0].add_member(self.user, roles=[role])
        return self

    def leave(self, group):
        group[0].remove_member(self._members.pop(group[0].id))

    def block_the_bot(self):
        """They close their private messages. Answers to their own commands still reach them."""
        path = f"/channels/{self.user.dm_channel.id}/messages"
        refusal = {"status": 403, "code": 50007, "message": "Cannot send messages to this user"}
        self.env.inject_error("POST", path, times=None, **refusal)

    def speak(self, language):
        self.world.clients[self.id]["locale"] = language

    async def table_link(self):
        return (await self.say("/play")).last.buttons["Play"]

    def member(self, group):
        if group[0].id not in self._members:
            self._members[group[0].id] = group[0].add_member(self.user)
        return self._members[group[0].id]

    async def say(self, text, group=None):
        name, options = slash_form(text)
        if group:
            result = await self.member(group).slash(group[1], name, **options)
        else:
            result = await self.user.slash(name, **options)
        return await self.answer(result)

    async def paste(self, text):
        box = await self.user.slash("position")
        return await self.answer(await self.user.submit_modal(box, {"cards": text}))

    async def upload(self, data):
        return await self.answer(await self.user.slash("position", file=("game.txt", data)))

    async def tap(self, seen, label):
        """The click carries the data that the button had when it was seen, as on a slow phone."""
        return await self.tap_data(seen, seen.buttons[seen.label(label)])

    async def tap_data(self, seen, data):
        # A slow phone still shows a message that has been deleted.
        stored = seen.source._message
        self.env.backend.messages[stored.channel_id].setdefault(seen.id, stored)
        guild_id = self.env.backend.get_channel(stored.channel_id).guild_id
        actor = self._members[guild_id] if guild_id else self.user
        present = stored.components
        button = {"type": 2, "style": 2, "label": "old", "custom_id": data}
        stored.components = stand_in = [{"type": 1, "components": [button]}]
        result = await actor.click(seen.source, custom_id=data)
        if stored.components is stand_in:
            stored.components = present
        return await self.answer(result)

    async def answer(self, result):
        assert result.acknowledged
        messages = [await discord_seen(m) for m in (result.response, *result.followups) if m]
        notices = [m for m in messages if m.source.ephemeral and not (m.png or m.file or m.buttons)]
        shown = [message for message in messages if message not in notices]
        return Answer(shown, "\n".join(notice.text for notice in notices))


async def discord_seen(message):
    shown, rows = message.message, message.components  # Each of these is built anew when read.
    files = {file.filename: await file.read() for file in shown.attachments}
    assert len(files) <= 1
    png = next((data for name, data in files.items() if name.endswith(".png")), None)
    buttons = {
        button["label"]: button.get("custom_id") or button["url"]
        for row in rows
        for button in row["components"]
    }
    text = re.sub(r"\\(.)", r"\1", message.content)
    file = None if png else next(iter(files.values()), None)
    private = message.ephemeral or shown.guild is None
    rings = not shown.flags.suppress_notifications
    return Seen(message.id, text, png, file, buttons, message, private, rings, len(rows))


def slash_form(text):
    """Fill a slash command's fields as a person would, from the words of the typed form."""
    name, _, rest = text.removeprefix("/").partition(" ")
    command, values, left = listed_commands(has_table=True, with_other_names=True)[name], {}, []
    if command.subcommands:
        first, _, rest = rest.partition(" ")
        name, command = f"{name} {first}", next(c for c in command.subcommands if c.name == first)
    options = command.options
    if rest.startswith("remind "):
        return name, {"remind": rest.removeprefix("remind ")}
    for word in rest.split():
        fitting = [o.name for o in options if word in [value for _, value in o.choices]]
        if fitting:
            values[fitting[0]] = word
        elif name == "tournament start" and re.fullmatch(r"\d+:\d\d|\w+day", word):
            values["at"] = f"{values.get('at', '')} {word}".strip()
        elif re.match("(seed|pysol):", word):
            values["seed"] = word
        else:
            left.append(word)
    if left:
        values[next(o.name for o in options if not o.choices and o.name != "seed")] = " ".join(left)
    return name, values
