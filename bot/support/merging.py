"""Combining what several features have registered."""

from collections.abc import Iterable
from typing import TypeVar

_T = TypeVar("_T")


def merged(kind: type[_T], parts: Iterable[_T]) -> _T:
    """Make one dataclass out of several: their tuples are joined, and their mappings united.

    Raises ValueError if two parts register the same key.
    """
    whole = kind()
    for part in parts:
        for name, value in vars(part).items():
            so_far = getattr(whole, name)
            if isinstance(value, tuple):
                setattr(whole, name, so_far + value)
            elif repeated := so_far.keys() & value.keys():
                raise ValueError(f"two features register the {name} {repeated}")
            else:
                so_far.update(value)
    return whole
