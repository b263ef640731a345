import json

import pytest

from bot.play import (
    ChangeSettings,
    EndTournament,
    EnterPuzzleRace,
    Forget,
    Join,
    ListGames,
    MakeMoves,
    NewGame,
    OpenGame,
    OpenPuzzleRace,
    PlayDaily,
    Reason,
    Resign,
    Review,
    SetReminders,
    StarGame,
    StartDuel,
    StartRace,
    StartTournament,
    StudyPosition,
)
from engine.moves import DEAL
from engine.tablefile import Table
from tests.support.acting import (
    ADMIN,
    CLUB,
    HOUR,
    MEMBER,
    PRIVATE,
    Actor,
    ranking,
    start_tournament,
    terms,
)
from tests.support.contests import DAY, club
from tests.support.internals import everything_stored
from tests.support.leaderboards import rated_places
from tests.support.tables import careless_game, short_win
from tests.support.workers import before_each_search


@pytest.mark.usefixtures("any_move_is_rated")
async def test_forget_erases_a_player_and_grants_no_second_attempt(store, play, ann, clock):
    zebedee = Actor(play, "Zebedee")
    key = zebedee.user.key
    for _ in range(2):
        await clock.advance(DAY)
        contest = await start_tournament(zebedee, [ann, zebedee])
        for player in (ann, zebedee):
            await player.deal()
    await zebedee.do(NewGame())
    await zebedee.do(Forget())

    stored = await everything_stored(store)
    assert "Zebedee" not in stored
    mentions = [json.loads(space) for space in stored.splitlines() if key in space]
    kept = [
        record
        for space in mentions
        for name, record in space["records"].items()
        if name == "player" or key in name
    ]
    assert (len(mentions), [bool(record["expires"]) for record in kept]) == (2, [True, True])
    assert await zebedee.refused(Join(MEMBER)) is Reason.ATTEMPT_USED
    await clock.advance(DAY)
    assert await ranking(play, contest) == await rated_places(play) == ["1 Ann"]


@pytest.mark.usefixtures("any_move_is_rated")
async def test_nothing_is_left_of_a_player_who_has_done_everything(store, play, ann, clock, roster):
    zebedee = Actor(play, "Zebedee")
    roster.admit(CLUB, zebedee.user)
    await zebedee.do(ChangeSettings(shows_name=True))
    await zebedee.do(SetReminders("19:00"))
    for origin in (MEMBER, PRIVATE):
        await zebedee.do(PlayDaily(origin))
        await zebedee.deal()
    for kind in ({}, {"knockout": True}, {"race": True}):
        await start_tournament(zebedee, [zebedee, ann], **kind)
        await zebedee.act(StartRace(MEMBER))
        await clock.advance(1)
        await zebedee.do(Join(MEMBER))
        await zebedee.deal()
        await zebedee.act(EndTournament(MEMBER))
        await clock.advance(HOUR)
    await zebedee.do(StartTournament(ADMIN, terms(), is_weekly=True))
    await ann.do(Join(PRIVATE, (await zebedee.do(StartDuel())).contest.id))
    await zebedee.do(EnterPuzzleRace((await zebedee.do(OpenPuzzleRace(CLUB))).race.id))
    await zebedee.give(careless_game())
    for action in (Resign(), Review(), StarGame(), NewGame(), MakeMoves([DEAL]), Resign()):
        await zebedee.do(action)
    for _ in range(2):
        await zebedee.do(StudyPosition(Table(short_win().restart(), moves=(DEAL,))))
    await zebedee.do(OpenGame((await zebedee.do(ListGames(only_starred=True))).rows[0][1].id))
    for _ in range(4 * 6):  # The weekly one comes back, and the month's champion is named.
        await clock.advance(0.75 * DAY)
    await zebedee.do(Forget())

    for space in map(json.loads, (await everything_stored(store)).splitlines()):
        lasting = {n: r for n, r in space.get("records", {}).items() if not r.get("expires")}
        if not space.get("name", "").startswith("jobs:test"):  # No platform serves these here.
            assert "zebedee" not in json.dumps([lasting, space.get("sets")]).lower(), space["name"]


async def test_a_hint_that_ends_after_forget_stores_nothing(chat, monkeypatch):
    ann = chat.person()
    ann.speak("de")
    await ann.say("/new")
    before_each_search(monkeypatch, lambda _task: ann.say("/forget yes"))
    await ann.say("/hint")
    assert "client_language" not in await everything_stored(chat.store)


async def test_nothing_is_left_of_a_player_who_has_shared_watched_and_been_watched(chat):
    group, ann, zebedee = club(chat, "Ann", "Zebedee")
    await zebedee.tap((await ann.say("/new", group)).last, "Watch")
    await ann.tap((await zebedee.say("/new", group)).last, "Watch")
    for text in ("/watch link", "/together", "/deal", "/together turns"):
        await zebedee.say(text, group)
    await chat.advance(10)
    await zebedee.say("/forget yes")
    await chat.advance(10)
    assert "zebedee" not in (await everything_stored(chat.store)).lower()
