"""The greatest eigenvalue of the adjacency matrix, by the Lanczos iteration on SciPy's matrices.

`eigsh` restarts that iteration in order to give an eigenvector, and so stalls where the top of the
spectrum is crowded, as in a long chain. The value alone needs no restart and only three vectors.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from cliquenet._support.resources import load_scipy
from cliquenet.network import GraphLike, Network, as_network

_TOLERANCE = 1e-10  # Of the residual, relative to the eigenvalue. The error is usually its square.


def spectral_radius(graph: GraphLike) -> float:
    """The greatest eigenvalue of the adjacency matrix.

    It takes a few dozen passes over the edges, or in a long chain up to one per two vertices.

    Returns
    -------
    float
        Correct to about ten digits. It is 0 without an edge, and NaN without a vertex.

    Examples
    --------
    >>> import networkx as nx
    >>> round(spectral_radius(nx.star_graph(9)), 9)
    3.0
    """
    load_scipy("linalg")
    from scipy.linalg import eigh_tridiagonal

    network = as_network(graph)
    if network.n_edges == 0:
        return 0.0 if network.n_vertices else math.nan
    diagonal: list[float] = []
    beside: list[float] = []
    next_check = 1
    for step, (alpha, beta) in enumerate(_lanczos(network)):
        diagonal.append(alpha)
        if step >= next_check or beta <= _TOLERANCE:
            (value,), vector = eigh_tridiagonal(
                diagonal, beside, select="i", select_range=(step, step)
            )
            if beta * abs(vector[-1, 0]) <= _TOLERANCE * value:
                break
            next_check = step + 2 + step // 16  # A check costs time in proportion to the steps.
        beside.append(beta)
    return float(value)


def _lanczos(network: Network) -> Iterator[tuple[float, float]]:
    """Row by row, a tridiagonal matrix whose greatest eigenvalue rises to that of the network."""
    network._require_room(per_vertex=48, per_edge=40)
    adjacency: Any = Network(network._graph).to_scipy()
    adjacency.data = np.ones(adjacency.nnz)  # As floats; `astype` would copy and check it all.
    # The leading eigenvector has no negative entry, so this start cannot miss it.
    current = np.full(network.n_vertices, network.n_vertices**-0.5)
    previous = np.zeros_like(current)
    beta = 0.0
    while True:
        following = adjacency @ current - beta * previous
        alpha = float((following * current).sum())  # The digits of `dot` depend on the threads.
        following -= alpha * current
        beta = math.sqrt(np.square(following).sum())
        yield alpha, beta
        previous, current = current, following / beta
