"""The commands that look into a game."""

from bot.chat.command import Command
from bot.chat.feature import ChatFeature
from bot.features.analysis.chat.hidden_cards import (
    check_command,
    export_command,
    replay_command,
    solve_command,
)
from bot.features.analysis.chat.reviews import PLAY_ON, play_on_command, review_command
from bot.wording.languages import N_

CHAT = ChatFeature(
    commands=(
        Command("check", N_("Can this still be won?"), check_command, place=110),
        Command("solve", N_("Step through a win"), solve_command, place=120),
        Command(
            "review",
            N_("See what was luck, and which choices cost most"),
            review_command,
            place=130,
            takes_words=False,
        ),
        Command(
            "replay", N_("Watch a finished game"), replay_command, place=140, takes_words=False
        ),
        Command(
            "export",
            N_("Get this game as a file"),
            export_command,
            place=170,
            takes_words=False,
            keeps_question=True,
        ),
        Command(PLAY_ON, "", play_on_command, takes_names=True),
    ),
)
