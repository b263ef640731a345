"""The subcommands that read or write table files."""

import json

import pytest

from bot.workers import searches
from engine import tablefile
from engine.cards import Suit
from engine.game import Game
from engine.tablefile import write_table
from engine.variants import SPIDER, WISP
from renderers.picture import render_png
from renderers.text import text_list
from tests.engine.pasting.writing import in_suits
from tests.support.process import spider_bot, spider_bot_in_process
from tests.support.tables import WINNING_SEED, played, shared_file, won_game


def test_deal_prints_a_table_for_each_seed_and_another_process_agrees(tmp_path):
    result = spider_bot(
        tmp_path, "deal", "--variant", "wisp", "--suits", 2, "--seed", "a", "pysol:# 5"
    )
    expected = [write_table(Game.new(WISP, 2, seed)) for seed in ("seed:a", "pysol:5")]
    assert result.stdout.splitlines() == expected


def test_replay_scores_each_table_and_reports_an_illegal_move(tmp_path):
    game, moves = won_game(), won_game().moves
    bad = {"variant": "spider", "suits": 4, "seed": "pysol:1", "moves": ["deal", [1, 11, 1]]}
    result = spider_bot_in_process(
        tmp_path, "replay", "-", text=f"{json.dumps(bad)}\n{write_table(game)}"
    )
    refused, won = map(json.loads, result.stdout.splitlines())
    scores = {"standard": 1800 - moves, "windows": 1305 - moves, "sun": 990}
    assert won == {"won": True, "moves": moves, "scores": scores}
    assert (refused["won"], refused["moves"]) == (False, 1)
    assert refused["error"].startswith("move 2, [1, 11, 1]: There is no column 11")
    assert result.returncode == 1


def test_the_reference_wins_replay(tmp_path):
    result = spider_bot_in_process(tmp_path, "replay", shared_file("data/won-games.jsonl"))
    assert [json.loads(line)["won"] for line in result.stdout.splitlines()] == [True] * 20


def test_render_draws_the_first_table_after_its_moves(tmp_path):
    game = Game.new(SPIDER, 1, WINNING_SEED).play(won_game().actions()[0])
    spider_bot_in_process(tmp_path, "render", "-", "-o", "out.png", text=write_table(game))
    assert (tmp_path / "out.png").read_bytes() == render_png(game.view())


@pytest.mark.parametrize(
    ("arguments", "text", "named"),
    [
        (["replay", "absent.json"], "", "absent.json"),
        (["replay", "-"], "\n\n{oops", "line 3"),
        (["replay", "-"], "<?xml version='1.0'?>", "Type the position"),
        (["deal", "--seed", "pysol:x"], "", "not a seed"),
        (["render", "-", "-o", "no/out.png"], '{"variant":"wisp","suits":1,"seed":"a"}', "no/out"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, arguments, text, named):
    result = spider_bot_in_process(tmp_path, *arguments, text=text)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert named in result.stderr


@pytest.mark.parametrize("command", [["solve", "--shorten", "--seconds", 0.3], ["autoplay"]])
def test_solve_and_autoplay_go_on_from_a_tables_moves(tmp_path, command):
    game = played(won_game().restart(), won_game().actions()[:40])
    bad = {"variant": "spider", "suits": 4, "seed": "pysol:1", "moves": [[1, 11, 1]]}
    result = spider_bot_in_process(
        tmp_path, *command, "-", text=f"{write_table(game)}\n{json.dumps(bad)}"
    )
    won, refused = map(json.loads, result.stdout.splitlines())
    whole = json.loads(write_table(game))
    whole["moves"] += won["moves"]
    assert json.loads(
        spider_bot_in_process(tmp_path, "replay", "-", text=json.dumps(whole)).stdout
    )["won"]
    assert won.get("won") or won["verdict"] == "won"
    assert ("no column 11" in refused["error"], result.returncode) == (True, 1)
    assert "2/2" in result.stderr


@pytest.mark.long
def test_odds_and_hint_read_a_typed_position_and_solve_says_what_it_lacks(tmp_path):
    game = Game.new(SPIDER, 4, "paste")
    text, advice = text_list(game.view()), searches.advise(game.position.view())
    odds = spider_bot(tmp_path, "odds", "-", text=text).stdout
    assert json.loads(odds) == {"chance": round(advice.chance, 4)}
    assert (
        "turn the card" in json.loads(spider_bot(tmp_path, "hint", "-", text=text).stdout)["goal"]
    )
    assert "needs every card" in spider_bot(tmp_path, "solve", "-", text=text).stderr
    assert "Hint:" in spider_bot(tmp_path, "chat", text=f"```\n{text}\n```\n/hint").stdout


def test_only_the_needed_part_of_a_huge_table_file_is_worked_on(monkeypatch):
    table, work = {"variant": "wisp", "suits": 1, "seed": "a"}, []
    monkeypatch.setattr(
        tablefile.difflib, "get_close_matches", lambda *a, **k: work.append(a) or []
    )
    junk = json.dumps(table | {f"key{number}": 0 for number in range(10_000)})
    assert next(tablefile.each_table(f"{junk}\nnot even JSON".encode())).game.seed == "seed:a"
    assert len(work) == 50


def test_a_game_in_other_suits_gets_the_same_advice_in_them(tmp_path):
    ours = Game.new(SPIDER, 2, "paste")
    theirs = Game.from_table(in_suits(ours.position, [Suit.DIAMONDS, Suit.CLUBS]))

    def output(command, game):
        return spider_bot_in_process(tmp_path, command, "-", text=text_list(game.view())).stdout

    assert json.loads(output("odds", theirs)) == json.loads(output("odds", ours))
    expected = json.loads(output("hint", ours))
    expected["goal"] = expected["goal"].translate(str.maketrans("♠♥", "♦♣"))
    assert json.loads(output("hint", theirs)) == expected
    spider_bot_in_process(tmp_path, "render", "-", "-o", "out.png", text=write_table(theirs))
    assert (tmp_path / "out.png").read_bytes() == render_png(theirs.view())
