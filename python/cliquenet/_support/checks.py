"""Validation of arguments. Every error names the argument and shows its value."""

import math
import numbers
import sys
from collections.abc import Iterable

import numpy as np

from cliquenet import _core
from cliquenet._support.resources import memory_left, resident_limit

_NEGLIGIBLE_BYTES = 2**22  # Reading the limits would take longer than so small a job.

# Where the size of a job is not known beforehand, the core refuses the array that cannot fit.
_core.limit_memory(resident_limit())


def integer(name: str, value: object, minimum: int, maximum: int | None = None) -> int:
    """Return the value as an int. A whole float such as 1e6 counts as one; a bool does not."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if not isinstance(value, numbers.Integral) and not float(value).is_integer():
        raise ValueError(f"{name} must be a whole number, not {value}")
    whole = int(value if isinstance(value, numbers.Integral) else float(value))
    if whole < minimum:
        raise ValueError(f"{name} must be at least {minimum}, not {value}")
    if maximum is not None and whole > maximum:
        raise ValueError(f"{name} must be at most {maximum:,}, not {value}")
    return whole


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_ | numbers.Integral) or value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def finite(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if (isinstance(value, int) and abs(value) > sys.float_info.max) or not math.isfinite(value):
        raise ValueError(f"{name} must be finite, not {value}")
    return float(value)


def positive(name: str, value: object) -> float:
    if (number := finite(name, value)) <= 0:
        raise ValueError(f"{name} must be above 0, not {value}")
    return number


def require_room_to_edit(n_vertices: int, n_edges: int) -> None:
    """Decimation and rewiring keep an index of the edges, and a list for each vertex."""
    require_room(n_vertices, n_edges, 100 * n_vertices + 100 * n_edges)


def require_room(n_vertices: int, n_edges: int, n_bytes: int) -> None:
    """Refuse a network that cannot fit the vertex type or the memory that is left."""
    size = f"a network of {n_vertices:,} vertices and {n_edges:,} edges"
    if n_vertices > _core.MAX_VERTICES:
        raise ValueError(f"{size} is too large: the limit is {_core.MAX_VERTICES:,} vertices")
    if n_bytes < _NEGLIGIBLE_BYTES:
        return
    left, limit = memory_left()
    if n_bytes > left:
        raise MemoryError(
            f"{size} needs about {_amount(n_bytes)} of memory, and {limit} leaves {_amount(left)}"
        )


def _amount(n_bytes: int) -> str:
    return f"{n_bytes / 1e9:,.1f} GB" if n_bytes >= 1e9 else f"{n_bytes / 1e6:.0f} MB"


def chosen(what: str, given: Iterable[str], known: Iterable[str]) -> list[str]:
    """The names that a user gave, each once."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise TypeError(f"{what} must be a list of names, not {given!r:.60}")
    names, known = list(dict.fromkeys(given)), list(known)
    if not names or any(name not in known for name in names):
        raise ValueError(f"{what} must be some of {', '.join(known)}; not {names!r:.200}")
    return names
