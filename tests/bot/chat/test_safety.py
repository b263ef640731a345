"""Damage, limits, forgery and erasure."""

import json
import random
from io import BytesIO

import pytest

from bot.chat.commands.menu import COMMANDS, UNLISTED
from bot.chat.requests import Request
from bot.cli.backup_file import write_backup
from bot.play.limits import SEARCHES_PER_MINUTE, Limits
from bot.players.identity import Chat, User
from bot.players.keys import game_name, player_space
from bot.storage.base import StoreError, Write
from bot.storage.records import DAMAGED, SetAside, load
from tests.support.contests import DAY, club, places
from tests.support.world import World

PIECES = [
    "",
    " ",
    "|",
    "1",
    "0",
    "-1",
    "99999999999999999999",
    "²",
    "٣",
    "x",
    "d_",
    "join_",
    "{",
    "*",
]
PIECES += ["yes", "play", "fill", "3 7", "seed:", "«", "\x00", "😀", ".", ":", "casual", "daily"]


async def everything(store):
    await write_backup(store, file := BytesIO())
    return file.getvalue().decode()


@pytest.mark.logs_errors
@pytest.mark.parametrize("damage", [b"\xff{", b'{"format":1,"id":"a","table":{"format":1}}'])
async def test_a_damaged_game_is_set_aside_and_reported(world, caplog, damage):
    ann = world.person()
    await ann.say("/new")
    space, name = player_space(ann.key), game_name((await ann.saved()).id)
    await world.store.commit(space, {}, [Write(name, damage)])
    assert "damaged" in (await ann.say("/board")).text
    assert (await ann.say("/new")).last.png
    ((place, _),) = await world.store.members(space, DAMAGED)
    assert (await load(world.store, space, place, SetAside)).data == damage
    assert f"{name} of {space}" in caplog.text


@pytest.mark.parametrize("inner", [False, True])
async def test_a_game_of_a_newer_format_is_left_alone(world, inner):
    ann = world.person()
    await ann.say("/new")
    space, name = player_space(ann.key), game_name((await ann.saved()).id)
    record = json.loads((await world.store.read(space, [name]))[0].data)
    (record["table"] if inner else record)["format"] = 99
    await world.store.commit(space, {}, [Write(name, json.dumps(record).encode())])
    before = await world.store.read(space, [name])
    for command in ("/deal", "/new"):
        assert "newer version" in (await ann.say(command)).text
    assert await world.store.read(space, [name]) == before


async def test_a_move_sent_while_the_store_is_down_is_played_when_it_is_back(world, monkeypatch):
    ann, read, failures = world.person(), world.store.read, iter(range(3))
    await ann.say("/new seed:a")

    async def failing_read(space, names):
        if next(failures, None) is not None:
            raise StoreError("down")
        return await read(space, names)

    monkeypatch.setattr(world.store, "read", failing_read)
    answer = await ann.say("/deal")
    assert (answer.text.count("storage is down"), "Played: Deal" in answer.text) == (1, True)
    assert (await ann.game()).history == "D"

    failures, board = iter(range(3)), answer.last
    await ann.tap(board, "Undo")
    assert (await ann.game()).history == "D U"
    assert "Took back" in (board.source.content if world.env else board.source.text)


async def test_past_a_limit_comes_one_refusal_and_others_play_on(redis_url, monkeypatch):
    now = [0]
    async with World(redis_url, "telegram", limits=Limits(300, lambda: now[0])) as world:
        (group, ann, bob), server = club(world, "Ann", "Bob"), world.server
        for text in ["/new seed:a", *["d, u"] * 330]:
            server.say(ann.user, text)
        await world.settle()
        assert sum("over 300" in message.text for message in server.touched) == 1
        assert (await ann.game()).moves == 2 * 299
        assert (await bob.say("/new wisp")).last.png
        now[0] += 60
        assert (await ann.say("/deal")).last.png

        answers = [(await bob.say("/check")).text for _ in range(SEARCHES_PER_MINUTE + 1)]
        assert ["too many" in answer for answer in answers[-2:]] == [False, True]
        assert "Hint:" in (await bob.say("/hint")).text

        monkeypatch.setattr("bot.play.tournaments.MAX_STARTS", 1)
        for text in ("start seed:a", "cancel"):
            await ann.say(f"/tournament {text}", group)
        assert "a day" in (await ann.say("/tournament start", group)).text
        await world.advance(DAY)
        assert "Join" in (await ann.say("/tournament start", group)).last.buttons


async def test_forged_buttons_touch_no_other_game_and_no_admin_action(world):
    group, ann, eve = club(world, "Ann", "Eve")
    await ann.say("/tournament start", group)
    await ann.say("/join", group)
    await ann.say("/deal")
    saved, board = await ann.saved(), (await eve.say("/new", group)).last
    before = (await ann.say("/standings", group)).text
    orders = ["deal|", "undo|", "resign|yes", "forget|yes", f"games|{saved.id}", "daily|09:00"]
    orders += [
        f"tournament|{word}" for word in ("end", "cancel", "disqualify Ann", "restrict", "link")
    ]
    for order in orders:
        for owner in (ann.id, eve.id, ""):
            for stamp in (saved.stamp, ""):
                answer = await eve.tap_data(board, f"1|{order}|{owner}|{stamp}")
                assert "Tournament ·" not in answer.text
    await world.advance(0)
    assert (await ann.saved(), (await ann.say("/standings", group)).text) == (saved, before)
    stored = await everything(world.store)
    assert not any(word in stored for word in ("admins_only", "link_code", "post_at"))


async def test_fuzzed_buttons_and_moves_never_fail_and_a_refusal_changes_nothing(telegram):
    chance, ann = random.Random(1), telegram.person()
    user, chat = User("telegram", str(ann.id), "Ann"), Chat("telegram", str(ann.id))
    await ann.say("/new seed:a")
    for number in range(2500):
        before = await ann.saved()
        text = "".join(chance.choices(PIECES + list("1234567890 ,;->"), k=chance.randrange(4)))
        stamp = chance.choice([before.stamp if before else "", "", chance.choice(PIECES)])
        data = f"1|{chance.choice([*COMMANDS, *UNLISTED, *PIECES])}|{text}|{ann.id}|{stamp}"
        request = Request.tapped(f"f{number}", user, chat, data)
        if number % 2:
            request = Request.typed(
                f"f{number}", user, chat, f"/move {text}{chance.choice(PIECES)}"
            )
        reply = await telegram.router.handle(request)
        assert "went wrong" not in reply.notice, request
        if reply.notice:
            after = await ann.saved()
            assert (after and after.game) == (before and before.game), request


async def test_forget_erases_a_player_and_grants_no_second_attempt(world):
    group, ann, bob = club(world, "Ann", "Zebedee")
    for _ in range(2):
        await world.advance(DAY)
        await bob.say("/tournament start", group)
        for person in (ann, bob):
            await person.say("/join", group)
            await person.say("/deal")
    await bob.say("/new")
    question = (await bob.say("/forget")).last
    assert await bob.saved()
    await bob.tap(question, "Erase")
    stored = await everything(world.store)
    assert "Zebedee" not in stored
    mentions = [
        space for space in map(json.loads, stored.splitlines()) if bob.key in json.dumps(space)
    ]
    kept = [
        item
        for space in mentions
        for name, item in space["records"].items()
        if name == "player" or bob.key in name
    ]
    assert (len(mentions), [bool(item["expires"]) for item in kept]) == (2, [True, True])
    assert "one attempt" in (await bob.say("/join", group)).text
    await world.advance(DAY)
    for command in ("/standings", "/leaderboard all"):
        assert places((await ann.say(command, group)).text) == ["1 Ann"]


async def test_a_repeated_picture_is_uploaded_once_and_a_lost_one_again(telegram):
    ann, bob, server = telegram.person(), telegram.person(), telegram.server
    boards = [(await person.say("/new seed:a")).last.png for person in (ann, bob)]
    assert (boards[0], server.uploads) == (boards[1], 1)
    server.photos.clear()
    assert ((await ann.say("/board")).last.png, server.uploads) == (boards[0], 2)
