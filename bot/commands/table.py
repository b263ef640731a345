"""The command table. The router, /help, Telegram's menu and Discord's commands all come from it."""

from bot.commands import guide, lifecycle, looking, play
from bot.commands.context import Command, Option
from bot.commands.options import GAME_OPTIONS
from bot.i18n import N_

_MOVE = Option("move", N_("From and to, like 3 7, or a chain like 3 7, 5 2, d"), required=True)
_COUNT = Option("count", N_("How many moves"))
_COLUMN = Option("column", N_("The column that ends in the run"))
_AS_TEXT = Option("format", N_("Show the table as text"), choices=(("text", "text"),))

COMMANDS = {
    command.name: command
    for command in (
        Command("new", N_("Start a game"), lifecycle.new, "spider 2", GAME_OPTIONS),
        Command("move", N_("Move cards from one column to another"), play.move, "3 7", (_MOVE,)),
        Command("deal", N_("Deal a card onto every column"), play.deal),
        Command("hint", N_("Suggest a move"), play.hint),
        Command("undo", N_("Take back a move, or several"), play.undo, options=(_COUNT,)),
        Command("redo", N_("Play an undone move again"), play.redo, options=(_COUNT,)),
        Command("board", N_("Show the table again"), looking.board, options=(_AS_TEXT,)),
        Command("score", N_("Show the score, item by item"), looking.score),
        Command(
            "collect", N_("Remove a completed run (Sun scoring)"), play.collect, options=(_COLUMN,)
        ),
        Command("restart", N_("Play the same deal from the start"), lifecycle.restart),
        Command("resign", N_("Give up this game"), lifecycle.resign),
        Command("export", N_("Get this game as a file"), looking.export),
        Command("rules", N_("Rules, tips and scoring"), guide.rules, anonymous=True),
        Command("help", N_("List the commands"), guide.help_, anonymous=True),
        Command("start", N_("Say hello"), guide.start, anonymous=True),
    )
}
