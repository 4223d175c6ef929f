"""Tells whether two calls, perhaps in different processes, are the same experiment.

A value is known by joblib's hash of it. So is a function or class of the user's, which cloudpickle
takes by value. A module, and whatever is installed, has only its name here: `replay` checks it.
"""

import io
import pickle
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from cliquenet.network import Network, as_network, is_graph, to_arrays

HINT = ". If that is only a cache or a counter, give the Measure or Model a version"
_LONGEST_SHOWN = 40
_WITH_LINE_NUMBERS = "__firstlineno__", "__classdictcell__"  # Of a class, from Python 3.13.


def description(value: object) -> dict[str, str]:
    """The text of a plain value, or else its hash; and for a mapping that of each entry."""
    entries = value.items() if isinstance(value, Mapping) else ()
    try:
        return {"": _text(value)} | {key: _text(x) for key, x in entries if isinstance(key, str)}
    except RecursionError:
        raise ValueError(
            "a checkpoint cannot examine values that are nested so deeply; for those that a "
            "function reads, give the Measure or Model a version"
        ) from None


def difference(there: Mapping[str, str], here: Mapping[str, str]) -> str:
    """Names an entry in which two descriptions differ, and shows it if it is plain."""
    name = max(name for name in {*there, *here} if there.get(name) != here.get(name))
    values = there.get(name, "none"), here.get(name, "none")
    shown = "" if "#" in (values[0][0], values[1][0]) else " ({} there, {} here)".format(*values)
    return (name and f", by {name}") + shown


def _text(value: Any) -> str:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, str | int | float | None) and len(repr(value)) <= _LONGEST_SHOWN:
        return repr(value)
    is_other_graph = is_graph(value) and not hasattr(value, "shape")
    return f"#{_hasher()().hash(as_network(value) if is_other_graph else value)}"


@contextmanager
def _by_value_if_own(value: object) -> Iterator[bool]:
    import cloudpickle

    module = sys.modules.get(str(getattr(value, "__module__", "")))
    name, file = getattr(module, "__name__", "cliquenet"), getattr(module, "__file__", None) or ""
    is_installed = "-packages" in file or file.startswith(sysconfig.get_path("stdlib"))
    is_own = not is_installed and name.split(".")[0] not in {"cliquenet", *sys.stdlib_module_names}
    if is_new := is_own and name not in cloudpickle.list_registry_pickle_by_value():
        cloudpickle.register_pickle_by_value(module)
    try:
        yield is_own
    finally:
        if is_new:
            cloudpickle.unregister_pickle_by_value(module)


def _is_in_a_foreign_wrapper(value: Any) -> bool:
    """A library's decorator has a state of its own, such as a cache."""
    home = getattr(value, "__globals__", {}).get("__name__")
    return hasattr(value, "__wrapped__") and home != value.__module__


def _caches_of(kind: type) -> set[str]:
    members = (item for base in kind.__mro__ for item in vars(base).items())
    return {name for name, member in members if isinstance(member, cached_property)}


def _parts(*_: object) -> None:
    """Stands for the constructor of what is only hashed, and never unpickled."""


@cache
def _hasher() -> Any:
    import cloudpickle
    from joblib.hashing import NumpyHasher

    by_value = cloudpickle.Pickler(io.BytesIO())

    class Hasher(NumpyHasher):  # type: ignore[misc]
        """It leaves out the files, line numbers and random ids that a pickle would hold."""

        dispatch_table = by_value.dispatch_table

        def reducer_override(self, value: Any) -> Any:
            if isinstance(value, CodeType):
                return _parts, (value.co_code, value.co_consts, value.co_names, value.co_varnames)
            if isinstance(value, frozenset):
                return _parts, (set(value),)
            if isinstance(value, Network):
                return _parts, (to_arrays(value), value.labels, dict(value.attributes))
            if caches := _caches_of(type(value)):
                state = vars(value) | dict.fromkeys([*caches, "__networkx_cache__"])
                return _parts, (type(value),), state
            with _by_value_if_own(value) as is_own:
                reduced = by_value.reducer_override(value)
            if is_own and _is_in_a_foreign_wrapper(value):
                return _parts, (value.__wrapped__,)
            if reduced is NotImplemented or len(reduced) < 3:
                return reduced
            if isinstance(value, FunctionType):
                return _parts, (value.__code__,), reduced[2]
            members, slots = reduced[2]
            return _parts, (value.__bases__,), (members | dict.fromkeys(_WITH_LINE_NUMBERS), slots)

        def save(self, value: Any) -> None:
            try:
                super().save(value)
            except (TypeError, pickle.PicklingError):  # A lock or an open file has only its type.
                super().save(type(value).__qualname__)

    return Hasher
