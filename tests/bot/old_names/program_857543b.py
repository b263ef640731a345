"""A program that adds its own commands to the bot, using only the names of the first release."""

import asyncio
import itertools
from dataclasses import replace
from pathlib import Path
from unittest import mock

import bot.stock
from bot.commands import access, play
from bot.commands.boards import show
from bot.commands.context import Command, Context, DeclinedError
from bot.commands.table import COMMANDS
from bot.limits import Limits
from bot.messages import Chat, File, Look, Reply, Request, User
from bot.router import Router

from bot.players import SavedGame
from bot.storage import open_store
from bot.wording.scores import score_lines
from engine.moves import DEAL
from renderers.theme import theme_named

numbers = itertools.count()


async def deal_twice(context):
    assert isinstance(context, Context)
    return await play.play_chain(context, await context.live_game(), [DEAL, DEAL])


async def deal_by_hand(context):
    saved = await context.live_game()
    assert isinstance(saved, SavedGame)
    saved.update(saved.game.play(DEAL), context.now)
    await context.save(saved)
    return replace(show(context, saved, score_lines(saved)), in_place=False)


async def think(context):
    async def answer(context, found):
        return Reply(f"{found} after {(await context.game()).game.moves}", file=File("a.txt", b""))

    return context.later(lambda: asyncio.sleep(0, "found"), answer, await context.game())


async def in_groups(context):
    try:
        await access.this_group(context)
    except DeclinedError as declined:
        return Reply(declined.reply.notice, None, (), None, "declined")


async def main():
    for run in (deal_twice, deal_by_hand, think, in_groups):
        COMMANDS[run.__name__] = Command(run.__name__, "", run)
    store = await open_store(None, Path())
    router = Router(store)

    async def say(text):
        ids = (str(next(numbers)), User("mine", "1", "Ann"), Chat("mine", "1"))
        return await router.handle(Request.typed(*ids, text))

    assert "no game yet" in (await say("/deal_twice")).text
    await say("/new seed:a")
    reply = await say("/deal_twice")
    assert "Played: Deal, Deal." in reply.text
    assert (reply.in_place, reply.skippable, reply.game, reply.final) == (
        True,
        True,
        "casual",
        False,
    )
    reply = await say("/deal_by_hand")
    assert (reply.picture.view.moves, reply.in_place, reply.game) == (3, False, "casual")
    assert "Total: -3" in reply.text
    reply = await (await say("/think")).later()
    assert (reply.text, reply.file.name, reply.picture) == ("found after 3", "a.txt", None)
    assert (await say("/in_groups")).notice == "declined"

    assert Limits(0).admit("ann").notice.startswith("That is over 0")
    assert Look("dark").theme == theme_named("dark", four_colours=True)
    assert router.services.hosts == {}
    with mock.patch("bot.stock.FULL", 1):
        assert bot.deals.supply.FULL == 1
    assert bot.stock.FULL == bot.deals.supply.FULL == 12
    await router.services.stock.tasks.finish(0)
    await store.close()
    print("It all worked.")


asyncio.run(main())
