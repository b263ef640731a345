"""Loading the searches, and learning early whether they must first be compiled."""

import importlib
from collections.abc import Callable
from typing import Any

from numba.core import event


class _FirstCompilation(event.Listener):
    def __init__(self, tell: Callable[[], None]) -> None:
        self._tell = tell
        self.has_begun = False

    def on_start(self, _event: Any) -> None:
        if not self.has_begun:
            self.has_begun = True
            self._tell()

    def on_end(self, _event: Any) -> None:
        pass


def load_searches(on_compiling: Callable[[], None]) -> None:
    """``on_compiling`` is called once, as soon as Numba's cache turns out to lack something."""
    with event.install_listener("numba:compile", _FirstCompilation(on_compiling)):
        importlib.import_module("engine.search.precompile")
