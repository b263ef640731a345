"""How the coach and the proof of a loss are compiled, and the records that they work in."""

import hashlib
import mmap
from collections.abc import Callable
from importlib import resources
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.extending import register_jitable

Record: TypeAlias = Any
"""One NumPy record of fixed-size arrays. Compiled code takes it as a single pointer."""
Box: TypeAlias = Any
"""An array of no dimensions that holds a record, which ``box[()]`` takes out.

Python code passes these, because handing over a bare record takes longer than a narrow search.
"""

_F = TypeVar("_F", bound=Callable[..., Any])
_COMPILED_FILES = [
    "kernel",
    "compiling",
    *(
        f"coach/{name}"
        for name in (
            "vectors",
            "layout",
            "columns",
            "features",
            "network",
            "nodes",
            "beam",
            "tables",
            "playing",
        )
    ),
]
_SOURCES = b"".join(
    resources.files(__package__).joinpath(f"{name}.py").read_bytes() for name in _COMPILED_FILES
)
_EDITION = hashlib.sha256(_SOURCES).hexdigest()[:8]
_OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
"""Nothing is allocated, so nothing needs a reference count."""
_CACHE_LINE = 64

ROW, INT, BOOL = types.int16[::1], types.int64, types.boolean
ROWS, FLOATS, FLOAT_ROWS = types.int16[:, ::1], types.float64[::1], types.float64[:, ::1]


def compiled(*arguments: Any) -> Callable[[_F], _F]:
    """For a function that Python calls. It is compiled on import, or loaded from Numba's cache.

    That cache notices a change only in the function's own file. It files each under its name, so
    the name is made to depend on every file that the function might call into.
    """

    def compile_now(function: _F) -> _F:
        function.__qualname__ += f"_{_EDITION}"
        return cast(_F, numba.njit(arguments, cache=True, **_OPTIONS)(function))

    return compile_now


def inner(function: _F) -> _F:
    """For a function that only compiled code calls. It is cached as part of its callers."""
    return register_jitable(**_OPTIONS)(function)


def aligned_layout(fields: list[tuple[Any, ...]]) -> np.dtype[Any]:
    """A record's layout in which each array begins a cache line.

    Without AVX, LLVM rounds floats by an instruction that crashes on an unaligned array.
    """
    packed = np.dtype(fields)
    names, offsets, end = [field[0] for field in fields], [], 0
    for name in names:
        end += -end % (_CACHE_LINE if packed[name].shape else packed[name].alignment)
        offsets.append(end)
        end += packed[name].itemsize
    formats = [packed[name] for name in names]
    return np.dtype({"names": names, "formats": formats, "offsets": offsets}, align=True)


def box_type(layout: np.dtype[Any]) -> Any:
    return types.Array(numba.from_dtype(layout), 0, "C")


@inner
def mixed(key: int) -> int:
    """For hashing: every bit of the result depends on every bit of the key."""
    key *= 0x2545F4914F6CDD1D
    return (key ^ key >> 29) * 0x2545F4914F6CDD1D


def new_box(layout: np.dtype[Any]) -> Box:
    """All zeros, and on a page's boundary, so that the layout's alignment holds.

    NumPy's own memory would come in huge pages, of which a search uses only a little.
    """
    memory = mmap.mmap(-1, layout.itemsize, access=mmap.ACCESS_COPY)
    return np.frombuffer(memory, layout).reshape(())
