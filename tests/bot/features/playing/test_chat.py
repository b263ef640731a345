"""Playing on Telegram and on Discord."""

from bot.play import Reason
from engine.scoring import Scoring
from engine.tablefile import read_tables
from engine.tactics.merits import useful_moves
from engine.variants import WISP
from tests.support.internals import action_command
from tests.support.tables import (
    RUN,
    WINNING_SEED,
    before_the_last_hidden_card,
    played,
    short_win,
    whole_table,
    won_game,
)


async def test_a_tap_plays_the_move_and_edits_the_picture_in_place(world):
    ann = world.person()
    board = (await ann.say("/new 2 seed:picnic")).last
    before = await ann.game()
    assert len(board.buttons) >= 3 + len(useful_moves(before.view()))
    answer = await ann.tap(board, "2→10 7♠")
    game = await ann.game()
    assert [(m.source, m.target) for m in game.actions()] == [(1, 9)]
    assert (answer.last.id, answer.last.png) == (board.id, world.picture(game.view()))


async def test_a_whole_game_is_typed_across_a_restart_and_exported(world):
    ann, game, actions = world.person(), won_game().restart(), won_game().actions()
    await ann.say(f"/new {WINNING_SEED}")
    for number, action in enumerate(actions[:4]):
        if number == 2:
            await world.restart()
            await world.advance(100)
        answer = await ann.say(action_command(game.view(), action))
        game = game.play(action)
        assert answer.last.png == world.picture(game.view(100))
    end = await ann.play(actions[4:])
    assert end.last.png == world.picture(won_game().view(100))
    (exported,) = read_tables((await ann.say("/export")).last.file)
    assert played(exported.game, exported.moves).won
    assert (await ann.say("/undo")).refuses(Reason.GAME_OVER)


async def test_a_whole_game_is_won_by_buttons_alone(world):
    ann = world.person()
    board = (await ann.tap((await ann.say("/start")).last, "Play")).last
    board = (await ann.tap(board, "Another game")).last
    assert (await ann.tap(board, "Wisp")).last.id == board.id
    assert (await ann.game()).opening.variant is WISP
    board = await ann.give(short_win().restart())
    first = board.id
    for action in short_win().actions():
        assert [label[:4] for label in board.buttons][:3] == ["Deal", "Hint", "Undo"]
        board, _ = await ann.press(board, action)
        if "Finish" in board.buttons:
            board = (await ann.tap(board, "Finish")).last
            break
    assert (board.id, (await ann.game()).won) == (first, True)
    await ann.tap(board, "Play again")
    again = (await ann.look()).view
    assert (again.variant, again.suits, again.moves) == (WISP, 1, 0)


async def test_a_hint_marks_its_move_and_offers_its_whole_plan_as_one_button(world):
    ann = world.person()
    await ann.give(game := whole_table("2D | 9S 8H", "TD", "9C", rest="KC", variant=WISP))
    board = (await ann.say("/hint")).last
    plan = (await ann.saved()).planned()
    assert board.png == world.picture(game.view(), hint=plan[0])
    await ann.tap(board, "Play the plan")
    assert (await ann.game()).position == played(game, plan).position
    await ann.say("/undo 2")
    await ann.say("/redo")
    assert (await ann.game()).position == played(game, plan[:-1]).position


async def test_finish_is_offered_by_itself_and_counts_its_moves(world):
    ann, (game, last) = world.person(), before_the_last_hidden_card()
    await ann.give(game)
    assert (await ann.say("/finish")).refuses(Reason.CARDS_HIDDEN)
    board = (await ann.play([last])).last
    answer = await ann.tap(board, "Finish")
    end = await ann.look()
    assert f"Finished in {end.view.moves - game.moves - 1} move" in answer.text
    assert (end.view.won, end.counts_for_records) == (True, True)


async def test_the_game_follows_its_player_between_chats(world):
    ann, bob, group = world.person("Ann"), world.person("Bob"), world.group()
    await ann.say("/new seed:a")
    await bob.say("/new seed:b", group)
    answer = await ann.say("/deal", group)
    assert answer.text.startswith("Ann")
    assert not answer.last.private
    assert [(await p.game()).moves for p in (ann, bob)] == [1, 0]


async def test_discord_completes_moves_and_works_where_only_the_player_installed_it(discord):
    ann, (guild, channel) = discord.person(), discord.group()
    discord.clients[ann.id]["authorizing_integration_owners"] = {"1": str(ann.id)}
    await ann.say("/new 2 seed:picnic", (guild, channel))
    choices = await ann.member((guild, channel)).autocomplete(channel, "move", "move", "2")
    assert [c["value"] for c in choices][:2] == ["2", "2 10 x1"]
    assert (await ann.say("/tournament start", (guild, channel))).refuses(Reason.NOT_A_GROUP)
    daily = (await ann.say("/daily", (guild, channel))).last
    assert ((await ann.look()).contest.is_worldwide, daily.source.ephemeral) == (True, True)
    tree = discord.discord.client.tree
    assert tree.get_command("new").to_dict(tree)["integration_types"] == [0, 1]


async def test_a_chain_stops_at_the_first_refusal_and_says_what_was_played(world):
    ann = world.person()
    await ann.give(whole_table("8S", "9H", "TH", "2D", "2H", "3H", rest="KC", variant=WISP))
    answer = await ann.say("/move 1 2, 4 3, 2 1")
    assert len(answer.messages) == 1
    assert "Played: 1→2 8♠." in answer.text
    assert "2♦ can't go on 10♥ in column 3" in answer.text
    assert (await ann.game()).moves == 1


async def test_one_column_is_read_out_and_a_run_is_collected_by_its_column(world):
    ann = world.person()
    await ann.give(whole_table(RUN, "2C | 5H", rest="KC", scoring=Scoring.SUN))
    assert (await ann.say("/board 2")).text == "Column 2: 1 down, 5 of hearts"
    await ann.say("/collect 1")
    assert (await ann.game()).history == "C0"
