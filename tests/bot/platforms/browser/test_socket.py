"""The socket's limits, and frames that are malformed or make no sense."""

import json
import random

import aiohttp
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.for_page import PAGE_FEATURES
from bot.page import frames
from bot.platforms.browser import connection, server
from tests.support.sockets import connect, table_of

in_loop = pytest.mark.asyncio(loop_scope="session")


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


DECODER = frames.FrameDecoder(PAGE_FEATURES.requests)
PAGE_FRAMES = [frames.Hello, frames.Ping, *PAGE_FEATURES.requests]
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
