"""The coach: a search over the visible cards, judged by a small value network.

`columns`, `features`, `network`, `nodes`, `beam`, `tables` and `playing` are compiled. `searcher`
calls them, and `comparing` and `advisor` build on that. docs/coach.md describes the method.
"""
