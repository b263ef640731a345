"""Weights found by self-play with `python -m benchmarks.tune`, on Spider."""

from engine.search.costs import Weights

SOLVING = (Weights(), Weights(suit_break=8, blocking=2, face_down=2, long_run=1, move=0))
SHORTENING = {
    s: Weights(suit_break=8, move=5, face_down=2, first_gap=2, next_gap=2, completed=0)
    for s in (1, 2, 4)
}
PLANNING = {
    s: Weights(
        suit_break=5,
        rank_break=10,
        blocking=1,
        foot=8,
        king_foot=6,
        on_blank=8,
        face_down=2,
        any_face_down=3,
        tangle=10,
        long_run=0.5,
        free_ace=1,
        first_gap=12,
        next_gap=8,
        completed=10,
        move=0.1,
    )
    for s in (1, 2, 4)
}
