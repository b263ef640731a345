"""Combining what several features have registered."""

from collections.abc import Iterable
from dataclasses import fields
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_T = TypeVar("_T", bound="DataclassInstance")


def merged(kind: type[_T], parts: Iterable[_T]) -> _T:
    """Make one dataclass out of several: their tuples are joined, and their mappings united.

    Raises ValueError if two parts register the same key.
    """
    whole = kind()
    for part in parts:
        for name in (field.name for field in fields(part)):
            so_far, value = getattr(whole, name), getattr(part, name)
            if isinstance(value, tuple):
                setattr(whole, name, so_far + value)
            elif repeated := so_far.keys() & value.keys():
                raise ValueError(f"two features register the {name} {repeated}")
            else:
                so_far.update(value)
    return whole
