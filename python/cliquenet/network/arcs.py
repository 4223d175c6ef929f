"""The arcs of a directed network. Its graph stays undirected, with an edge for one arc or two."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet.network.weights import Weights

Arcs: TypeAlias = NDArray[np.uint32]  # A source and a target in each row.


def in_order(arcs: NDArray[Any], weights: Weights | None) -> tuple[Arcs, Weights | None]:
    order = np.argsort(arcs[:, 0].astype(np.int64) << 32 | arcs[:, 1])
    return arcs.astype(np.uint32).take(order, axis=0), None if weights is None else weights[order]


def arcs_in(
    vertices: NDArray[np.uint32], n_vertices: int, arcs: NDArray[Any], weights: Weights | None
) -> tuple[NDArray[Any], Weights | None]:
    """Those of the subgraph in which vertices[i] becomes i."""
    new_index = np.full(n_vertices, -1)
    new_index[vertices] = np.arange(len(vertices))
    is_kept = (new_index[arcs] >= 0).all(axis=1)
    return new_index[arcs[is_kept]], None if weights is None else weights[is_kept]


def by_edge(graph: _core.Graph, arcs: Arcs, values: NDArray[Any]) -> NDArray[Any]:
    """For each edge, the value of the arc from its lower end and of the arc back; 0 for none."""
    table = np.zeros(2 * graph.n_edges, values.dtype)
    table[2 * graph.edge_places(arcs) + (arcs[:, 0] > arcs[:, 1])] = values
    return table.reshape(-1, 2)
