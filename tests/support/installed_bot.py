"""Plays on an installed bot: python -m tests.support.installed_bot COMMAND FOLDER

`COMMAND run` serves Telegram, Discord and the page from Redis. On each of the three, a player wins
a casual game, and two play a ranked tournament to its closing post. Then a game is won on the page
of `COMMAND web`, from SQLite.
"""

import asyncio
import itertools
import json
import subprocess
import sys
import time
from pathlib import Path

from bot.storage import open_store
from engine.lines import read_line
from engine.moves import DEAL, Move
from tests.support.browser import Window, chromium
from tests.support.discord_server import BOT, DiscordServer, Interaction, reply
from tests.support.mini_app import launch_data, launch_url
from tests.support.process import BotProcess
from tests.support.redis_server import RedisServer, free_port
from tests.support.tables import short_win
from tests.support.telegram_server import TelegramServer
from tests.support.waiting import until

# Python runs this as it starts. No setting can point discord.py at another server.
SITECUSTOMIZE = """
import atexit, pathlib, sys

def note_modules():
    files = [sys.modules[name].__file__ for name in ("bot", "engine", "renderers")]
    pathlib.Path("modules.txt").write_text("\\n".join(files))

if sys.orig_argv[-1] == "run":
    import discord, yarl

    discord.http.Route.BASE = "{url}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("{url}").with_scheme("ws")
    atexit.register(note_modules)
"""
_ids = itertools.count(1)


class DiscordWithGuild(DiscordServer):
    """It has one server with one channel, where every member is an admin."""

    GUILD, CHANNEL = "70", "71"

    def __init__(self):
        super().__init__()
        self.buttons, self.posts = {}, []

    async def interact(self, user, kind, data):
        """Returns the text of the answer."""
        interaction = Interaction(next(self._ids))
        self.interactions[str(interaction.id)] = interaction
        admin = str(1 << 3 | 1 << 10 | 1 << 11)  # Administrator, View Channel, Send Messages
        channel = {"id": self.CHANNEL, "type": 0, "name": "general", "position": 0}
        event = {
            "id": str(interaction.id),
            "token": str(interaction.id),
            "type": kind,
            "version": 1,
            "application_id": BOT["id"],
            "locale": "en-US",
            "attachment_size_limit": 2**23,
            "guild_id": self.GUILD,
            "channel": channel,
            "member": {"user": user, "roles": [], "flags": 0, "permissions": admin},
            "app_permissions": admin,
            "data": data,
        }
        if "custom_id" in data:
            event["message"] = self._message()
        await self._dispatch(self.sessions[0], "INTERACTION_CREATE", event)
        return "\n".join(await until(lambda: interaction.texts))

    def _message(self):
        return {"id": "5", "channel_id": self.CHANNEL, "author": BOT, "type": 0, "content": ""}

    async def _serve(self, request):
        if request.path.startswith(f"/guilds/{self.GUILD}/members/"):
            return reply({})
        if request.path.startswith(f"/channels/{self.CHANNEL}/messages") and request.body_exists:
            if request.method == "POST":
                self.posts.append((await message_in(request))["content"])
            return reply(self._message())
        return await super()._serve(request)

    async def _answer(self, request, interaction, is_first):
        response = await super()._answer(request, interaction, is_first)
        for row in (await message_in(request)).get("components", []):
            self.buttons |= {button["label"]: button for button in row["components"]}
        return response


async def message_in(request):
    if request.content_type.startswith("multipart"):
        body = json.loads((await request.post())["payload_json"])
    else:
        body = await request.json() if request.body_exists else {}
    return body.get("data") or body


class DiscordPlayer:
    def __init__(self, server, name):
        self.server = server
        self.user = BOT | {"id": str(next(_ids)), "bot": False, "global_name": name}
        self.key = f"discord:{self.user['id']}"

    async def _command(self, name, subcommand=None, **values):
        options = [{"name": key, "type": 3, "value": value} for key, value in values.items()]
        if subcommand:
            options = [{"name": subcommand, "type": 1, "options": options}]
        data = {"id": "1", "name": name, "type": 1, "options": options}
        return await self.server.interact(self.user, 2, data)

    async def start_game(self, seed):
        await self._command("new", variant="wisp", suits="1", seed=seed)

    async def start_tournament(self):
        await self._command("tournament", "start", variant="wisp", suits="1")

    async def join(self):
        tap = {"custom_id": self.server.buttons["Join"]["custom_id"], "component_type": 2}
        await self.server.interact(self.user, 3, tap)

    async def play(self, actions):
        for chain in chains(actions):
            answer = await self._command("move", move=chain)
        return answer

    async def win(self, actions):
        assert "You won" in await self.play(actions)

    async def end_tournament(self):
        await self._command("tournament", "end")

    def group_posts(self):
        return self.server.posts


class TelegramPlayer:
    def __init__(self, server, group, name):
        self.server, self.group = server, group
        self.user = {"id": next(_ids), "is_bot": False, "first_name": name}
        self.key = f"telegram:{self.user['id']}"
        server.members[group["id"]][self.user["id"]] = "creator"

    async def _say(self, text, group=None):
        """Returns the first message that the bot then sends or edits in that chat."""
        chat, mark = (group or self.user)["id"], len(self.server.touched)
        self.server.say(self.user, text, group)
        return (await until(lambda: [m for m in self.server.touched[mark:] if m.chat == chat]))[0]

    def _follow(self, label):
        """Tap a link on the tournament's post."""
        link = self.server.history(self.group["id"])[0].buttons[label]
        return self._say(f"/start {link.partition('?start=')[2]}")

    async def start_game(self, seed):
        await self._say(f"/new wisp 1 {seed}")

    async def start_tournament(self):
        post = await self._say("/tournament start wisp 1", self.group)
        assert "Join" in post.buttons, post.text

    async def join(self):
        await self._follow("Join")

    async def play(self, actions):
        for chain in chains(actions):
            await self._say(f"/move {chain}")

    async def win(self, actions):
        mark = len(self.server.touched)
        await self.play(actions)
        await until(lambda: any("You won" in m.text for m in self.server.touched[mark:]))

    async def end_tournament(self):
        self.server.say(self.user, "/tournament end", self.group)

    def group_posts(self):
        return [message.text for message in self.server.history(self.group["id"])]


class PagePlayer(TelegramPlayer):
    """Opens the page from Telegram, and drags the cards."""

    def __init__(self, server, group, name, browser):
        super().__init__(server, group, name)
        self.browser, self.window = browser, None

    async def _open(self, invitation):
        if self.window:
            await self.window.page.close()
        url = launch_url(invitation.buttons["Play"], launch_data(self.user, time.time()))
        self.window = await (await Window.new(self.browser)).open(url)

    async def start_game(self, seed):
        await self._open(await self._say(f"/new wisp 1 {seed}"))

    async def join(self):
        await self._open(await self._follow("Play"))

    async def play(self, actions):
        for action in actions:
            await self.window.play(action)
        await self.window.shows(len(actions))

    async def win(self, actions):
        await self.window.win(actions)
        assert not self.window.errors


def chains(actions):
    """The actions as a player types them, 40 to a message."""
    words = [
        f"{a.source + 1} {a.target + 1} x{a.count}" if isinstance(a, Move) else "d" for a in actions
    ]
    return [";".join(words[start : start + 40]) for start in range(0, len(words), 40)]


async def winning_line(store, player):
    """The proof of their ranked deal, which only someone who reads the store can have."""
    (record,) = await store.read(f"p:{player.key}", ["player"])
    (contest_id,) = json.loads(record.data)["contests"]
    (record,) = await store.read(f"t:{contest_id}", ["contest"])
    return read_line(json.loads(record.data)["proof"])


async def play_a_game_and_a_tournament(place, store, ann, bob):
    await ann.start_game(short_win().seed)
    await ann.win(short_win().actions())
    await ann.start_tournament()
    await bob.join()
    await bob.play([DEAL])
    await ann.join()
    await ann.win(await winning_line(store, ann))
    await ann.end_tournament()
    (closing_post,) = await until(lambda: [text for text in ann.group_posts() if "🏁" in text])
    assert "Ann – won" in closing_post
    assert closing_post.index("Ann") < closing_post.index("Bob")
    print(f"A game and a tournament were won {place}.", flush=True)


async def play_over_redis(command, folder, browser):
    with RedisServer(folder) as redis:
        async with TelegramServer() as telegram, DiscordWithGuild() as discord:
            (folder / "site").mkdir()
            (folder / "site/sitecustomize.py").write_text(SITECUSTOMIZE.format(url=discord.url))
            address = f"127.0.0.1:{free_port()}"
            settings = {"SPIDER_PUBLIC_URL": f"http://{address}", "SPIDER_WEB_LISTEN": address}
            settings["PYTHONPATH"] = str(folder / "site")  # In place of the checkout.
            bot = BotProcess(folder, redis.url, telegram, discord, **settings)
            bot.command = [command]
            groups = [{"id": -next(_ids), "type": "supergroup", "title": "Club"} for _ in range(2)]
            places = {
                "on Telegram": lambda name: TelegramPlayer(telegram, groups[0], name),
                "on Discord": lambda name: DiscordPlayer(discord, name),
                "on the page": lambda name: PagePlayer(telegram, groups[1], name, browser),
            }
            store = await open_store(redis.url, folder)
            async with bot:
                try:
                    await bot.ready()
                    await until(lambda: discord.sessions)
                    async with asyncio.TaskGroup() as tasks:
                        for place, player in places.items():
                            ann, bob = player("Ann"), player("Bob")
                            tasks.create_task(play_a_game_and_a_tournament(place, store, ann, bob))
                    assert await bot.end() == 0
                finally:
                    print(bot.log, file=sys.stderr)
                    await store.close()
    assert "Traceback" not in bot.log
    assert " ERROR " not in bot.log
    environment = Path(command).resolve().parents[1]
    for file in (folder / "modules.txt").read_text().splitlines():
        assert Path(file).resolve().is_relative_to(environment), f"{file} is not the installed one"


async def play_on_the_local_page(command, folder, browser):
    data = folder / "local"  # The games in the folder itself have been moved to Redis.
    place = {"cwd": folder, "env": {"SPIDER_DATA_DIR": str(data)}, "text": True}
    subprocess.run(
        [command, "chat", "--user", "ci"],
        input=f"/new wisp 1 {short_win().seed}",
        stdout=subprocess.DEVNULL,
        check=True,
        **place,
    )
    with subprocess.Popen([command, "web", "--user", "ci"], stdout=subprocess.PIPE, **place) as web:
        try:
            window = await (await Window.new(browser)).open(web.stdout.readline().strip())
            await window.win(short_win().actions())
            assert not window.errors
        finally:
            web.terminate()
    print("A game was won on the local page.")


async def main(command, folder):
    async with chromium() as browser:
        await play_over_redis(command, Path(folder), browser)
        await play_on_the_local_page(command, Path(folder), browser)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
