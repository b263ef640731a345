"""What the page hears of without asking, and which game it opens."""

import pytest

from engine.moves import DEAL
from tests.support.browser import PHONE
from tests.support.contests import DAY, club
from tests.support.internals import everything_stored
from tests.support.sockets import table_of
from tests.support.tables import won_game

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_race_is_followed_from_its_lobby_to_its_deadline(site, new_window, known_deal):
    group, ann, bob = club(site, "Ann", "Bob")
    window = await new_window(PHONE, timezone_id="Asia/Tokyo")
    await window.open(await ann.table_link())
    lobby = (await bob.say("/tournament start race", group)).last
    await ann.tap(lobby, "Join")
    await window.says("Starts in 9:", "#contest")
    await window.page.click("#contest button")
    await bob.tap(lobby, "Ready")
    await window.says("Bob✓ Ready", "dialog")
    await window.press_button("Ready")
    await window.says("Ann✓ Ready", "dialog")
    await site.advance(1)
    await window.says("Race", "#status")
    await window.play(DEAL)
    await bob.play(won_game().actions()[:40])
    await window.says("Place 2 of 2.", "#contest")
    await window.page.click("#contest button")
    await window.says("Jan 15, 6:00", "dialog")
    await bob.play(won_game().actions()[40:80])
    await window.says("80 moves", "dialog")
    await window.press_button("Close")
    await site.advance(3600)
    await window.says("The contest has closed, so your game counts as it stood.", "dialog")
    await window.says("Place 2 of 2. Rating", "dialog")


async def test_a_game_begun_elsewhere_is_offered_and_never_takes_the_cards_in_hand(
    site, new_window
):
    group, ann = club(site, "Ann")
    await ann.give(won_game().restart())
    window = await (await new_window()).open(await ann.table_link())
    await ann.say("/tournament start 2", group)
    await ann.say("/join", group)
    await window.says("You have begun another game", "#notices")
    await window.down(*await window.point(1))
    await window.move(*await window.point(10))
    await ann.say("/new wisp yes")
    await ann.say("/settings dark")
    await window.says("", "[data-theme=dark]")
    assert await window.page.locator(".held").count() == 1
    await window.up()
    await window.says("Wisp", "#status")
    await window.says("Not saved: 1→10 6♠", "#notices")
    await window.press_button("Open")
    await window.says("2 suits", "#status")


async def test_a_knockout_names_the_rival_and_offers_each_round(site):
    group, *players = club(site, "Ann", "Bob", "Cy", "Di")
    await players[0].say("/tournament start knockout 1h", group)
    for player in players:
        await player.say("/join", group)
    async with table_of(players[0]) as page:
        assert (await page.next("contests"))["lobby"]["count"] == 4
        await players[0].say("/tournament go", group)
        await site.advance(1)
        first = await page.next("offer")
        await page.ask("join", contest=first["target"])
        while not (news := await page.next("contests")).get("playing"):
            pass
        assert news["playing"]["rival"] in ("Bob", "Cy", "Di")
        await page.play(DEAL)
        other = next(p for p in players[1:] if p.user["first_name"] != news["playing"]["rival"])
        await other.say("/join", group)
        await other.say("/deal")
        for _step in range(3):
            await site.advance(1800)
        assert (await page.next("offer"))["target"] != first["target"]


async def test_a_duels_outcome_and_rematch_arrive_and_wait_at_home(site):
    ann, bob = site.person("Ann"), site.person("Bob")
    async with table_of(ann) as page, table_of(bob) as rival:
        duel = (await page.ask("duel"))["duel"]
        assert [(d["duel"], bool(d["invitation"])) for d in (await page.ask("duels"))["duels"]] == [
            (duel, True)
        ]
        for player, deals in ((page, 1), (rival, 2)):
            await player.ask("join", contest=duel)
            for _deal in range(deals):
                await player.play(DEAL)
            site.now += 1
            await player.ask("resign")
        await site.advance(DAY * 4)
        outcome = await page.next("offer")
        assert ("You beat Bob!" in outcome["text"], outcome["action"]) == (True, "rematch")
        await rival.ask("duel", rivalry=outcome["target"])
        assert (await page.next("offer"))["text"] == "Bob wants a rematch."
        assert [d["text"] for d in (await page.ask("duels"))["duels"]] == ["Bob wants a rematch."]


@pytest.mark.parametrize("kind", ["daily", "puzzle"])
async def test_reopening_returns_to_the_game_in_hand_until_the_chat_turns_to_another(site, kind):
    ann = site.person()
    async with table_of(ann) as page:
        in_hand = (await page.ask(kind))["table"]["game"]
    async with table_of(ann) as page:
        assert page.table["game"] == in_hand
    await ann.say("/new")
    async with table_of(ann) as page:
        assert page.table["isCasual"]


@pytest.mark.parametrize("where", ["chat", "page"])
async def test_being_erased_clears_the_page_and_a_reload_stores_nothing(site, new_window, where):
    ann = site.person("Zebedee")
    window = await (await new_window()).open(await ann.table_link())
    if where == "chat":
        await ann.say("/forget yes")
    else:
        await window.choose("Settings", "Erase my data", "Erase my data")
    await window.says("erased", "#link")
    assert await window.page.locator(".card").count() == 0
    await window.page.reload()
    await window.says("erased", "#link")
    assert "Zebedee" not in await everything_stored(site.store)
    await window.page.goto("about:blank")
    await window.open(await ann.table_link())
