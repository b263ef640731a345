"""The rules of a pasted position: a move that would show an unknown card waits for its name."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.game_rules import GameRules
from bot.core.snapshots import Question, Snapshot, Uncounted
from bot.players.games import SavedGame
from engine.lines import read_line, write_line
from engine.moves import Action
from engine.pasting.unknown_cards import Showing, about_to_show, candidates


class PositionRules(GameRules):
    def why_uncounted(self, saved: SavedGame) -> Uncounted:
        return Uncounted.FROM_ELSEWHERE

    def may_play_now(self, saved: SavedGame, actions: Sequence[Action]) -> bool:
        must_wait = bool(saved.unknown and about_to_show(saved.game, actions, saved.unnamed))
        saved.waiting = write_line(actions) if must_wait else ""
        return not must_wait

    def add_to_snapshot(self, snapshot: Snapshot, saved: SavedGame) -> Snapshot:
        showing = still_to_name(saved)
        if not showing:
            return snapshot
        question = Question(
            action=read_line(saved.waiting)[0],
            columns=tuple(place.column for place in showing),
            is_deal=showing[0].is_dealt,
            candidates=candidates(saved.game, saved.unnamed),
        )
        return replace(snapshot, question=question)


def still_to_name(saved: SavedGame) -> list[Showing]:
    """The places whose cards must be named before the waiting action can be played."""
    if not saved.waiting or saved.is_over:
        return []
    return about_to_show(saved.game, read_line(saved.waiting), saved.unnamed)
