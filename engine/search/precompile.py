"""Importing this loads every compiled search, and compiles any that Numba's cache lacks."""

from engine.search import advice, kernel

__all__ = ["advice", "kernel"]
