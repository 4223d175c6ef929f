"""How a function's result becomes numbers that line up from one network to the next."""

import math
import numbers
import zlib
from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from cliquenet._support.summaries import Floats as Floats

Shape: TypeAlias = Literal["number", "index", "vertex", "name"]


class Counts(dict[int, int]):
    """A dict of counts by size, in which an absent size stands for 0."""


class Shares(np.ndarray[Any, np.dtype[np.float64]]):
    """An array of shares or counts, which are 0 beyond its end. Arithmetic gives a plain array."""

    def __array_wrap__(self, array: Any, *_: Any) -> Any:
        return np.asarray(array)[()]

    def __repr__(self) -> str:
        return repr(np.asarray(self))


class Entries(NamedTuple):
    values: Floats
    padding: float  # The value of an entry that is absent.
    keys: tuple[Hashable, ...] | None = None  # None if they go by position.
    extent: str | None = None  # If nothing says what an absent entry means: which entries it has.

    def arranged(self, keys: Sequence[Hashable] | None) -> "Entries":
        """In the order of these keys; or, without them, each at the index that is its key."""
        assert self.keys is not None
        own: dict[Any, float] = dict(zip(self.keys, self.values.tolist(), strict=True))
        order = range(max(own, default=-1) + 1) if keys is None else keys
        return self._replace(
            values=np.array([own.get(key, self.padding) for key in order]), keys=None
        )


Value: TypeAlias = float | Entries


def value_of(result: Any, padding: float | None, may_count: bool = True) -> Value | None:
    """None unless the result is made of real numbers alone. A Series goes by its labels."""
    is_count, keys = isinstance(result, Counter | Counts | Shares), None
    if hasattr(result, "items"):
        pairs = list(result.items())
        keys, result = tuple(key for key, _ in pairs), [value for _, value in pairs]
    values = _floats(result)
    if values is None or values.ndim > 1 or (keys and len(set(keys)) < len(keys)):
        return None
    if not values.ndim:
        return float(values)
    if padding is None and (is_count or (may_count and _are_counts(result, values))):
        padding = 0.0
    if padding is not None:
        return Entries(values, padding, keys)
    names = "" if keys is None else zlib.crc32(ascii(sorted(map(str, keys))).encode())
    return Entries(values, math.nan, keys, f"{len(values)} {names}")


def _are_counts(result: Any, values: Floats) -> bool:
    """By their type, since a mean can be whole by chance."""
    kind = result.dtype.kind if isinstance(result, np.ndarray) else "O"
    are_whole = kind in "iu" or (
        kind == "O" and all(isinstance(x, numbers.Integral) for x in result)
    )
    return are_whole and bool(np.all(values >= 0))


def _floats(result: Any) -> Floats | None:
    if isinstance(result, numbers.Real):
        return np.array(_float(result))
    if type(result) in (np.ndarray, Shares) and result.dtype.kind in "biuf":
        return np.array(result, np.float64)
    try:
        values = np.ma.asarray(result)
    except ValueError:  # Rows of unequal length.
        return None
    if values.dtype.kind not in "biuf":
        if not all(isinstance(x, numbers.Real) for x in values.compressed()):
            return None
        values = np.ma.array(np.vectorize(_float, [float])(values.filled(0)), mask=values.mask)
    return np.array(np.ma.filled(values.astype(np.float64), math.nan))


def _float(number: Any) -> float:
    """A count may exceed every float."""
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def are_indices(keys: Collection[Hashable], limit: float = math.inf) -> bool:
    return all(isinstance(key, numbers.Integral) and 0 <= int(key) <= limit for key in keys)


def shape_of_keys(keys: Collection[Hashable], vertices: Collection[Hashable], limit: int) -> Shape:
    """Whole numbers up to the limit are degrees or the like, unless they are all the vertices."""
    own, known = set(keys), set(vertices)
    if own and own != known and are_indices(own, limit):
        return "index"
    return "vertex" if own and own <= known else "name"


def agree(a: Value, b: Value) -> bool:
    """Up to the rounding of a sum in another order."""
    if isinstance(a, Entries) and isinstance(b, Entries):
        if a.keys and b.keys and set(a.keys) == set(b.keys):
            a, b = a._replace(keys=None), b.arranged(a.keys)
        return a.keys == b.keys and len(a.values) == len(b.values) and _close(a.values, b.values)
    return not isinstance(a, Entries) and not isinstance(b, Entries) and _close(a, b)


def _close(a: Floats | float, b: Floats | float) -> bool:
    return np.allclose(a, b, rtol=1e-9, atol=0, equal_nan=True)


def by_name(entries: Entries) -> Mapping[Hashable, float]:
    return dict(zip(entries.keys or (), entries.values.tolist(), strict=True))
