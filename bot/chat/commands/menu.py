"""The menu of commands. The router, /help and both platforms' own menus come from it."""

from bot.chat.card_buttons import NAME
from bot.chat.command import Command, Option
from bot.chat.commands import (
    analysis,
    board,
    casual_game,
    challenge,
    daily,
    finish,
    forget,
    guide,
    hints,
    join,
    leaderboard,
    moderation,
    moves,
    planner,
    play,
    position,
    puzzle,
    remind,
    replay,
    results,
    review,
    settings,
    suggestions,
    tournament,
    tutorial,
)
from bot.chat.game_words import GAME_OPTIONS
from bot.chat.keyboards import BLANK, PICK
from bot.wording.languages import N_
from engine.coaching import Grade

_MOVE = Option(
    "move",
    N_("From and to, like 3 7, or a chain like 3 7, 5 2, d"),
    required=True,
    suggest=suggestions.moves,
)
_DEAL = Option(
    "deal",
    N_("How hard; a random deal may be unwinnable"),
    choices=tuple((word, word) for word in (*map(str, Grade), "random")),
)
_COUNT = Option("count", N_("How many moves"))
_COLUMN = Option("column", N_("The column that ends in the run"))
_AS_TEXT = Option("format", N_("Show the table as text"), choices=(("text", "text"),))
_WHICH = Option("which", N_("A page number, or daily"))
_PERIOD = Option(
    "period", N_("Which table"), choices=(("week", "week"), ("all", "all"), ("season", "season"))
)
_REMOVE = Option("remove", N_("Admins: a name to take off it"), template="remove {}")
_NUMBER = Option("number", N_("Which game"))
_PLAYER = Option("player", N_("Their name in the standings"))
_CODE = Option("code", N_("The code from the other group; leave it out to get one"))
_LONGER = Option("length", N_("How much, like 30m, 2h or 1d"), suggest=suggestions.lengths)
_ONE_COLUMN = Option("column", N_("Read out just this column"))
_PAYLOAD = Option("code", N_("A challenge that a friend passed on"))
_WHOSE = Option(
    "which", N_("Your own next one, or a race"), choices=(("next", "next"), ("race", "race"))
)
_PASTE = Option("cards", N_("Leave this out to get a box for many lines"))
_FILE = Option("file", N_("A table file, or a position as text"), is_file=True)
_SWITCH = Option("switch", N_("On or off"), choices=(("on", "on"), ("off", "off")))

_TOURNAMENT = (
    Command(
        "start",
        N_("Start a tournament"),
        tournament.start,
        "spider 2 30m",
        tournament.START_OPTIONS,
    ),
    Command("plan", N_("Set one up with buttons"), planner.plan, takes_names=True),
    Command("extend", N_("Give it more time"), tournament.extend, "1h", (_LONGER,)),
    Command("repeat", N_("Have it come back every week"), tournament.repeat, "on", (_SWITCH,)),
    Command("go", N_("Start the race now"), tournament.go, takes_names=True),
    Command("end", N_("End it now, with a result"), tournament.end, takes_words=False),
    Command("cancel", N_("End it now, with no result"), tournament.cancel, takes_words=False),
    Command("rematch", N_("Start another like the last"), tournament.rematch, takes_names=True),
    Command(
        "disqualify",
        N_("Disqualify a player"),
        moderation.disqualify,
        options=(_PLAYER,),
        takes_names=True,
    ),
    Command(
        "reinstate",
        N_("Take a disqualification back"),
        moderation.reinstate,
        options=(_PLAYER,),
        takes_names=True,
    ),
    Command(
        "link",
        N_("Admins: share tournaments with another group"),
        moderation.link,
        options=(_CODE,),
        takes_names=True,
    ),
    Command(
        "unlink",
        N_("Admins: stop sharing tournaments"),
        moderation.unlink,
        takes_words=False,
    ),
    Command(
        "restrict", N_("Admins: let only admins start one"), tournament.restrict, "on", (_SWITCH,)
    ),
)

COMMANDS = {
    command.name: command
    for command in (
        Command("new", N_("Start a game"), casual_game.new, "spider 2", (*GAME_OPTIONS, _DEAL)),
        Command("move", N_("Move cards from one column to another"), moves.move, "3 7", (_MOVE,)),
        Command("deal", N_("Deal a card onto every column"), moves.deal),
        Command("hint", N_("Suggest a plan; again for the next best"), hints.hint),
        Command("undo", N_("Take back a move, or several"), moves.undo, options=(_COUNT,)),
        Command("redo", N_("Play an undone move again"), moves.redo, options=(_COUNT,)),
        Command("board", N_("Show the table again"), board.board, options=(_AS_TEXT, _ONE_COLUMN)),
        Command("score", N_("Show the score, item by item"), board.score, takes_words=False),
        Command(
            "collect", N_("Remove a completed run (Sun scoring)"), moves.collect, options=(_COLUMN,)
        ),
        Command(
            "finish",
            N_("Play out a game with every card showing"),
            finish.finish,
            takes_words=False,
        ),
        Command("check", N_("Can this still be won?"), analysis.check),
        Command("solve", N_("Step through a win"), analysis.solve),
        Command(
            "review",
            N_("See what was luck, and which choices cost most"),
            review.review,
            takes_words=False,
        ),
        Command("replay", N_("Watch a finished game"), replay.replay, takes_words=False),
        Command(
            "restart",
            N_("Play the same deal from the start"),
            casual_game.restart,
            takes_words=False,
        ),
        Command("resign", N_("Give up this game"), casual_game.resign),
        Command("export", N_("Get this game as a file"), board.export, takes_words=False),
        Command(
            "puzzle", N_("Solve a short puzzle; in a group, race"), puzzle.puzzle, options=(_WHOSE,)
        ),
        Command(
            "position",
            N_("Get advice on a game from elsewhere"),
            position.position,
            options=(_PASTE, _FILE),
            takes_names=True,
            takes_a_paste=True,
        ),
        Command(
            "daily",
            N_("Play today's ranked deal"),
            daily.daily,
            options=daily.DAILY_OPTIONS,
            anonymous=True,
        ),
        Command(
            "tournament",
            N_("Run a group tournament"),
            guide.tournament_help,
            "start",
            anonymous=True,
            subcommands=_TOURNAMENT,
        ),
        Command(
            "challenge",
            N_("Challenge a friend"),
            challenge.challenge,
            options=challenge.CHALLENGE_OPTIONS,
        ),
        Command("join", N_("Join the group's tournament"), join.join, takes_names=True),
        Command("leave", N_("Leave a race or a tournament"), join.leave, takes_words=False),
        Command(
            "standings",
            N_("Show a contest's table"),
            results.standings,
            options=(_WHICH,),
            takes_names=True,
            anonymous=True,
        ),
        Command(
            "leaderboard",
            N_("Show the ratings"),
            leaderboard.leaderboard,
            options=(_PERIOD, _REMOVE),
            takes_names=True,
            anonymous=True,
        ),
        Command(
            "games",
            N_("Switch between your games"),
            join.games,
            options=(_NUMBER,),
            takes_names=True,
        ),
        Command("stats", N_("Show your statistics"), results.stats, takes_words=False),
        Command(
            "settings",
            N_("Language, theme and deck"),
            settings.settings,
            options=settings.SETTINGS_OPTIONS,
        ),
        Command("tutorial", N_("Learn to play in seven taps"), tutorial.tutorial),
        Command(
            "rules", N_("Rules, tips and scoring"), guide.rules, anonymous=True, takes_words=False
        ),
        Command("forget", N_("Erase all that I keep about you"), forget.forget),
        Command("help", N_("List the commands"), guide.help_, anonymous=True, takes_words=False),
        Command(
            "start",
            N_("Say hello"),
            guide.start,
            options=(_PAYLOAD,),
            anonymous=True,
            takes_names=True,
        ),
    )
}

PLAY = Command("play", N_("Drag the cards on a live table"), play.play)

UNLISTED = {
    PLAY.name: PLAY,
    "resume": Command("resume", "", casual_game.resume, takes_words=False),
    PICK: Command(PICK, "", moves.pick),
    BLANK: Command(BLANK, "", moves.blank),
    "best": Command("best", "", replay.best, takes_names=True),
    NAME: Command(NAME, "", position.card),
    review.PLAY_ON: Command(review.PLAY_ON, "", review.play_on, takes_names=True),
    "remind": Command("remind", "", remind.remind),
}
"""They always answer, though no menu need show them."""


def listed_commands(*, has_table: bool) -> dict[str, Command]:
    """/play is offered only where there is a browser table to open."""
    return {"new": COMMANDS["new"], PLAY.name: PLAY} | COMMANDS if has_table else COMMANDS
