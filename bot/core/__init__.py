"""What every feature rests on: transactions, permissions, moves, searches and snapshots.

It names no feature, and has no sentence, button or picture. See docs/architecture.md.
"""
