"""The socket alone: who gets in, what they are sent, and the limits."""

import json
import random
from dataclasses import replace

import aiohttp
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.platforms.browser import connection, frames, server
from bot.platforms.browser.requests import REQUESTS
from bot.platforms.telegram.launch_data import read_launch_data
from bot.players.keys import game_name, player_space
from bot.storage.records import transact
from engine.game import Game
from engine.moves import DEAL
from engine.rules import legal_actions
from engine.saving.record import dump_game
from engine.variants import SPIDER
from tests.support.contests import DAY, club
from tests.support.mini_app import launch_data
from tests.support.sockets import connect, key_of, table_of
from tests.support.tables import WINNING_SEED

in_loop = pytest.mark.asyncio(loop_scope="session")


def with_other_hidden_cards(game):
    """The cards that three moves and one deal could show stay; the rest, and the seed, change."""
    position = game.position
    hidden = [*position.stock[10:], *(card for pile in position.face_down for card in pile[:-3])]
    random.Random(1).shuffle(hidden)
    down = tuple((*(hidden.pop() for _ in pile[:-3]), *pile[-3:]) for pile in position.face_down)
    other = replace(position, face_down=down, stock=(*position.stock[:10], *hidden))
    assert other.face_down != position.face_down
    assert other.stock != position.stock
    return Game(other, other, game.scoring, "seed:another")


@in_loop
@pytest.mark.parametrize("is_ranked", [False, True], ids=["casual", "ranked"])
async def test_two_tables_that_differ_only_in_hidden_cards_give_the_same_frames(site, is_ranked):
    first = Game.new(SPIDER, 4, "a")
    group, ann = club(site, "Ann")
    await ann.give(first)
    if is_ranked:
        await ann.say("/tournament start hints seed:a 4", group)
        await ann.say("/join", group)
    saved = await ann.saved()
    transcripts = []
    for number, game in enumerate((first, with_other_hidden_cards(first))):

        async def lay_out(records, game=game):
            saved.table = dump_game(game)
            records.put(game_name(saved.id), saved)

        await transact(site.store, player_space(ann.key), lay_out)
        async with table_of(ann) as page:
            for _ in range(3):
                await page.ask("hint")
                await page.play(action := legal_actions(game.view())[0])
                game = game.play(action)
            await page.ask("move", source=0, target=0, count=1)
            for kind in ("deal", "undo", "redo", "hint", "games", "review", "finish"):
                await page.ask(kind)
            if is_ranked:
                for kind in ("check", "restart", "resign", "standings"):
                    await page.ask(kind)
        for frame in page.frames:
            for own_field in ("id", "session", "isNewcomer"):
                frame.pop(own_field, None)
        transcripts.append(page.frames)
        assert "seed:" not in json.dumps(page.frames), number
    assert len(transcripts[0]) > 14
    assert transcripts[0] == transcripts[1]


@in_loop
async def test_contest_rules_hold_and_the_seed_comes_only_with_the_close(site, known_deal):
    group, ann, bob = club(site, "Ann", "Bob")
    start = (await ann.say("/tournament start", group)).last.buttons["Play"].partition("play_")[2]
    async with table_of(site.person("Stranger"), start=start) as page:
        assert page.welcome["refusal"]["reason"] == "not_member"
        assert page.table["isCasual"]
        assert (await page.ask("standings", game=start[5:]))["refusal"]["reason"] == "no_game"
    async with table_of(bob, start=start) as page:
        await page.play(DEAL)
        reasons = [
            (await page.ask(kind))["refusal"]["reason"] for kind in ("undo", "hint", "check")
        ]
        assert reasons == ["illegal", "hints_off", "secret"]
        assert WINNING_SEED not in json.dumps(page.frames)
        await site.advance(DAY)
        assert (await page.next("table"))["table"]["ending"]["seed"] == WINNING_SEED


def test_the_published_launch_data_is_accepted():
    """A vector from aiogram's tests."""
    data = (
        "auth_date=1650385342&query_id=test&user=%7B%22id%22%3A42%2C%22first_name%22%3A%22Test%22%7D"
        "&hash=46d2ea5e32911ec8d30999b56247654460c0d20949b6277af519e76271182803"
    )
    assert read_launch_data(data, "42:TEST", 1650385342).user.key == "telegram:42"


@in_loop
async def test_only_a_true_and_fresh_proof_signs_in(site):
    ann = site.person("Änn & Co")
    good = ann.launch_data(signature="abc", blank="")
    false_proofs = [
        ("telegram", good.replace(str(ann.id), "1")),
        ("telegram", good.replace("signature=abc&", "")),
        ("telegram", good[:-1] + "é"),
        ("telegram", launch_data(ann.user, site.now, token="1:other")),
        ("telegram", launch_data(ann.user, site.now - DAY - 1)),
        ("telegram", ""),
        ("link", f"telegram.{ann.id}.{'A' * 22}"),
        ("session", "telegram.}*.x"),
    ]
    for by, proof in false_proofs:
        async with connect(site.settings.public_url) as page:
            assert (await page.hello(by, proof))["why"] == "signed_out"
    assert await ann.saved() is None
    async with connect(site.settings.public_url) as page:
        assert (await page.hello("telegram", good))["type"] == "welcome"


@in_loop
async def test_a_link_expires_its_session_outlives_it_and_forget_revokes_both(discord_site):
    ann = discord_site.person()

    async def opens(by, proof):
        async with connect(discord_site.settings.public_url) as page:
            return (await page.hello(by, proof))["type"] == "welcome"

    old_key = key_of(await ann.table_link())
    async with table_of(ann) as page:
        session = page.welcome["session"]
        discord_site.now += 3601
        assert not await opens("link", old_key)
        assert await opens("session", session)
        key = key_of(await ann.table_link())
        (stored,) = await discord_site.store.read(player_space(ann.key), ["player"])
        assert key[-22:].encode() not in stored.data
        await ann.tap((await ann.say("/forget")).last, "Erase")
        while (frame := await page.receive())["type"] != "bye":
            pass
        assert frame["why"] == "signed_out"
    assert not await opens("link", key)
    assert not await opens("session", session)


@in_loop
async def test_a_foreign_origin_or_host_is_refused_and_the_policy_is_strict(site):
    url = site.settings.public_url
    rebound = f"evil.example:{site.settings.web_listen.port}"
    for headers, status in (
        ({"Origin": "https://evil.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": f"http://{rebound}", "Host": rebound}, 421),
    ):
        with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
            async with connect(url, **headers):
                pass
        assert refused.value.status == status
    async with aiohttp.ClientSession() as session:
        assert (await session.get(url, headers={"Host": rebound})).status == 421
        assert (await session.get(url + "static/1/..%2fserver.py")).status == 404
        policy = (await session.get(url)).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert policy.endswith("frame-ancestors https://web.telegram.org")
    assert "unsafe" not in policy


@in_loop
async def test_each_limit_has_its_own_refusal(site, monkeypatch):
    url, ann = site.settings.public_url, site.person()
    async with table_of(ann) as page:
        await page.socket.send_str("x" * (frames.MAX_FRAME + 1))
        assert (await page.socket.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    async with table_of(ann) as page:
        await page.socket.send_json(page.frame("move", source=-1))
        assert "$.source" in (await page.receive())["detail"]
    async with table_of(ann) as page:
        monkeypatch.setattr(connection, "_RATE_SECONDS", 1000)
        for _ in range(600):
            await page.socket.send_json({"type": "ping"})
        kinds = [(await page.receive())["type"] for _ in range(600)]
        assert (kinds.count("pong"), page.frames[-1]["why"]) == (599, "too_fast")
    monkeypatch.setattr(server, "MAX_PER_PLAYER", 1)
    async with table_of(ann) as older, table_of(ann):
        assert (await older.receive())["why"] == "replaced"
        monkeypatch.setattr(server, "MAX_CONNECTIONS", 1)
        async with connect(url) as page:
            assert (await page.receive())["why"] == "full"
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 9)
    monkeypatch.setattr(connection, "LOGIN_SECONDS", 0)
    async with connect(url) as page:
        assert (await page.receive())["detail"] == "no hello came"


DECODER = frames.FrameDecoder(REQUESTS)
PAGE_FRAMES = [frames.Hello, frames.Ping, *REQUESTS]
KINDS = [kind.__struct_config__.tag for kind in PAGE_FRAMES]
FIELDS = sorted({field for kind in PAGE_FRAMES for field in kind.__struct_fields__})
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.integers(0, 12),
    st.lists,
    max_leaves=3,
)
near_frames = st.builds(
    lambda kind, rest: json.dumps({"type": kind, "id": "a", "game": "b", "revision": 0} | rest),
    st.sampled_from(KINDS),
    st.dictionaries(st.sampled_from(FIELDS), values, max_size=3),
)


@settings(max_examples=400)
@given(near_frames | st.text() | st.binary() | st.just('{"x":' + "[" * 8000))
def test_the_parser_gives_a_frame_or_its_own_error(text):
    try:
        frame = DECODER.decode(text)
    except frames.BadFrameError as error:
        frame = str(error)
    assert frame
    assert isinstance(frame, str | frames.PageFrame)


@in_loop
async def test_any_frame_that_parses_is_answered_and_only_accepted_moves_count(site):
    chance, ann = random.Random(1), site.person()
    await ann.say("/new seed:a")
    kinds = ["move"] * 6 + ["deal", "collect", "undo", "redo", "plan", "open", "standings"]
    async with table_of(ann) as page:
        for _ in range(250):
            numbers = {
                name: chance.choice([0, 1, 1, 2, 5, 9, 10, 255]) for name in ("source", "column")
            }
            numbers |= {"count": chance.choice([None, 1, 1, 2, 255])}
            numbers |= {"target": chance.choice([None, None, 0, 3, 9, 200])}
            before = page.table["revision"]
            answer = await page.ask(chance.choice(kinds), **numbers)
            assert "refusal" not in answer or page.table["revision"] == before
        assert (await ann.game()).moves == page.table["revision"] > 20
