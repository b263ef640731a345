"""Who may do what at a shared table."""

from itertools import combinations

import pytest

from bot.play import Reason
from engine.moves import DEAL
from engine.rules import legal_moves
from tests.support.contests import DAY, club
from tests.support.shared_tables import board_in, shared_game, start_together, tap_data, words_for
from tests.support.tables import moves_to_a_quiet_one, won_game


@pytest.fixture
async def table(chat):
    """Bob has started it. Ann is an admin."""
    chat.here, chat.ann, chat.bob, chat.cy = club(chat, "Ann", "Bob", "Cy")
    chat.board = await start_together(chat, chat.bob, chat.here)
    return chat


async def game_at(table):
    return await shared_game(table.store, table.here)


async def test_a_late_tap_is_played_only_if_nobody_has_touched_its_columns(table):
    seen = await game_at(table)
    moves = legal_moves(seen.view().face_up)
    first, apart = next(
        (a, b) for a, b in combinations(moves, 2) if not {a.source, a.target} & {b.source, b.target}
    )
    await table.bob.tap_data(table.board, tap_data(seen, first))
    await table.cy.tap_data(table.board, tap_data(seen, apart))
    for late in (first, DEAL):
        assert "Bob was first" in (await table.ann.tap_data(table.board, tap_data(seen, late))).text
    assert list((await game_at(table)).game.actions()) == [first, apart]


async def test_a_member_undoes_only_their_own_last_moves(table):
    for member in (table.bob, table.cy, table.cy):
        await member.say("/deal", table.here)
    assert "Only Cy can take that move back" in (await table.bob.say("/undo", table.here)).text
    assert "Only Bob" in (await table.cy.say("/move u, u, u", table.here)).text
    assert (await game_at(table)).depth == 1


@pytest.mark.parametrize("word", ["restart", "end", "new", "turns", "spider 2"])
async def test_only_the_starter_an_admin_or_a_day_of_silence_can_undo_it_all(table, word):
    async def is_allowed(member):
        await table.ann.say("/together new 1", table.here)
        await table.ann.say("/together end", table.here)
        await table.bob.say("/together 1", table.here)
        await table.bob.say("/deal", table.here)
        await table.advance(silence)
        before = await game_at(table)
        answer = await member.say(f"/together {word}", table.here)
        is_unchanged = await game_at(table) == before
        assert answer.refuses(Reason.TABLE_IN_USE) == is_unchanged
        return not is_unchanged

    silence = DAY - 60
    assert [await is_allowed(m) for m in (table.cy, table.bob, table.ann)] == [False, True, True]
    silence = DAY
    assert await is_allowed(table.cy)


async def test_a_turn_lasts_to_the_next_new_card_and_an_idle_player_is_passed_over(table):
    *turning, quiet = moves_to_a_quiet_one()
    for action in turning:
        await table.bob.say(f"/together {words_for(action)}", table.here)
    await table.bob.say("/together turns", table.here)
    for member in (table.cy, table.ann):
        await member.tap(await board_in(table, table.here), "Sit down")
    assert "It is Bob's turn" in (await table.cy.say("/deal", table.here)).text
    await table.bob.say(f"/together {words_for(quiet)}", table.here)
    assert "Bob's turn" in (await board_in(table, table.here)).text
    onwards = iter(won_game().actions()[len(turning) + 1 :])
    while "Bob's turn" in (await board_in(table, table.here)).text:
        hidden = sum((await game_at(table)).view().face_down)
        await table.bob.play([next(onwards)], table.here)
    assert sum((await game_at(table)).view().face_down) == hidden - 1
    assert (
        "Cy's turn, until a new card shows. Then Ann, Bob."
        in (await board_in(table, table.here)).text
    )
    await table.advance(60)
    assert "Ann's turn" in (await board_in(table, table.here)).text
    await table.ann.play([next(onwards)], table.here)
    assert (await game_at(table)).sharing.recent[-1].player == table.ann.key


async def test_it_enters_each_movers_history_and_touches_nothing_else_of_theirs(table):
    await table.cy.say("/new 2")
    await table.cy.say("/deal")
    own = await table.cy.saved()
    actions = won_game().actions()
    await table.cy.play(actions[:50], table.here)
    await table.bob.play(actions[50:], table.here)
    await table.advance(6)
    assert await table.cy.saved() == own
    for member, has_it in ((table.cy, True), (table.bob, True), (table.ann, False)):
        assert ("Together" in (await member.say("/history")).text) == has_it
        assert not any(t.won for t in (await member.profile()).statistics.tallies.values())


async def test_a_member_with_a_game_of_their_own_in_the_group_moves_in_the_last_one_used(table):
    await table.cy.say("/new", table.here)
    await table.cy.say("/deal", table.here)
    await table.cy.say("/together deal", table.here)
    await table.cy.say("/deal", table.here)
    assert ((await table.cy.saved()).depth, (await game_at(table)).depth) == (1, 2)


@pytest.mark.parametrize("words", ["hint", "deal"])
async def test_a_hint_or_a_second_try_sets_no_best_for_the_group(table, words):
    await table.bob.say(f"/together {words}", table.here)
    if words == "deal":
        await table.bob.say("/together restart", table.here)
    await table.bob.play(won_game().actions(), table.here)
    await table.advance(6)
    ending = (await table.posts(table.here))[-1].text
    assert "Won together" in ending
    assert "best" not in ending


async def test_a_stranger_cannot_use_a_button_of_the_table_in_private(table):
    eve = table.person("Eve")
    private = (await eve.say("/help")).last
    answer = await eve.tap_data(private, table.board.buttons[next(iter(table.board.buttons))])
    assert answer.refuses(Reason.NO_TABLE)
    assert (await game_at(table)).depth == 0


async def test_an_erased_member_is_named_nowhere_at_the_table(table):
    await table.cy.say("/deal", table.here)
    await table.cy.tap_through((await table.cy.say("/forget")).last, "Erase")
    assert "Somebody: Deal" in (await board_in(table, table.here)).text
    assert "Cy" not in repr((await game_at(table)).sharing)
