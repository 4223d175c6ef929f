"""A graph as it comes, and the rule that every way in shares: a missing value is refused."""

import numbers
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet._support.frozen import FrozenDict
from cliquenet._support.values import Labels, is_missing
from cliquenet.network.groups import Groups
from cliquenet.network.sides import Sides
from cliquenet.network.weights import Weights, as_weights

Ends: TypeAlias = NDArray[np.uint32]  # Two indices in each row.
# The name of the weights. None takes those that are declared, True needs them, and False none.
WeightChoice: TypeAlias = str | int | bool | None


class RawGraph(NamedTuple):
    """Groups, or pairs of indices in any direction with loops and repeats."""

    links: Ends | Groups  # Making the graph overwrites the pairs.
    n_vertices: int
    labels: Labels | None
    weights: Weights | None = None  # One for each pair.
    attributes: Mapping[Any, Sequence[Any]] = FrozenDict()
    info: Mapping[str, Any] = FrozenDict()
    is_matrix: bool = False  # Then no pair is given twice in one direction.
    sides: Sides | None = None  # If the format itself tells them.
    # Whether the source calls each pair an arc, or all alike. None if it does not say.
    are_arcs: NDArray[np.bool_] | bool | None = None

    def noting(self, **info: Any) -> "RawGraph":
        return self._replace(info={**self.info, **info})

    def with_weights(self, values: Sequence[Any], choice: WeightChoice) -> "RawGraph":
        """From the values of the first pairs. Unless asked for, words are dropped as unfit."""
        n_given = sum(value is not None for value in values)
        weights = as_weights(values, len(self.links)) if n_given and choice is not False else None
        if weights is None and choice is not False and any(map(_is_finite, values)):
            raise unfit_weights()
        if choice and weights is None and len(self.links):
            cause = "they are no finite numbers" if n_given else "there are none"
            raise ValueError(f"weights={choice!r} asks for weights, but {cause}")
        return self._replace(weights=weights).noting(n_weights=n_given)


def _is_finite(value: object) -> bool:
    return isinstance(value, numbers.Real) and as_weights([value], 1) is not None


def unfit_weights() -> ValueError:
    return ValueError(
        "some weights are no finite numbers; correct those, with 0 for no edge, or pass "
        "weights=False (--no-weights)"
    )


def as_ends(indices: Any) -> Ends:
    return np.array(indices, np.uint32, order="C").reshape(-1, 2)


def graph_of(n_vertices: int, pairs: Any) -> _core.Graph:
    return _core.simplify(n_vertices, as_ends(pairs))[0]


def checked_labels(labels: Collection[Hashable]) -> tuple[Hashable, ...]:
    if not set(map(type, labels)) <= {int, str}:
        for label in filter(is_missing, labels):
            raise missing_vertex(label)
    return tuple(labels)


def missing_vertex(value: object) -> ValueError:
    return ValueError(
        f"{value!r} cannot be a vertex; drop the missing values (None, NaN, NA, NaT or masked)"
    )
