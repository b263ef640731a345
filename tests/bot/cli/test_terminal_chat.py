"""spider-bot chat."""

from pathlib import Path

import pytest

from bot.wording.names import action_command
from engine.game import Game
from engine.tablefile import write_table
from engine.variants import WISP
from tests.support.process import spider_bot
from tests.support.tables import short_win


def test_a_whole_game_is_won_in_the_terminal_across_two_runs(tmp_path):
    game = Game.new(WISP, 1, short_win().seed)
    lines = [f"/new wisp 1 {game.seed}"]
    for action in short_win().actions():
        lines.append(action_command(game.view(), action).removeprefix("/move "))
        game = game.play(action)
    first = spider_bot(tmp_path, "chat", "--user", "../Ann {1}", text="\r\n".join(lines[:10]))
    picture = Path(first.stdout.rpartition("Picture: ")[2].splitlines()[0])
    assert picture.parent == tmp_path.resolve() / "pictures"
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert "no game" in spider_bot(tmp_path, "chat", "--user", "bob", text="/board").stdout

    text = "\n".join([*lines[10:], "/export"])
    second = spider_bot(tmp_path, "chat", "--user", "../Ann {1}", "--group", "club", text=text)
    assert second.stdout.count("You won!") == 1
    assert write_table(game) in second.stdout.splitlines()


@pytest.mark.long
def test_a_tournament_is_played_in_the_terminal_one_process_at_a_time(tmp_path):
    def chat(user, *lines):
        return spider_bot(
            tmp_path, "chat", "--user", user, "--group", "club", text="\n".join(lines)
        )

    assert "SHA-256" in chat("Ann", "/tournament start 1h", "/join", "d").stdout
    output = chat("Bob", "/join", "d d", "/tournament end", "/leaderboard season").stdout
    assert "1) Ann – 0 runs, 0 turned, 1 move" in output
    assert "1) Bob – 2" in output
