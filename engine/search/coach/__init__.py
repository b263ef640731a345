"""The coach: a search over the visible cards, judged by a small value network.

`columns`, `features`, `network`, `nodes` and `beam` are compiled. `searcher` runs one search with
them, and `advisor` builds on that. docs/coach.md describes the method.
"""
