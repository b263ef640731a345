"""Which moves are legal. That never depends on a hidden card, so all of this takes a view."""

from collections.abc import Iterator, Sequence

from engine import errors
from engine.cards import Pile, ends_in_whole_run, fits_on, rank_of, run_length
from engine.moves import DEAL, Action, Collect, Move
from engine.view import View


def check(view: View, action: Action) -> None:
    """Raise an IllegalMoveError unless the action may be played."""
    if view.won:
        raise errors.GameOverError
    if isinstance(action, Move):
        _check_move(view, action)
    elif isinstance(action, Collect):
        _check_collect(view, action.column)
    elif not view.stock:
        raise errors.EmptyStockError
    elif not can_deal(view):
        raise errors.GapsError(view.gaps)


def can_deal(view: View) -> bool:
    if not view.stock:
        return False
    if view.variant.deals_onto_gaps or all(view.face_up):
        return True
    # The house rule: gaps that cannot be filled must not lock the game.
    return sum(map(len, view.face_up)) + sum(view.face_down) < view.variant.columns


def legal_moves(face_up: Sequence[Pile], *, every_gap: bool = True) -> Iterator[Move]:
    """Every move of cards. With ``every_gap`` off, the first empty column stands for them all."""
    gaps = [column for column, pile in enumerate(face_up) if not pile]
    if not every_gap:
        gaps = gaps[:1]
    ends = [(column, rank_of(pile[-1])) for column, pile in enumerate(face_up) if pile]
    for source, lowest in ends:
        longest = run_length(face_up[source])
        for target, onto in ends:
            if 0 < onto - lowest <= longest:
                yield Move(source, target, onto - lowest)
        for target in gaps:
            for count in range(longest, 0, -1):
                yield Move(source, target, count)


def collectable(view: View) -> list[int]:
    return [column for column, pile in enumerate(view.face_up) if ends_in_whole_run(pile)]


def legal_actions(view: View) -> list[Action]:
    if view.won:
        return []
    actions: list[Action] = [*legal_moves(view.face_up), *map(Collect, collectable(view))]
    return [*actions, DEAL] if can_deal(view) else actions


def cards_taken(view: View, action: Action) -> Pile:
    """The cards that a move takes from its column; none for any other action."""
    return view.face_up[action.source][-action.count :] if isinstance(action, Move) else ()


def complete_move(view: View, source: int, target: int) -> Move:
    """The move that ``3 7`` means: the target's rank fixes how many cards go."""
    _check_columns(view, source, target)
    pile, onto = view.face_up[source], view.face_up[target]
    longest = run_length(pile)
    if not onto:
        if longest > 1 and _is_whole_column(view, source, longest):
            raise errors.HowManyError(source, target, longest)
        return Move(source, target, longest)
    count = rank_of(onto[-1]) - rank_of(pile[-1])
    if 0 < count <= len(pile) and fits_on(pile[-count], onto[-1]):
        check_run(source, pile[-count:])
        return Move(source, target, count)
    raise errors.WrongRankError(pile[-longest:], target, onto[-1])


def best_place(view: View, source: int) -> Move:
    """The move that ``3`` means: the run goes on its own suit, else any suit, else into a gap."""
    _check_columns(view, source)
    pile = view.face_up[source]
    run = pile[-run_length(pile) :]

    def merit(move: Move) -> tuple[int, int]:
        onto = view.face_up[move.target]
        if not onto:
            return 0, 0
        # Lengthen the longest run of this suit, or cover the shortest of another.
        return (2, run_length(onto)) if onto[-1] - run[0] == 1 else (1, -run_length(onto))

    moves = [
        move
        for move in legal_moves(view.face_up)
        if (move.source, move.count) == (source, len(run))
        and (view.face_up[move.target] or not _is_whole_column(view, source, len(run)))
    ]
    if not moves:
        raise errors.NoPlaceError(source, run)
    return max(moves, key=merit)


def _is_whole_column(view: View, column: int, count: int) -> bool:
    return count == len(view.face_up[column]) and not view.face_down[column]


def _check_exists(view: View, column: int) -> None:
    if not 0 <= column < view.variant.columns:
        raise errors.NoSuchColumnError(column, view.variant.columns)


def _check_columns(view: View, source: int, target: int | None = None) -> None:
    _check_exists(view, source)
    if target is not None:
        _check_exists(view, target)
    if source == target:
        raise errors.SameColumnError(source)
    if not view.face_up[source]:
        raise errors.EmptySourceError(source)


def check_run(column: int, cards: Pile) -> None:
    """Raise an IllegalMoveError unless these cards can move together."""
    linked = run_length(cards)
    if linked < len(cards):
        under, card = cards[-linked - 1], cards[-linked]
        error = errors.MixedSuitsError if fits_on(card, under) else errors.BrokenRunError
        raise error(column, under, card)


def _check_move(view: View, move: Move) -> None:
    _check_columns(view, move.source, move.target)
    pile, onto = view.face_up[move.source], view.face_up[move.target]
    if not 0 < move.count <= len(pile):
        raise errors.BadCountError(move.source, move.count, len(pile))
    cards = pile[-move.count :]
    check_run(move.source, cards)
    if onto and not fits_on(cards[0], onto[-1]):
        raise errors.WrongRankError(cards, move.target, onto[-1])


def _check_collect(view: View, column: int) -> None:
    if not view.keeps_runs:
        raise errors.RunsLeaveByThemselvesError
    _check_exists(view, column)
    if not ends_in_whole_run(view.face_up[column]):
        raise errors.NothingToCollectError(column)
