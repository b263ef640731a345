"""Which command a request means, and whether its sender may run it on this game."""

from dataclasses import replace

from bot.chat.boards import board_reply
from bot.chat.buttons import MAX_BUTTON_DATA, Button
from bot.chat.command import Command
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.game_words import did_you_mean
from bot.chat.refusals import DeclinedError, anonymous_refusal, unknown_words
from bot.chat.replies import Placement, Reply
from bot.chat.requests import MAX_TEXT, Request
from bot.core.keeping import find_aside, open_game
from bot.core.snapshots import GameSummary
from bot.players.player import Player
from bot.wording.languages import _
from bot.wording.quoting import plain
from bot.wording.vocabulary import in_english


def read_bare_text(features: ChatFeature, request: Request, player: Player) -> Request:
    """Work out the command of a message with no slash: a feature's, a name, or else a move."""
    for read in features.on_bare_text:
        if meant := read(request, player):
            return meant
    word = in_english(request.text).casefold().rstrip(".")
    word = "deal" if word == "d" else word
    could_be_a_name = word.isalpha() and len(word) > 2
    if could_be_a_name and did_you_mean(
        word, features.menu(has_table=False, with_other_names=True)
    ):
        return replace(request, command=word, text="")
    return replace(request, command="move")


async def run_command(context: Context) -> Reply:
    command = _command_for(context.services.features, context.request)
    for subscriber in context.services.features.on_command:
        if answer := await subscriber(context):
            return answer
    usage = f"/{command.name}"
    words = context.text.split(maxsplit=1)
    for subcommand in command.subcommands:
        if words and subcommand.name == in_english(words[0]).casefold():
            command, usage = subcommand, f"{usage} {subcommand.name}"
            context.request = replace(context.request, text="".join(words[1:]))
    tap = context.request.tap
    if not tap and not command.takes_names:
        context.request = replace(context.request, text=_words_for(command, context.text, usage))
    if tap and tap.stamp:
        game = await _tapped_game(context)
        if game is None or game.ref.stamp != tap.stamp:
            notice = _("That board was out of date, so nothing was played.")
            return replace(await redraw(context), notice=notice)
    return await command.run(context)


def _words_for(command: Command, typed: str, usage: str) -> str:
    """The typed words in English. Declines if the command lists its words, and not these."""
    text = in_english(typed)
    if command.words is None:
        return text
    word = text.casefold().strip(".!? ")
    if word and word not in command.words:
        raise unknown_words(typed, usage)
    return word


async def redraw(context: Context) -> Reply:
    """Answer a repeat or an outdated tap with the board: the first answer may not have arrived."""
    game = await _tapped_game(context)
    tap = context.request.tap
    if game is None or (tap and tap.owner != context.user.id):
        return Reply()
    return replace(board_reply(context, await context.look()), placement=Placement.REDRAW)


async def _tapped_game(context: Context) -> GameSummary | None:
    """Activate the game that the tapped button was drawn for, whichever one was active."""
    tap = context.request.tap
    if tap is None or not tap.stamp:
        return await context.active_game()
    game_id = tap.stamp.partition(".")[0]
    player = context.player
    aside = None if game_id in player.game_ids else await find_aside(context.tx, game_id)
    if aside and aside.is_over:  # A game's last board stays in the chat, and goes on working.
        await open_game(context.tx, game_id)
    if game_id not in player.game_ids:  # Another has taken its place.
        is_on_the_side = player.active_game in player.side_games.values()
        game_id = player.active_game if is_on_the_side else player.casual
    return await context.activate(game_id)


def _command_for(features: ChatFeature, request: Request) -> Command:
    command = features.commands_by_name.get(request.command)
    if request.tap and request.tap.owner not in ("", request.user.id):
        raise DeclinedError(_("That is another player's game. Start your own with /new."))
    if command is None and request.tap:
        raise DeclinedError(_("That button no longer works; /board shows your game."))
    if command is None:
        raise _unknown(features, request)
    if len(request.text) > MAX_TEXT and not command.takes_a_paste:
        complaint = _("That is over the limit of {limit} characters; try something like /move 3 7.")
        raise DeclinedError(complaint.format(limit=MAX_TEXT))
    if request.user.anonymous and not command.anonymous:
        raise anonymous_refusal()
    return command


def _unknown(features: ChatFeature, request: Request) -> DeclinedError:
    name = plain(request.command)
    near = did_you_mean(request.command, features.menu(has_table=False))
    if not near:
        complaint = _("I don't know the command “{name}”; /help lists them.")
        return DeclinedError(complaint.format(name=name))
    question = _("I don't know “{word}”. Did you mean “{near}”?").format(word=name, near=f"/{near}")
    button = Button(f"/{near} {plain(request.text)}".strip(), near, request.text, request.user.id)
    fits = len(button.data.encode()) <= MAX_BUTTON_DATA and "|" not in request.text
    return DeclinedError(question, ((button,),) if fits else ())
