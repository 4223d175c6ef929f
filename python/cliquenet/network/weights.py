"""The weights of edges: finite, never 0, and in the order of the edges."""

import numbers
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet.network.sides import Sides

Weights: TypeAlias = NDArray[np.float64]


def as_weights(values: Sequence[Any], n_pairs: int) -> Weights | None:
    """None unless all are finite numbers. A pair with no weight, None or past the end, has 1."""
    if not all(issubclass(kind, numbers.Real | np.bool_ | None) for kind in set(map(type, values))):
        return None
    weights = np.ones(n_pairs)
    try:
        weights[: len(values)] = [1 if value is None else value for value in values]
    except OverflowError:
        return None
    return weights if np.isfinite(weights).all() else None


def weights_in(
    part: _core.Graph, vertices: NDArray[np.uint32], whole: _core.Graph, weights: Weights
) -> Weights:
    """Those of a subgraph whose vertex i is vertices[i] of the whole."""
    return weights[whole.edge_places(vertices[part.edge_ends()])]


def tells_only_by_weights(graph: _core.Graph, weights: Weights | None, sides: Sides | None) -> bool:
    """Whether every pair is joined, and only the weights differ, as in a table of correlations."""
    n = graph.n_vertices
    n_pairs = n * (n - 1) // 2 if sides is None else int(sides.sum() * (~sides).sum())
    is_complete = n > 2 and graph.n_edges == n_pairs
    return is_complete and weights is not None and bool(weights.min() < weights.max())
