"""The few words on a board. The caller supplies them, so the renderers know no language."""

from dataclasses import dataclass

from engine.view import View


@dataclass(frozen=True, slots=True)
class Labels:
    deals: str = "Deals left"
    runs: str = "Runs"
    moves: str = "Moves"
    score: str = "Score"
    won: str = "You won!"
    empty: str = "empty"
    face_down: str = "{count} down"

    def status(self, view: View) -> list[tuple[str, str]]:
        return [
            (self.deals, str(view.deals_left)),
            (self.runs, f"{view.runs}/{view.variant.runs}"),
            (self.moves, str(view.moves)),
            (self.score, str(view.score)),
        ]


ENGLISH = Labels()
