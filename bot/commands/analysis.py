"""Asking the solver, which sees the hidden cards: /check, /solve and /review."""

from dataclasses import replace
from functools import partial, reduce

from bot.commands.boards import picture_of
from bot.commands.context import Context, DeclinedError
from bot.commands.play import play_chain
from bot.i18n import _, ngettext
from bot.messages import Button, Keyboard, Reply, Style, plain
from bot.players import SavedGame
from bot.wording.names import action_label, moves_name
from bot.workers import tasks
from bot.workers.tasks import Finding
from engine.game import Game
from engine.lines import Line, Verdict, read_line, write_line
from engine.moves import Collect
from engine.notation import format_action

_BEAM = 1024
_LISTED = 700
"""Characters of a winning line, so that it fits a caption."""


async def check(context: Context) -> Reply:
    saved = await _open_game(context)
    if saved.game.won:
        raise DeclinedError(_("You have already won this one. Try /review."))
    return context.search(_examination(saved, saved.game), _verdict, saved)


async def solve(context: Context) -> Reply:
    """``/solve 7`` shows the line after seven of its moves, and ``/solve play 7`` plays them."""
    saved = await _open_game(context)
    *words, number = context.text.casefold().split() or ["0"]
    if number == "play":
        words, number = [number], str(len(saved.solution))
    if words not in ([], ["play"]) or not number.isdecimal():
        complaint = _("I don't know “{word}”; try {example}.")
        raise DeclinedError(complaint.format(word=plain(context.text), example="/solve"))
    if not saved.solution or saved.solved_at != _place(saved):
        return context.search(_examination(saved, _start(saved), _BEAM), _keep_solution, saved)
    if words:
        line = read_line(saved.solution)[: int(number)]
        return await play_chain(context, await context.live_game(), line)
    return _step(context, saved, int(number))


async def review(context: Context) -> Reply:
    saved = await _open_game(context)
    if not saved.is_over:
        raise DeclinedError(_("/review is for after the game. For now there is /check."))
    # A ranked deal keeps the par of its closing post.
    game, beam = saved.game, 0 if context.contest and saved.proof else _BEAM
    task = partial(tasks.review, game.opening, tuple(game.actions()), read_line(saved.proof), beam)
    return context.search(task, _review, saved)


async def _open_game(context: Context) -> SavedGame:
    saved = await context.game()
    context.keep_secret()
    return saved


def _examination(saved: SavedGame, game: Game, beam: int = 0) -> partial[Finding]:
    return partial(tasks.examine, game.opening, tuple(game.actions()), read_line(saved.proof), beam)


def _start(saved: SavedGame) -> Game:
    """A game that is over is solved from its first move."""
    return saved.game.restart() if saved.is_over else saved.game


def _place(saved: SavedGame) -> int:
    return -1 if saved.is_over else saved.game.moves


async def _told(context: Context, found: Finding) -> SavedGame:
    """The win that was found is kept, so that no later answer can know less."""
    saved = await context.game()
    saved.assisted = True  # Even after the end, since a restart carries it on.
    if found.played is not None and not saved.is_over:
        saved.proof = write_line([*saved.game.actions()[: found.played], *found.line])
    await context.save(saved)
    return saved


async def _verdict(context: Context, found: Finding) -> Reply:
    saved = await _told(context, found)
    text = {
        Verdict.WON: _("Yes, this can still be won. /solve shows how."),
        Verdict.LOST: _("This can no longer be won: I tried every move."),
        Verdict.UNKNOWN: _("I found no win in the time I have, but there may be one."),
    }[found.verdict]
    back = len(saved.game.actions()) - (found.played or 0)
    if found.played is None or not back or saved.is_over:
        return Reply(text)
    advice = ngettext(
        "It could still be won {count} move ago.", "It could still be won {count} moves ago.", back
    )
    button = context.button(_("Go back"), "undo", str(back), saved.stamp, Style.PRIMARY)
    return Reply(f"{text} {advice.format(count=back)}", buttons=((button,),))


async def _keep_solution(context: Context, found: Finding) -> Reply:
    if found.verdict is not Verdict.WON:
        return await _verdict(context, found)
    saved = await _told(context, found)
    saved.solution, saved.solved_at = write_line(found.line), _place(saved)
    await context.save(saved)
    return replace(_step(context, saved, 0), in_place=False)


def _step(context: Context, saved: SavedGame, number: int) -> Reply:
    line = read_line(saved.solution)
    number = min(number, len(line))
    game = reduce(Game.play, line[:number], _start(saved))
    heading = _("A win in {moves}; this is the table after {count} of them.")
    news = f"{heading.format(moves=moves_name(len(line)), count=number)}\n"
    return Reply(
        news + _listing(game, line[number:]),
        picture_of(context, game.view(), line[number] if line[number:] else None),
        _steering(context, saved, number, len(line)),
        in_place=True,
    )


def _listing(game: Game, line: Line) -> str:
    text = ""
    for action in line:
        if len(text) > _LISTED:
            return text + "…"
        word = format_action(game.view(), action)
        text += f"/collect {word}; " if isinstance(action, Collect) else f"{word}; "
        game = game.play(action)
    return text.removesuffix("; ")


def _steering(context: Context, saved: SavedGame, number: int, length: int) -> Keyboard:
    def button(label: str, command: str, text: str = "") -> Button:
        return context.button(label, command, text, saved.stamp)

    steps = {"⏪": -10, "◀": -1, "▶": 1, "⏩": 10}
    # Leading zeros keep two buttons that lead to the same place apart, as Discord requires.
    arrows = tuple(
        button(label, "solve", f"{min(max(number + step, 0), length):0{4 + at}}")
        for at, (label, step) in enumerate(steps.items())
    )
    back = button(_("Back to my game"), "board")
    if saved.is_over or not number:
        return arrows, (back,)
    return arrows, (button(_("Play to here"), "solve", f"play {number}"), back)


async def _review(context: Context, found: Finding) -> Reply:
    saved = await context.game()
    game, actions = saved.game, saved.game.actions()
    if found.par:
        text = _("You made {moves}; par is {par}.")
        lines = [text.format(moves=moves_name(game.moves), par=found.par)]
    else:
        lines = [_("You made {moves}.").format(moves=moves_name(game.moves))]
    if game.won:
        return Reply(" ".join([_("You won, so no move gave it away."), *lines]))
    if found.played is None:
        return Reply(" ".join([_("I found no win for this deal, even from its start."), *lines]))
    then = reduce(Game.play, actions[: found.played], game.restart())
    view = then.view()
    if found.played == len(actions):
        text = _("It could still be won when it ended, starting with {better}.")
    else:
        text = _(
            "The last win I found is after move {count}. You played {move}; {better} keeps it."
        )
    played = action_label(view, actions[found.played]) if actions[found.played :] else ""
    better = action_label(view, found.line[0])
    lines.insert(0, text.format(count=found.played, move=played, better=better))
    return Reply("\n".join(lines), picture_of(context, view, found.line[0]))
