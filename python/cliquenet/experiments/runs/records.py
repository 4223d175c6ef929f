"""What a run has found, in whatever order it comes. Nothing in it is a pickle."""

import io
import math
import tempfile
import threading
import weakref
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, SupportsBytes, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cliquenet._support.json import from_line, to_line
from cliquenet.measures.values import Entries, Value
from cliquenet.models.chains.sampler import Arrays
from cliquenet.network import Network, derived, from_arrays, to_arrays

Key: TypeAlias = tuple[str, str]  # A kind and a name, as docs/ensembles.md lists them.
Outcome: TypeAlias = dict[Key, float | bytes | str]  # All that is kept of one network.

FAILURE, NETWORK, POSITION = ("failure", "reason"), ("graph", "network"), ("graph", "position")
BUILT = "diagnostic", "keeps_labels"  # Every network that was built has this one.
PLAN, ROUND, LAST_ROUND = ("chain", "plan"), ("chain", "round"), ("chain", "last round")
N_REPORTED = "run", "realizations"  # Where the stopping rule chose their number.
WORK = ("chain", "work"), ("chain", "work to land")
LAYOUT, IS_FINISHED = ("run", "layout"), ("run", "is_finished")

_GRAPH_BYTES_IN_MEMORY = 2**26


def outcome_of(name: str, value: Value) -> Outcome:
    if not isinstance(value, Entries):
        return {("measure", name): value}
    outcome: Outcome = {("measure", name): packed(value.values)}
    if value.keys is not None:
        outcome["keys", name] = to_line(value.keys)
    if value.extent is not None:
        outcome["extent", name] = value.extent
    if not math.isnan(value.padding):
        outcome["padding", name] = float(value.padding)
    return outcome


def packed(values: NDArray[np.float64]) -> bytes:
    """Compressed, since an array by degree is long and mostly empty."""
    return zlib.compress(values.astype("<f8").tobytes(), 1)


NO_ENTRIES = packed(np.empty(0))


def unpacked(row: bytes) -> NDArray[np.float64]:
    return np.frombuffer(zlib.decompress(row), "<f8")


class Records:
    """Of one series: a row for each realization, and a column for each key."""

    def __init__(self) -> None:
        self._columns: dict[Key, dict[int, Any]] = {}
        self._shelf: _Shelf | None = None

    def add(self, index: int, outcome: Outcome) -> None:
        for key, value in outcome.items():
            column = self._columns.setdefault(key, {})
            if key[0] == "measure" and type(next(iter(column.values()), value)) is not type(value):
                raise TypeError(
                    f"the measure {key[1]!r} gave one number for some networks and an array for "
                    "others"
                )
            column[index] = value
            if key[0] == "graph" and isinstance(value, bytes):
                self._shelf = self._shelf or _Shelf()
                column[index] = _Shelved(self._shelf, value)

    def forget(self, key: Key, value: object) -> None:
        """Wherever the key has this value."""
        for row in [row for row, kept in self._columns.get(key, {}).items() if kept == value]:
            del self._columns[key][row]

    def has(self, index: int, key: Key) -> bool:
        return index in self._columns.get(key, ())

    def get(self, index: int, key: Key, default: Any = None) -> Any:
        return self._columns.get(key, {}).get(index, default)

    def value(self, index: int, name: str) -> Value:
        data, keys = self.get(index, ("measure", name)), self.get(index, ("keys", name))
        if not isinstance(data, bytes):
            return float(data)
        padding = self.get(index, ("padding", name), math.nan)
        return Entries(unpacked(data), padding, keys and from_line(keys))

    def rows(self, *keys: Key) -> list[int]:
        """Those that have any of these keys."""
        return sorted(set().union(*(self._columns.get(key, ()) for key in keys)))

    def column(self, key: Key, rows: Sequence[int]) -> NDArray[Any]:
        """Numbers or objects, with NaN or None where a row has no such value."""
        column = self._columns[key]
        kind = float if isinstance(next(iter(column.values()), None), float) else object
        return np.array([column.get(row) for row in rows], kind)

    def names(self, kind: str) -> Iterator[str]:
        return (name for its_kind, name in self._columns if its_kind == kind)


class _Shelf:
    """The draws of a large network would not fit in memory, so they overflow to a nameless file."""

    def __init__(self) -> None:
        self.file = tempfile.SpooledTemporaryFile(_GRAPH_BYTES_IN_MEMORY)  # noqa: SIM115
        self.lock = threading.Lock()
        weakref.finalize(self, self.file.close)


class _Shelved:
    """`bytes()` reads it back, and so does pickling."""

    def __init__(self, shelf: _Shelf, data: bytes) -> None:
        with shelf.lock:
            self._shelf, self._start, self._size = shelf, shelf.file.seek(0, 2), len(data)
            shelf.file.write(data)

    def __bytes__(self) -> bytes:
        with self._shelf.lock:
            self._shelf.file.seek(self._start)
            return self._shelf.file.read(self._size)

    def __reduce__(self) -> tuple[Any, ...]:
        return bytes, (bytes(self),)


def packed_arrays(arrays: Arrays) -> bytes:
    file = io.BytesIO()
    np.savez(file, **arrays)  # type: ignore[arg-type]
    return zlib.compress(file.getbuffer(), 1)


# NumPy parses a header by `ast`, which is not thread-safe before 3.11.8 (CPython issue 106905).
_PARSING = threading.Lock()


def unpacked_arrays(data: SupportsBytes) -> Arrays:
    with _PARSING, np.load(io.BytesIO(zlib.decompress(bytes(data)))) as arrays:
        return dict(arrays)


def packed_network(network: Network, real: Network | None = None) -> bytes:
    """Its labels and attributes are left out where they are the real network's."""
    own: dict[str, Any] = {"info": network.info}
    for name in "labels", "attributes":
        if real is None or getattr(network, name) != getattr(real, name):
            own[name] = getattr(network, name)
    return packed_arrays({**to_arrays(network), "json": np.frombuffer(to_line(own).encode(), "u1")})


def unpacked_network(data: SupportsBytes, real: Network | None = None) -> Network:
    arrays = unpacked_arrays(data)
    shared = {} if real is None else {"labels": real.labels, "attributes": real.attributes}
    return derived(from_arrays(arrays), **shared | from_line(arrays["json"].tobytes().decode()))
