"""Data frames, known by what they can do, so that pandas is never imported."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from cliquenet.network.interop import matrices
from cliquenet.network.interop.column_names import (
    is_quantity,
    lists_every_pair,
    may_be_numbered_apart,
    named_pairs,
    names_ends,
    names_two_kinds,
    weight_column,
)
from cliquenet.network.interop.doubtful_labels import NEVER_NAMES, packed_list, twins
from cliquenet.network.interop.raw import RawGraph, WeightChoice, checked_labels

_AS_THEY_STAND = "Network.from_edges(frame[[a, b]].to_numpy()) takes two columns as they stand"


class FrameEdges(NamedTuple):
    pairs: list[tuple[Hashable, Hashable]]
    weights: list[Any] | None
    other_columns: tuple[str, ...]
    has_sides: bool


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


def edges_of(frame: Any, weights: WeightChoice, are_indices: bool = False) -> FrameEdges:
    names = list(frame.columns)
    place = weight_column([*map(str, names)])
    if not isinstance(weights, bool | None):
        if weights not in names:
            raise ValueError(f"weights={weights!r} is none of the columns {names!r:.200}")
        place = names.index(weights)
    weight = [] if place is None else [names[place]]
    chosen = _vertex_columns(frame, [name for name in names if name not in weight])
    first, second = ([*map(whole, frame[name].to_list())] for name in chosen)
    if not are_indices:
        _check_labels({*first, *second})
        _check_one_numbering([*map(str, chosen)], first, second)
    others = [name for name in names if name not in chosen + weight]
    pairs = list(zip(first, second, strict=True))
    if weights is None and not weight:
        _check_long_form(frame, pairs, others)
    has_sides = names_two_kinds([*map(str, chosen)]) and {*first}.isdisjoint(second)
    found = frame[weight[0]].to_list() if weight else None
    return FrameEdges(pairs, found, (*map(str, others),), has_sides)


def _vertex_columns(frame: Any, candidates: list[Hashable]) -> list[Hashable]:
    """The only two beside the weights, or the two that are named as a pair."""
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
    texts = [*map(str, candidates)]
    # Later ones, such as age_1 and age_2, may only describe the vertices.
    pairs = names_ends(texts) or [pair for pair in named_pairs(texts) if max(pair) == 1]
    if len(texts) == 2 and not any(map(is_quantity, texts)) and not pairs:
        return candidates
    if len(pairs) == 1:
        return [candidates[i] for i in pairs[0]]
    if len(names) == 2:
        raise ValueError(
            f"one of {names!r:.200} holds weights or the like, which would become vertices; is a "
            f"column missing, or the index? {_AS_THEY_STAND}"
        )
    raise ValueError(
        f"cannot tell which two of the columns {names!r:.200} hold the vertices; select them, "
        "as in frame[[a, b]], or for an adjacency matrix give the rows the columns' names"
    )


def _check_labels(labels: set[Hashable]) -> None:
    texts = sorted(label for label in labels if isinstance(label, str))
    for label in (label for label in labels if isinstance(label, int) and str(label) in labels):
        raise ValueError(
            f"the data frame has both {label} and '{label}', as when a missing value such as \\N "
            "turns a column into text; drop those rows, and give both columns one type"
        )
    for text in sorted(NEVER_NAMES.intersection(texts)):
        raise ValueError(f"{text!r} stands for a missing value; drop its rows. {_AS_THEY_STAND}")
    if pair := twins(texts):
        raise ValueError(
            f"{pair[0]!a:.80} and {pair[1]!a:.80} differ only in Unicode form or kind of space; "
            f"spell them alike. {_AS_THEY_STAND}"
        )
    if found := packed_list(texts, labels):
        raise ValueError(
            f"{found[0]!r:.80} lists other labels; split at {found[1]!r} and explode the column. "
            + _AS_THEY_STAND
        )


def _check_one_numbering(names: list[str], first: list[Any], second: list[Any]) -> None:
    if {*map(type, first), *map(type, second)} == {int}:
        a, b = np.array(first), np.array(second)
        if may_be_numbered_apart(names, np.unique(a), np.unique(b), bool((a == b).any())):
            raise ValueError(
                f"{names[0]!r} and {names[1]!r} may be numbered apart; for memberships pass "
                f"frame.groupby(group)[member] to Network.from_groups. {_AS_THEY_STAND}"
            )


def _check_long_form(frame: Any, pairs: list[Any], others: list[Hashable]) -> None:
    """A table that lists every pair tells the edges by a further column."""
    columns = {name: frame[name].to_numpy() for name in others}
    numbers = {name: x for name, x in columns.items() if x.dtype.kind in "biuf" and len({*x}) > 1}
    first, second = ({pair[i] for pair in pairs} if numbers else set() for i in (0, 1))
    if len(first) * len(second) > 4 * len(pairs):
        return
    n_pairs = len({frozenset(pair) for pair in pairs if pair[0] != pair[1]}) if numbers else 0
    if lists_every_pair(len(first), len(second), len(first & second), n_pairs):
        for name in (
            n for n, x in numbers.items() if min(len(first), len(second)) > 1 or not x.all()
        ):
            raise ValueError(
                f"the data frame lists every pair, with numbers in {name!r}; pass weights={name!r} "
                "to as_network, after which 0 is no edge, or else weights=False"
            )


def whole(label: Any) -> Any:
    """A column that once held NaN has floats for integers."""
    return int(label) if isinstance(label, float) and label.is_integer() else label


def _has_names(frame: Any) -> bool:
    return list(frame.columns) != list(range(len(frame.columns)))
