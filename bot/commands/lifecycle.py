"""Beginning and ending a casual game: /new, /restart and /resign."""

from dataclasses import replace

from bot.commands.boards import show
from bot.commands.context import Context, DeclinedError
from bot.commands.keyboards import rows
from bot.commands.options import Choice, read_choice, unknown_word
from bot.i18n import _
from bot.messages import Button, Keyboard, Reply, Style
from bot.players import SavedGame
from bot.stock import casual_seed
from bot.wording.names import moves_name, suits_name
from engine.game import Game
from engine.scoring import Scoring
from engine.variants import SUIT_COUNTS, VARIANTS

YES = "yes"
RANDOM = "random"
_AGAIN, _CHOOSING = "again", "choose"
_EXAMPLE = "/new spider 2"


async def new(context: Context) -> Reply:
    text = context.text
    if context.request.tap and text == YES and context.player.asked is None:
        text = ""  # The question has lapsed, so ask it again.
    elif text.casefold().rstrip(".") == YES:
        text = f"{context.player.asked or ''} {YES}"
    choice = _read(text)
    saved = await context.casual_game()
    if saved and saved.game.moves and not saved.is_over and YES not in choice.rest:
        context.player.asked = text
        question = _("Drop your game, {moves} in, and start another? /new yes confirms.")
        answers = (
            context.button(_("Start a new game"), "new", YES, saved.stamp, Style.DANGER),
            context.button(_("Keep playing"), "board"),
        )
        return Reply(question.format(moves=moves_name(saved.game.moves)), buttons=(answers,))
    return await start_game(context, text)


async def start_game(context: Context, text: str) -> Reply:
    choice, player = _read(text), context.player
    variant = choice.variant or VARIANTS[player.variant]
    suits = choice.suits or player.suits
    scoring = choice.scoring or Scoring(player.scoring)
    player.variant, player.suits, player.scoring = variant.key, suits, scoring.value
    seed, line, news = choice.seed or casual_seed(), "", ""
    if choice.seed is None and RANDOM not in choice.rest:
        proof = await context.services.stock.casual(
            variant, suits, player, context.request.user.key
        )
        seed, line, news = proof.seed, proof.line, _("This deal is proven winnable.") + " "
    saved = SavedGame.begin(Game.new(variant, suits, seed, scoring))
    saved.practice, saved.proof = choice.seed is not None, line
    news += _("Tap a move, or name two columns: /move 3 7.")
    is_choosing = set(text.casefold().split()) <= {YES} or _CHOOSING in choice.rest
    return await _begin(context, saved, news, _chooser(context, saved) if is_choosing else ())


def _chooser(context: Context, saved: SavedGame) -> Keyboard:
    """The game has already begun as it was last time, so choosing costs no tap unless wanted."""
    start = saved.game.opening

    def button(label: str, word: str, is_chosen: bool) -> Button:
        return context.button("✓ " * is_chosen + label, "new", f"{word} {_CHOOSING}", saved.stamp)

    suits = [button(suits_name(n), str(n), n == start.suits) for n in SUIT_COUNTS]
    variants = [button(v.short_name, key, v is start.variant) for key, v in VARIANTS.items()]
    return rows([*suits, *variants], 3)


async def restart(context: Context) -> Reply:
    old = await context.game()
    if context.is_secret:
        raise DeclinedError(_("A contest gives one attempt, so there is no restart."))
    if context.player.active:
        # It becomes their casual game, which must not go unasked.
        game = old.game
        words = f"{game.opening.variant.key} {game.opening.suits} {game.scoring} «{game.seed}»"
        context.request = replace(context.request, text=words)
        return await new(context)
    saved, news = SavedGame.begin(old.game.restart()), _("Same deal, from the start.")
    saved.practice, saved.proof, saved.assisted = True, old.proof, old.assisted
    if saved.game.undone:
        news += " " + _("/redo retraces your moves.")
    return await _begin(context, saved, news)


async def resign(context: Context) -> Reply:
    saved = await context.live_game()
    if context.contest and context.text.casefold() != YES:
        answers = (
            context.button(_("Resign"), "resign", YES, saved.stamp, Style.DANGER),
            context.button(_("Keep playing"), "board"),
        )
        question = _("This ends your one attempt, and it ranks as it stands. /resign yes confirms.")
        return Reply(question, buttons=(answers,))
    saved.ended = context.now
    await context.save(saved)
    return show(context, saved)


def _read(text: str) -> Choice:
    choice = read_choice(text, _EXAMPLE)
    for word in choice.rest:
        if word not in (YES, RANDOM, _AGAIN, _CHOOSING):
            raise unknown_word(word, choice, _EXAMPLE)
    return choice


async def _begin(context: Context, saved: SavedGame, news: str, footer: Keyboard = ()) -> Reply:
    previous = await context.find_game()
    await context.replace_casual_game(saved)
    context.player.asked = None
    # A finished game's board stays in the chat, with its score.
    reply = show(context, saved, news, footer=footer)
    return replace(reply, in_place=not (previous and previous.is_over))
