"""The first minute, and the help, on Telegram and on Discord."""

from engine.variants import SPIDER
from tests.support.contests import club
from tests.support.internals import LESSONS
from tests.support.telegram_server import BOT


async def test_a_first_game_is_spider_with_one_suit(world):
    ann = world.person()
    answer = await ann.tap((await ann.say("/start")).last, "Play")
    view = (await ann.look()).view
    assert (view.variant, view.suits) == (SPIDER, 1)
    assert answer.last.png


async def test_rules_has_tips_and_scoring(world):
    ann = world.person()
    rules = (await ann.say("/rules")).text
    assert all(word in rules for word in ("Tips", "standard", "windows", "sun", "gigantic"))


async def test_the_tutorial_ends_in_under_ten_taps_and_leaves_the_game_alone(world):
    ann = world.person()
    await ann.say("/new")
    before, pictures = await ann.saved(), set()
    board = (await ann.tap((await ann.say("/start")).last, "Teach me")).last
    while "Play" not in board.buttons:
        pictures.add(board.png)
        board = (await ann.tap(board, next(iter(board.buttons)))).last
    assert (await ann.say("/tutorial")).last.png in pictures
    assert len(pictures) == len(LESSONS) < 9
    assert await ann.saved() == before
    assert "Deal (5)" in (await ann.tap(board, "Play")).last.buttons


async def test_added_to_a_telegram_group_it_says_one_thing_with_four_buttons(telegram):
    group, ann = club(telegram, "Ann")
    bot = {"user": BOT}
    change = {
        "old_chat_member": bot | {"status": "left"},
        "new_chat_member": bot | {"status": "member"},
    }
    telegram.server.push(my_chat_member={"chat": group, "from": ann.user, "date": 1, **change})
    await ann.say("", group, new_chat_members=[BOT])
    await ann.say("/start@SpiderTestBot true", group)
    await telegram.advance(1)
    (hello,) = await telegram.posts(group)
    assert list(hello.buttons) == ["Play together", "Today's daily", "Race now", "Set up…"]
    zones = await ann.tap_through(hello, "Set up", "Daily settings", "Time zone")
    zones = (await ann.tap(zones, "Americas")).last
    assert "America/Buenos_Aires" in (await ann.tap(zones, "Buenos Aires")).text
    assert "The first to finish wins" in (await ann.tap(hello, "Race now")).text


async def test_added_to_a_discord_server_it_says_hello_where_it_may(discord):
    group, ann = club(discord, "Ann")
    await ann.say("/new")
    await discord.discord.client.on_guild_join(discord.discord.client.get_guild(group[0].id))
    await discord.advance(1)
    (hello,) = await discord.posts(group)
    assert "Daily 2027-01-15" in (await ann.tap(hello, "Today's daily")).text
