"""Importing this loads every compiled search, and compiles any that Numba's cache lacks."""

from engine.search import advice, compiling, kernel

__all__ = ["advice", "was_compiled"]


def was_compiled() -> bool:
    return kernel.was_compiled() or compiling.has_compiled()
