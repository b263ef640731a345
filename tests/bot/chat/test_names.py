"""A player's name is shown as text, whatever is in it."""

from tests.support.contests import DAY, club
from tests.support.tables import won_game


async def test_a_name_is_never_a_mention_or_a_link(world):
    eve = world.person("@everyone <@1> *x* t.me/x")
    answer = await eve.say("/new", world.group())
    assert answer.text.replace("\u2060", "").startswith("@everyone <@1> *x* t.me/x")
    assert not any(live in answer.text for live in ("@everyone", "<@1>", "t.me"))


async def test_any_name_is_shown_as_text(world, known_deal):
    names = ["@everyone <@1>", "[x](http://a.b)", "سارة\u202e", "王小明", "😀" * 32]
    group, *people = club(world, *names)
    await people[0].say("/tournament start", group)
    for person in people:
        await person.say("/join", group)
        await person.play(won_game().actions()[:30])
    await world.advance(DAY)
    closing = (await world.posts(group))[-1]
    assert closing.png
    assert all(name in closing.text for name in ("سارة", "王小明", "everyone"))
    assert not any(live in closing.text for live in ("@everyone", "<@1>", "http://", "\u202e"))
