"""One sentence for each refusal: the cause, then something that would work."""

from dataclasses import replace

from bot.wording.languages import _, ngettext
from bot.wording.names import action_command, run_name
from bot.wording.quoting import plain
from engine import errors
from engine.cards import ACE, KING, card_name, rank_name, rank_of
from engine.moves import DEAL, Action, Collect
from engine.notation import TypedMove, parse_moves
from engine.rules import can_deal, check, collectable, legal_moves
from engine.seeds import MAX_SEED_LENGTH
from engine.tactics.merits import after, is_progress, useful_moves
from engine.view import View

_NEEDS_NO_EXAMPLE = (
    errors.NotUnseenError,
    errors.TooManyNamedError,
    errors.NoDealInPuzzleError,
    errors.NotYourTurnError,
    errors.NotYourMoveError,
)


def explain(error: errors.RefusalError, view: View | None) -> str:
    if isinstance(error, _NEEDS_NO_EXAMPLE):
        return f"{cause(error)}."
    return _("{cause}; try {example}.").format(cause=cause(error), example=_example(error, view))


def cause(error: errors.RefusalError) -> str:
    return _unreadable(error) or _wrong_cards(error) or _wrong_place(error) or _wrong_time(error)


def _unreadable(error: errors.RefusalError) -> str:
    match error:
        case errors.NotAMoveError(typed):
            return _("I can't read “{text}” as a move").format(text=plain(typed))
        case errors.AmbiguousError((first, second)):
            text = _("That could mean “{first}” or “{second}”, so I played neither")
            return text.format(first=plain(first, 120), second=plain(second, 120))
        case errors.WhichMoveError(typed, _moves, is_ambiguous):
            text = (
                _("“{text}” fits more than one move")
                if is_ambiguous
                else _("No card can move like “{text}”")
            )
            return text.format(text=plain(typed))
        case errors.ChainTooLongError(limit):
            return _("A chain can have at most {limit} moves").format(limit=limit)
        case errors.HowManyError(source, target, most):
            return _(
                "Column {source} is one run, so say how many cards (1 to {most}) go to {target}"
            ).format(source=source + 1, target=target + 1, most=most)
        case errors.MicrosoftNumberError(_text, limit):
            return _("I can deal PySolFC's “ms” numbers only below {limit}").format(limit=limit)
        case errors.BadSeedError(text):
            return _(
                "“{text}” is not a seed: seed:TEXT takes 1 to {limit} characters, "
                "and pysol:N a number from 1"
            ).format(text=plain(text), limit=MAX_SEED_LENGTH)
    return ""


def _wrong_cards(error: errors.RefusalError) -> str:
    match error:
        case errors.BrokenRunError(column, under, card):
            return (
                _("{under} and {card} in column {column} differ in suit and can't move together")
                if isinstance(error, errors.MixedSuitsError)
                else _("{under} and {card} in column {column} are not in sequence")
            ).format(under=card_name(under), card=card_name(card), column=column + 1)
        case errors.WrongRankError(cards, target, onto):
            if rank_of(onto) == ACE:
                text = _("{cards} can't go on {onto} in column {target}: nothing goes on an Ace")
            elif len(cards) == 1 and rank_of(cards[0]) == KING:
                text = _("{cards} can't go on {onto} in column {target}: a King needs a gap")
            else:
                text = _("{cards} can't go on {onto} in column {target}, which takes rank {rank}")
            return text.format(
                cards=run_name(cards),
                onto=card_name(onto),
                target=target + 1,
                rank=rank_name(max(ACE, rank_of(onto) - 1)),
            )
        case errors.NotUnseenError(card):
            return _("Every {card} is already somewhere else").format(card=card_name(card))
        case errors.TooManyNamedError(wanted):
            text = ngettext("I need only {count} card", "I need only {count} cards", wanted)
            return text.format(count=wanted)
        case errors.NoPlaceError(column, cards):
            text = _("{cards} in column {column} has nowhere to go")
            return text.format(cards=run_name(cards), column=column + 1)
        case errors.BadCountError(column, count, face_up):
            return ngettext(
                "Column {column} has {face_up} card face up, so you can't move {count}",
                "Column {column} has {face_up} cards face up, so you can't move {count}",
                face_up,
            ).format(column=column + 1, face_up=face_up, count=count)
    return ""


def _wrong_place(error: errors.RefusalError) -> str:
    match error:
        case errors.NoSuchColumnError(column, columns):
            text = _("There is no column {column}: they run from 1 to {columns}")
            return text.format(column=column + 1, columns=columns)
        case errors.SameColumnError(column):
            return _("Column {column} can't move onto itself").format(column=column + 1)
        case errors.EmptySourceError(column):
            return _("Column {column} is empty").format(column=column + 1)
        case errors.GapsError(gaps):
            text = (
                _("You can't deal while column {columns} is empty")
                if len(gaps) == 1
                else _("You can't deal while columns {columns} are empty")
            )
            return text.format(columns=", ".join(str(gap + 1) for gap in gaps))
        case errors.NothingToCollectError(None):
            return _("No column ends in a King-to-Ace run")
        case errors.NothingToCollectError(int(column)):
            return _("Column {column} does not end in a King-to-Ace run").format(column=column + 1)
    return ""


def _wrong_time(error: errors.RefusalError) -> str:
    if isinstance(error, errors.TooManyMovesError):
        return _("This game has reached the limit of {limit} moves").format(limit=error.limit)
    if isinstance(error, errors.NotYourTurnError):
        return _("It is {name}'s turn").format(name=plain(error.player))
    if isinstance(error, errors.NotYourMoveError):
        return _("Only {name} can take that move back").format(name=plain(error.player))
    causes: dict[type, str] = {
        errors.EmptyStockError: _("The stock is empty"),
        errors.RunsLeaveByThemselvesError: _("Completed runs leave by themselves in this game"),
        errors.NothingToUndoError: _("There is nothing to undo"),
        errors.NothingToRedoError: _("There is nothing to redo"),
        errors.CardSeenError: _("In a contest, undo can't cross a turned card or a deal"),
        errors.NoDealInPuzzleError: _("A puzzle has no deal"),
        errors.GameOverError: _("This game is over"),
    }
    return causes[type(error)]


def _example(error: errors.RefusalError, view: View | None) -> str:
    match error:
        case errors.BadSeedError(text):
            return "/new pysol:617" if "pysol" in text.casefold() else "/new seed:picnic"
        case errors.AmbiguousError(readings):
            if legal := [text for text in readings if view is None or _begins_legally(text, view)]:
                return f"/move {plain(legal[0], 120)}"
        case errors.HowManyError(source, target, _most):
            return f"/move {source + 1} {target + 1} 1"
        case errors.WhichMoveError(moves=moves) if moves and view:
            return action_command(view, moves[0])
        case errors.GameOverError() | errors.TooManyMovesError():
            return "/new"
    if view is None:
        return "/move 3 7"
    return example_command(view, error.columns if isinstance(error, errors.GapsError) else ())


def _begins_legally(text: str, view: View) -> bool:
    """Whether typed moves are legal, up to the first that would turn a card."""
    try:
        for step in parse_moves(text, view.variant.columns):
            if not isinstance(step, TypedMove):
                break
            move = step.resolve(view)
            check(view, move)
            if is_progress(view.face_up, view.face_down, move):
                break
            view = replace(view, face_up=after(view.face_up, move))
    except errors.RefusalError:
        return False
    return True


def example_command(view: View, targets: tuple[int, ...] = ()) -> str:
    """Find a command that is legal on this table. It is the first by column, and so no hint."""
    moves = sorted(useful_moves(view), key=lambda move: (move.source, move.target))
    if targets:
        moves = [move for move in moves if move.target in targets]
    actions: list[Action] = [*map(Collect, collectable(view)), *moves]
    actions += [DEAL] if can_deal(view) else legal_moves(view.face_up)
    return action_command(view, actions[0]) if actions else "/undo"
