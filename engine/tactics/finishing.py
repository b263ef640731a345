"""The end of a game that takes no more thought."""

from engine.cards import run_length, suit_of
from engine.lines import Line
from engine.moves import Move
from engine.position import Position, play
from engine.rules import legal_moves


def plain_finish(position: Position) -> Line:
    """A win in which every move puts a whole run on the next card of its own suit; or nothing.

    No win is shorter, since each break between two runs takes a move to mend.
    """
    line = []
    while position.view().is_open and not position.view().won:
        columns = position.face_up
        joins = (
            move
            for move in legal_moves(columns)
            if columns[move.target]
            and move.count == run_length(columns[move.source])
            and suit_of(columns[move.target][-1]) == suit_of(columns[move.source][-1])
        )
        move: Move | None = next(joins, None)
        if move is None:
            break
        line.append(move)
        position, _step = play(position, move)
    return tuple(line) if position.view().won else ()
