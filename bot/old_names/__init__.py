"""Keeping the names of earlier releases importable. The project's own code uses none of them.

`table` says where each name went, and the hook here follows it. Whatever changed shape has a thin
wrapper in this package, which is loaded only when a program first asks for an old name.
"""

import logging
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from bot.old_names.table import MOVED

_originals: dict[tuple[ModuleType, str], object] = {}
"""What each name held in its new home before it was set through its old one."""


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:  # It still exists, though some of its names have left.
            spec.loader = _FileLoader(name, spec.origin)
            return spec
        is_package = any(other.startswith(f"{name}.") for other in MOVED)
        return ModuleSpec(name, _EmptyLoader(), is_package=is_package)


class _FileLoader(SourceFileLoader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)


class _EmptyLoader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


class _OldModule(ModuleType):
    """Reading or setting a name that has moved reads or sets it in its new home."""

    def __getattr__(self, name: str) -> Any:
        if f"{self.__name__}.{name}" in MOVED:
            return import_module(f"{self.__name__}.{name}")
        if name == "__all__":
            return [known for known in dir(self) if not known.startswith("_")]
        if home := _home_of(self.__name__, name):
            return getattr(*home)
        if name == "log":
            return logging.getLogger(self.__name__)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        home = None if isinstance(value, ModuleType) else _home_of(self.__name__, name)
        if home:
            _originals.setdefault(home, getattr(*home))
            setattr(*home, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        """To pytest and unittest.mock a moved name looks inherited, so they undo a patch thus."""
        home = _home_of(self.__name__, name)
        if home and home in _originals:
            setattr(*home, _originals.pop(home))
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        names = set(super().__dir__())
        for old_name, (module, _new_name) in _homes(self.__name__).items():
            names |= set(dir(import_module(module))) if old_name == "*" else {old_name}
        return sorted(names)


def _homes(old_module: str) -> dict[str, tuple[str, str]]:
    """For each old name, and for ``*``, the new module and the new name."""
    moved = MOVED[old_module]
    homes = {}
    for module, names in ({moved: "*"} if isinstance(moved, str) else moved).items():
        for entry in names.split():
            old_name, _equals, new_name = entry.partition("=")
            homes[old_name] = (module, new_name or old_name)
    return homes


def _home_of(old_module: str, name: str) -> tuple[ModuleType, str] | None:
    homes = _homes(old_module)
    if name.startswith("__") or (name not in homes and "*" not in homes):
        return None
    import_module("bot.old_names.members")
    if name in homes:
        module, new_name = homes[name]
        return import_module(module), new_name
    rest = import_module(homes["*"][0])
    return (rest, name) if hasattr(rest, name) else None
