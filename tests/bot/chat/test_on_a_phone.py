"""Few taps, a tidy chat, replays and the first minute."""

import re
from io import BytesIO
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image

from bot.chat.commands.tutorial import LESSONS
from engine.game import Game
from engine.lines import read_line
from engine.rules import legal_moves
from engine.scoring import Scoring
from engine.variants import SPIDERWORT, SUIT_COUNTS, VARIANTS, WISP
from renderers.theme import theme_named
from tests.support.contests import DAY, club, win
from tests.support.tables import WINNING_SEED, column, nearly_won, whole_table, won_game
from tests.support.telegram_server import ApiError


async def test_a_whole_game_is_won_by_buttons_alone(world):
    ann = world.person()
    board = (await ann.tap((await ann.say("/start")).last, "Play")).last
    board = (await ann.tap(board, "Another game")).last
    board, first = (await ann.tap(board, "Wisp")).last, board.id
    for action in read_line((await ann.saved()).proof):
        assert [label[:4] for label in board.buttons][:3] == ["Deal", "Hint", "Undo"]
        board, _ = await ann.press(board, action)
        if "Finish" in board.buttons:
            board = (await ann.tap(board, "Finish")).last
            break
    assert (board.id, "You won" in board.text) == (first, True)
    again = (await ann.tap(board, "Play again")).last
    assert again.text.startswith("Will o' the Wisp, 1 suit")


async def test_every_legal_move_can_be_reached(world):
    ann = world.person()
    game = whole_table(
        "9S 8S 7S 6S 5S 4S 3S", "", "", "6H 5H 4H", "4D", "KS", rest="KC", variant=WISP
    )
    for move in legal_moves(game.position.face_up):
        _, taps = await ann.press(await ann.give(game), move)
        assert (await ann.game()).actions() == [move]
        assert taps <= 4


async def test_a_ranked_games_buttons_go_by_column_and_a_casual_ones_by_merit(world, known_deal):
    def sources(board):
        return [int(m[1]) for label in board.buttons if (m := re.match(r"(\d+)→", label))]

    group, ann = club(world, "Ann")
    await ann.say(f"/new {WINNING_SEED}")
    casual = sources((await ann.play(won_game().actions()[:8])).last)
    await ann.say("/tournament start", group)
    await ann.say("/join", group)
    ranked = sources((await ann.play(won_game().actions()[:8])).last)
    assert casual != ranked == sorted(ranked)


async def test_mixed_suits_are_carried_for_their_real_price_and_undone_in_one_tap(world):
    ann = world.person()
    game = whole_table("2D | 9S 8H 7S", "TD", "", "8C", "KS", "KH", rest="KC", variant=WISP)
    await ann.give(game)
    answer = await ann.say("/move 1 2")
    assert (column(await ann.game(), 2), (await ann.game()).moves) == ("TD 9S 8H 7S", 5)
    board = (await ann.tap(answer.last, "Undo")).last
    assert (await ann.game()).position == game.position
    await ann.tap(board, "1⇒2 9♠")
    assert column(await ann.game(), 2) == "TD 9S 8H 7S"


@pytest.mark.parametrize("typed", [True, False])
async def test_a_deal_refused_for_gaps_offers_to_fill_them(world, typed):
    ann = world.person()
    board = await ann.give(
        whole_table("9S 8S", "", "", "KS", "KH", "KD", stock="2S 2H", rest="KC", variant=WISP)
    )
    refusal = await (ann.say("/deal") if typed else ann.tap(board, "Deal"))
    assert "columns 2, 3 are empty" in refusal.text
    await ann.tap(refusal.last, "Fill the gaps")
    game = await ann.game()
    assert (game.moves, game.position.stock) == (3, ())


async def test_new_offers_the_games_and_remembers_the_choice(world):
    ann = world.person()
    board = (await ann.say("/new")).last
    assert "Spiderwort" not in board.buttons
    for label in ("Another game", "Spiderwort", "4 suits"):
        board = (await ann.tap(board, label)).last
    await world.restart()
    board = (await ann.tap((await ann.say("/new")).last, "Another game")).last
    assert {"✓ Spiderwort", "✓ 4 suits"} <= set(board.buttons)
    start = (await ann.game()).opening
    assert (start.variant, start.suits) == (SPIDERWORT, 4)


async def test_a_friend_who_takes_the_challenge_gets_the_same_deal(world):
    group, ann, bob = club(world, "Ann", "Bob")
    await ann.say("/new spiderwort 2 sun seed:" + "ж" * 16, group)
    end = (await ann.say("/resign", group)).last
    if world.env:
        await bob.tap((await ann.tap(end, "Challenge")).last, "Play this deal")
    else:
        link = parse_qs(urlsplit(end.buttons["Challenge a friend"]).query)["url"][0]
        payload = link.partition("?start=")[2]
        assert re.fullmatch(r"[\w-]{1,64}", payload, re.ASCII)
        assert "damaged" in (await bob.say(f"/start {payload[:9]}")).text
        await bob.say(f"/start {payload}")
    assert await bob.game() == Game.new(SPIDERWORT, 2, "ж" * 16, Scoring.SUN)


async def test_one_live_board_stays_in_the_chat_beside_finished_games(world):
    ann, group = world.person(), world.group()
    await ann.give(nearly_won())
    await ann.say("/board", group)
    won = (await ann.say("/move 2 1", group)).last
    await ann.say("/new", group)
    await world.restart()
    for _ in range(2):
        live = (await ann.say("/deal", group)).last
    assert [post.id for post in await world.posts(group)] == [won.id, live.id]


async def test_an_old_ephemeral_board_is_removed_too(discord):
    group, ann = club(discord, "Ann")
    await ann.say("/tournament start", group)
    await ann.say("/join", group)
    live = (await ann.say("/deal", group)).last
    stored = discord.env.backend.messages[group[1].id].values()
    assert [message.id for message in stored if message.attachments] == [live.id]


async def test_a_board_too_old_to_delete_loses_its_buttons(telegram):
    ann = telegram.person()
    old = (await ann.say("/new")).last
    telegram.server.errors["deleteMessages"].append(ApiError(400, "message can't be deleted"))
    await ann.say("/deal")
    assert not telegram.server.messages[old.id].buttons


async def test_a_finished_game_has_a_replay_and_a_place_in_the_stats_picture(world):
    ann = world.person()
    await ann.say(f"/new {WINNING_SEED}")
    assert "still on" in (await ann.say("/replay")).text
    gif = (await ann.tap((await win(ann)).last, "Replay")).last.file
    assert len(gif) < 5_000_000
    assert Image.open(BytesIO(gif)).n_frames == won_game().moves + 1
    assert (await ann.say("/stats")).last.png


async def test_the_close_of_a_tournament_brings_the_winners_replay(world, known_deal):
    group, ann, bob = club(world, "Ann", "Bob")
    await ann.say("/tournament start", group)
    for person, text in ((ann, "/score"), (bob, "/board")):
        await person.say("/join", group)
        await person.say(text)
    await ann.play(won_game().actions()[:30])
    assert "waits for the close" in (await ann.say("/replay")).text
    await world.advance(DAY)
    last = (await bob.tap((await world.everything(group))[-1], "Best game")).last
    assert ("Ann" in last.text, Image.open(BytesIO(last.file)).n_frames) == (True, 31)
    assert last.private


async def test_the_tutorial_ends_in_under_ten_taps_and_leaves_the_game_alone(world):
    ann = world.person()
    await ann.say("/new")
    before, pictures = await ann.saved(), set()
    board = (await ann.tap((await ann.say("/start")).last, "Teach me")).last
    while "Play" not in board.buttons:
        pictures.add(board.png)
        board = (await ann.tap(board, next(iter(board.buttons)))).last
    assert len(pictures) == len(LESSONS) < 9
    assert await ann.saved() == before
    assert "Deal (5)" in (await ann.tap(board, "Play")).last.buttons


async def test_a_slip_of_the_thumb_gets_did_you_mean(telegram):
    ann = telegram.person()
    assert "Did you mean “spiderette”" in (await ann.say("/new spiderete")).text
    await ann.tap((await ann.say("/neww wisp")).last, "/new wisp")
    assert (await ann.game()).opening.variant is WISP
    assert "Did you mean “/hint”" in (await ann.say("hnit")).text


async def test_settings_change_the_picture_or_do_without_it(world):
    ann = world.person()
    await ann.say("/new 4")
    await ann.tap((await ann.say("/settings two")).last, "Dark")
    theme = theme_named("dark", four_colours=False)
    assert (await ann.say("/board")).last.png == world.picture(
        (await ann.game()).view(), theme=theme
    )
    await ann.say("/settings text")
    board = (await ann.tap((await ann.say("/board")).last, "Deal")).last
    assert (board.png, "10: (4 down)" in board.text) == (None, True)


async def test_a_long_caption_goes_on_in_another_message(telegram):
    ann = telegram.person()
    for key in VARIANTS:
        for suits in SUIT_COUNTS:
            for text in (f"/new {key} {suits} random", "d", "/resign"):
                await ann.say(text)
    assert (await ann.say("/stats")).text.count("Played 1") == 18


async def test_discord_completes_moves_and_works_where_only_the_player_installed_it(discord):
    ann, (guild, channel) = discord.person(), discord.group()
    discord.clients[ann.id]["authorizing_integration_owners"] = {"1": str(ann.id)}
    await ann.say("/new 2 seed:picnic", (guild, channel))
    choices = await ann.member((guild, channel)).autocomplete(channel, "move", "move", "2")
    assert [c["value"] for c in choices][:2] == ["2", "2 10 x1"]
    assert "in a group" in (await ann.say("/tournament start", (guild, channel))).text
    daily = (await ann.say("/daily", (guild, channel))).last
    assert ("World daily" in daily.text, daily.source.ephemeral) == (True, True)
    tree = discord.discord.client.tree
    assert tree.get_command("new").to_dict(tree)["integration_types"] == [0, 1]
