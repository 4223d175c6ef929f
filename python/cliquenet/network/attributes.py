"""Values for the vertices. Each attribute is all booleans, all numbers or all strings."""

import numbers
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from typing import Any, TypeAlias

import numpy as np

from cliquenet._support.values import is_missing, plain

Values: TypeAlias = tuple[Any, ...]  # By index, with None where a vertex has no value.
Attributes: TypeAlias = Mapping[str, Values]
GivenValues: TypeAlias = Iterable[Any] | Mapping[Any, Any]

_MOST_PLACES_PER_VALUE = 100

# Each type, and what it takes. The first that takes all the values is the attribute's.
_TYPES: dict[type, tuple[type, ...]] = {
    bool: (bool, np.bool_),
    int: (numbers.Integral,),
    float: (numbers.Real,),
    str: (str,),
}


def by_index(
    name: str, values: Any, n_vertices: int, index_of: Callable[[Hashable], int]
) -> list[Any]:
    if hasattr(values, "items"):  # A pandas Series too goes by its labels, in whatever order.
        found = {}
        for label, value in values.items():
            try:
                v = index_of(label)
            except (TypeError, ValueError) as error:
                raise ValueError(f"the attribute {name!r} goes by label, but {error}") from None
            if v in found:
                raise ValueError(f"the attribute {name!r} has two values for {label!r}")
            found[v] = value
        return list(map(found.get, range(n_vertices)))
    if isinstance(values, str | bytes | Set) or not isinstance(values, Iterable):
        raise TypeError(f"the attribute {name!r} needs a value for each vertex, not {values!r:.60}")
    listed = list(plain(values))
    if len(listed) != n_vertices:
        raise ValueError(
            f"the attribute {name!r} has {len(listed):,} values for {n_vertices:,} vertices"
        )
    return listed


def typed(name: str, values: Sequence[Any]) -> Values:
    if not isinstance(name, str) or not name:
        raise TypeError(f"an attribute's name must be text, not {name!r}")
    values = [None if not isinstance(v, np.ndarray) and is_missing(v) else v for v in values]
    found = set(map(type, values)) - {type(None)}
    kind = next((k for k in _TYPES if all(issubclass(f, _TYPES[k]) for f in found)), None)
    if kind is None:
        raise TypeError(
            f"the attribute {name!r} must be all numbers, all booleans or all strings, not "
            + " and ".join(sorted(each.__name__ for each in found))
        )
    return tuple(None if value is None else kind(value) for value in values)


def type_of(values: Values) -> type:
    return next((type(value) for value in values if value is not None), float)


def require_dense(n_names: int, n_vertices: int, n_values: int) -> None:
    """An attribute has a place for every vertex, so many that few vertices have would not fit."""
    if n_names * n_vertices > max(2**16, _MOST_PLACES_PER_VALUE * (n_values + n_vertices)):
        raise ValueError(
            f"{n_vertices:,} vertices have {n_names:,} different attributes, but only {n_values:,} "
            "values in all; remove those that few vertices have"
        )


def columns_of(records: Sequence[Mapping[Any, Any]]) -> dict[Any, list[Any]]:
    """From the data of each vertex."""
    names = dict.fromkeys(name for record in records for name in record)
    require_dense(len(names), len(records), sum(map(len, records)))
    return {name: [record.get(name) for record in records] for name in names}


def sorted_out(found: Mapping[Any, Sequence[Any]]) -> tuple[dict[str, Values], list[str]]:
    """The columns of a file or a graph that are attributes, and the names of the others."""
    kept, dropped = {}, []
    for name, values in found.items():
        try:
            kept[name] = typed(name, values)
        except (TypeError, ValueError, OverflowError):
            dropped.append(str(name))
    return kept, dropped
