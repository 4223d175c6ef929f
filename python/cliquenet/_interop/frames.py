"""Data frames, known by what they can do, so that pandas is never imported."""

from collections.abc import Hashable, Iterator
from typing import Any

from cliquenet._interop import matrices
from cliquenet._interop.raw import RawGraph, checked_labels

_PAIR_NAMES = (("source", "target"), ("from", "to"))  # As networkx and igraph name the ends.


def is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "to_numpy")


def is_matrix(frame: Any) -> bool:
    """Whether the rows have the names of the columns. A CSV file turns only one side into text."""
    rows = getattr(frame, "index", ())
    return len(rows) == len(frame.columns) and {*map(str, rows)} == {*map(str, frame.columns)}


def from_matrix(frame: Any) -> RawGraph:
    labels = checked_labels(frame.index.to_list())
    position = {str(name): i for i, name in enumerate(frame.columns)}
    if len(position) < len(labels) or len(set(labels)) < len(labels):
        raise ValueError("two rows of the adjacency matrix have the same name")
    values = frame.to_numpy()[:, [position[str(name)] for name in frame.index]]
    convert = matrices.from_dense if _has_names(frame) else matrices.from_array
    return convert(values)._replace(labels=labels)


def pairs_of(frame: Any) -> Iterator[tuple[Hashable, Hashable]]:
    """The only two columns, or the two that are named as a pair."""
    names = list(frame.columns)
    if is_matrix(frame) and _has_names(frame):
        raise ValueError("this data frame is an adjacency matrix; pass it to cliquenet.as_network")
    if {str(name).lower() for name in names} == {"size", "count"}:  # As `census` writes it.
        raise ValueError(
            "this data frame is a clique distribution, not a network; pass "
            "dict(zip(frame['size'], frame['count'])) where a distribution is taken"
        )
    if len(set(names)) < len(names):
        raise ValueError(f"the data frame has two columns of the same name: {names!r:.200}")
    choices = [names] + [
        [name for name in names if str(name).lower() in pair] for pair in _PAIR_NAMES
    ]
    found = {tuple(choice) for choice in choices if len(choice) == 2}
    if len(found) != 1:
        raise ValueError(
            f"cannot tell which two of the columns {names!r:.200} hold the vertices; select them, "
            "as in frame[[a, b]], or for an adjacency matrix give the rows the columns' names"
        )
    chosen = found.pop()
    if "weight" in map(str.lower, map(str, chosen)):
        raise ValueError("the weights would become vertices; is a column missing, or the index?")
    first, second = ([*map(_whole, frame[name].to_list())] for name in chosen)
    labels = {*first, *second}
    for label in (label for label in labels if isinstance(label, int) and str(label) in labels):
        raise ValueError(
            f"the data frame has both {label} and '{label}', as when a missing value such as \\N "
            "turns a column into text; drop those rows, and give both columns one type"
        )
    return zip(first, second, strict=True)


def _whole(label: Any) -> Any:
    """A column that once held NaN has floats for integers."""
    return int(label) if isinstance(label, float) and label.is_integer() else label


def _has_names(frame: Any) -> bool:
    return list(frame.columns) != list(range(len(frame.columns)))
