"""Where to draw the vertices of a small network.

Each component is laid out by stress majorization (Gansner, Koren and North 2004), which makes
distances on the page follow those in the network. Springs alone would pull a network with hubs into
a knot. The components are then packed in rows. Points are complex numbers until the end.
"""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cliquenet._support.resources import load_scipy
from cliquenet.network import Network

_Points: TypeAlias = NDArray[np.complex128]

_MAX_STEPS = 200
_SETTLED = 1e-4  # A step that moves the points by less, relative to their spread, is the last.
_GAP = 2.5  # Between components. The shortest edge has length 1.


def layout(network: Network) -> NDArray[np.float64]:
    """(x, y) by vertex index. The same network always gets the same picture."""
    load_scipy("sparse.csgraph")
    from scipy.sparse.csgraph import connected_components, shortest_path

    if network.n_vertices == 0:
        return np.empty((0, 2))
    lengths = _edge_lengths(network)
    distances = shortest_path(lengths, directed=False)
    n_components, component = connected_components(lengths, directed=False)
    members = [np.flatnonzero(component == i) for i in range(n_components)]
    generator = np.random.default_rng(0)
    drawings = [_least_stress(distances[np.ix_(each, each)], generator) for each in members]
    points = np.empty(network.n_vertices, complex)
    points[np.concatenate(members)] = np.concatenate(_packed(drawings))
    return np.column_stack([points.real, points.imag])


def _edge_lengths(network: Network) -> NDArray[np.float64]:
    """An edge grows with the neighbours that its ends do not share, which gives hubs room."""
    adjacent = Network(network._graph).to_scipy().toarray().astype(np.float64)
    unshared = np.add.outer(network.degrees, network.degrees) - 2 * adjacent @ adjacent
    lengths: NDArray[np.float64] = adjacent * np.sqrt(np.maximum(unshared - 1, 0))
    return lengths


def _least_stress(distances: NDArray[np.float64], generator: np.random.Generator) -> _Points:
    n = len(distances)
    if n <= 2:
        return np.arange(n, dtype=complex)
    # The noise parts vertices that have the same distances to all others.
    points = _classical_scaling(distances) + generator.normal(0, 0.1, (n, 2)) @ [1, 1j]
    pulls = np.divide(1, distances, out=np.zeros((n, n)), where=distances > 0)
    weights = pulls**2
    solver = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / n)
    for _ in range(_MAX_STEPS):
        pushes = pulls / np.maximum(np.abs(points[:, None] - points), 1e-9)
        moved = _times(solver, pushes.sum(axis=1) * points - _times(pushes, points))
        points, step = moved, np.std(moved - points)
        if step < _SETTLED * np.std(points):
            break
    return points


def _times(matrix: NDArray[np.float64], points: _Points) -> _Points:
    """The product, without a complex copy of the matrix."""
    return matrix @ points.real + 1j * (matrix @ points.imag)


def _classical_scaling(distances: NDArray[np.float64]) -> _Points:
    """A first drawing that has the large shape right, with its long side level."""
    squares = distances**2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    spreads, directions = np.linalg.eigh(-squares / 2)
    points: _Points = directions[:, -2:] * np.sqrt(np.abs(spreads[-2:])) @ [1j, 1]
    return points


def _packed(drawings: list[_Points]) -> list[_Points]:
    """Moved into rows, the tallest first, that fill about a square."""
    sizes = np.array([[np.ptp(points.real), np.ptp(points.imag)] for points in drawings]) + _GAP
    row_width = max(sizes[:, 0].max(), np.sqrt(1.3 * sizes.prod(axis=1).sum()))
    placed = list(drawings)
    left = top = bottom = 0.0
    for i in np.argsort(-sizes[:, 1], kind="stable"):
        if left + sizes[i, 0] > row_width:
            left, top = 0.0, bottom
        corner = complex(drawings[i].real.min(), drawings[i].imag.max())
        placed[i] = drawings[i] - corner + complex(left, top)
        left, bottom = left + sizes[i, 0], min(bottom, top - sizes[i, 1])
    return placed
