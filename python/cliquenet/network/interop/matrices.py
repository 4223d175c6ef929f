"""Adjacency matrices, dense or sparse. Every entry that is not zero is an edge and its weight."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet._support.values import is_missing
from cliquenet.network.arcs import Arcs
from cliquenet.network.interop.raw import RawGraph, as_ends
from cliquenet.network.weights import Weights

if TYPE_CHECKING:
    import scipy.sparse


def from_sparse(matrix: Any) -> RawGraph:
    _require_square(matrix.shape)
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    is_nan = np.isnan(entries.data)
    _refuse_missing(entries.row[is_nan], entries.col[is_nan])
    entries.eliminate_zeros()
    return _of_entries(entries.row, entries.col, entries.data, matrix.shape[0])


def from_array(array: NDArray[Any]) -> RawGraph:
    """As `from_dense`, for an array that nothing but its shape shows to be a matrix."""
    graph = from_dense(array)
    if graph.n_vertices == 2 and array.dtype != bool:
        (a, b), (c, d) = array.tolist()
        # Otherwise both readings give the same edge.
        if a or d or (b and c and b != c):
            raise ValueError(
                f"{array.tolist()} may be an adjacency matrix or two edges; pass "
                "`matrix != 0` for the first, or use Network.from_edges for the second"
            )
    return graph


def from_dense(matrix: NDArray[Any]) -> RawGraph:
    _require_square(matrix.shape)
    values = np.asarray(matrix)
    if values.dtype.kind not in "biufcO":
        raise TypeError(f"an adjacency matrix must hold numbers, not {values.dtype}")
    is_object = values.dtype == object
    missing = np.vectorize(is_missing, [bool])(values) if is_object else np.isnan(values)
    missing |= np.ma.getmask(matrix)
    _refuse_missing(*np.nonzero(missing))
    if missing.any():
        values = np.where(missing, 0, values)
    if is_object:
        for text in (value for value in values.flat if isinstance(value, str | bytes)):
            raise TypeError(f"an adjacency matrix must hold numbers, not {text!r:.60}")
        values = values.astype(complex)
    rows, columns = np.nonzero(values)
    return _of_entries(rows, columns, values[rows, columns], len(values))


def from_incidence(matrix: NDArray[np.float64]) -> RawGraph:
    """The rows are one side of a two-mode network, and the columns the other."""
    n_rows, n = len(matrix), sum(matrix.shape)
    _refuse_missing(*np.nonzero(np.isnan(matrix)), has_diagonal=False)
    rows, columns = np.nonzero(matrix)
    raw = _of_entries(rows, columns + n_rows, matrix[rows, columns], n)
    return raw._replace(sides=np.arange(n) >= n_rows, are_arcs=None)


def _of_entries(
    rows: NDArray[Any], columns: NDArray[Any], values: NDArray[Any], n: int
) -> RawGraph:
    raw = RawGraph(
        as_ends(np.column_stack([rows, columns])), n, None, is_matrix=True, are_arcs=True
    )
    values = np.where(rows == columns, 1, values)  # Loops are dropped, whatever they hold.
    if (values == 1).all():
        return raw
    weights = values.real.astype(np.float64) if np.isreal(values).all() else None
    return raw._replace(weights=weights).noting(n_weights=len(values))


def to_scipy(
    graph: _core.Graph, weights: Weights | None = None, arcs: Arcs | None = None
) -> scipy.sparse.csr_array[Any]:
    from scipy.sparse import csr_array

    if arcs is not None:
        values = np.ones(len(arcs), np.int64) if weights is None else weights
        return csr_array((values, tuple(arcs.T.astype(np.int32))), shape=(graph.n_vertices,) * 2)
    entries: NDArray[Any] = np.ones(2 * graph.n_edges, np.int64)
    if weights is not None:
        rows = np.repeat(np.arange(graph.n_vertices, dtype=np.uint32), graph.degrees())
        entries = weights[graph.edge_places(np.column_stack([rows, graph.neighbours()]))]
    # scipy.sparse.csgraph needs 32-bit indices.
    index_type = np.int32 if 2 * graph.n_edges <= np.iinfo(np.int32).max else np.int64
    return csr_array(
        (entries, graph.neighbours().astype(index_type), graph.offsets().astype(index_type)),
        shape=(graph.n_vertices, graph.n_vertices),
    )


def _require_square(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(
            f"an adjacency matrix must be square, not of shape {shape}; Network.from_edges takes "
            "pairs, and Network.from_groups takes groups"
        )


def _refuse_missing(
    rows: NDArray[np.integer], columns: NDArray[np.integer], *, has_diagonal: bool = True
) -> None:
    """The diagonal may be missing, since loops are dropped anyway."""
    for i in np.flatnonzero((rows != columns) | (not has_diagonal))[:1]:
        raise ValueError(
            f"the adjacency matrix has a missing value (None, NaN, NA or masked) at row {rows[i]}, "
            f"column {columns[i]}; if that means no edge, replace it with 0"
        )
