"""The commands for playing the active game."""

from bot.chat.command import Command, Option, choices
from bot.chat.feature import ChatFeature
from bot.chat.keyboards import BLANK, PICK
from bot.core.links import PLAY_PREFIX
from bot.features.playing.chat.help import finish, hint
from bot.features.playing.chat.looking import board, invite_to_table, play_command, score
from bot.features.playing.chat.moves import (
    blank,
    collect,
    deal,
    move,
    pick,
    redo,
    suggest_moves,
    undo,
)
from bot.wording.languages import N_

_MOVE = Option(
    "move",
    N_("From and to, like 3 7, or a chain like 3 7, 5 2, d"),
    required=True,
    suggest=suggest_moves,
)
_COUNT = Option("count", N_("How many moves"))
_COLUMN = Option("column", N_("The column that ends in the run"))
_AS_TEXT = Option("format", N_("Show the table as text"), choices=choices("text"))
_ONE_COLUMN = Option("column", N_("Read out just this column"))

CHAT = ChatFeature(
    commands=(
        Command(
            "play", N_("Drag the cards on a live table"), play_command, place=15, needs_table=True
        ),
        Command(
            "move", N_("Move cards from one column to another"), move, "3 7", (_MOVE,), place=20
        ),
        Command("deal", N_("Deal a card onto every column"), deal, place=30),
        Command(
            "hint",
            N_("Suggest a plan; again for the next best"),
            hint,
            place=40,
            keeps_question=True,
        ),
        Command("undo", N_("Take back a move, or several"), undo, options=(_COUNT,), place=50),
        Command("redo", N_("Play an undone move again"), redo, options=(_COUNT,), place=60),
        Command(
            "board", N_("Show the table again"), board, options=(_AS_TEXT, _ONE_COLUMN), place=70
        ),
        Command(
            "score",
            N_("Show the score, item by item"),
            score,
            place=80,
            takes_words=False,
            keeps_question=True,
        ),
        Command(
            "collect",
            N_("Remove a completed run (Sun scoring)"),
            collect,
            options=(_COLUMN,),
            place=90,
        ),
        Command(
            "finish",
            N_("Play out a game with every card showing"),
            finish,
            place=100,
            takes_words=False,
        ),
        Command(PICK, "", pick),
        Command(BLANK, "", blank),
    ),
    links={PLAY_PREFIX: invite_to_table},
)
