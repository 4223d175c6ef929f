"""Other libraries' graphs to and from arrays and labels."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet._interop import _networkx, frames, matrices
from cliquenet._interop.raw import Labels as Labels
from cliquenet._interop.raw import RawGraph as RawGraph
from cliquenet._interop.raw import checked_labels, missing_vertex, plain

if TYPE_CHECKING:
    import igraph
    import networkx
    import scipy.sparse


def from_labelled_pairs(pairs: Any, vertices: Iterable[Hashable] | None) -> RawGraph:
    index: dict[Hashable, int] = {}
    for label in () if vertices is None else plain(vertices):
        index.setdefault(label, len(index))
    ends = []
    for pair in frames.pairs_of(pairs) if frames.is_frame(pairs) else plain(pairs):
        try:
            u, v = [] if isinstance(pair, str | bytes) else pair
        except (TypeError, ValueError):
            raise ValueError(
                f"an edge must be a pair of labels, not {pair!r:.80}; Network.from_groups takes "
                "groups, and cliquenet.as_network an adjacency matrix"
            ) from None
        ends.append(index.setdefault(u, len(index)))
        ends.append(index.setdefault(v, len(index)))
    return RawGraph(np.array(ends, np.int64).reshape(-1, 2), len(index), checked_labels(index))


def index_pairs(edges: Any) -> NDArray[np.int64]:
    if frames.is_frame(edges):
        edges = list(frames.pairs_of(edges))
    if np.ma.is_masked(edges):
        raise missing_vertex(np.ma.masked)
    pairs = np.asarray(edges)
    if pairs.size and (pairs.ndim != 2 or pairs.shape[1] != 2):
        raise ValueError(f"edges must have the shape (E, 2), not {pairs.shape}")
    if pairs.size and pairs.dtype.kind not in "iu":
        checked_labels(pairs.ravel().tolist())
        raise TypeError(f"edges must hold integer indices, not {pairs.dtype} {pairs[0]}")
    if pairs.dtype == np.uint64 and pairs.max(initial=0) > _core.MAX_VERTICES:
        raise ValueError(f"vertex index {pairs.max()} is out of range")
    return pairs.astype(np.int64, copy=False).reshape(-1, 2)


def converter_for(graph: object) -> Callable[[Any], RawGraph] | None:
    # A library that was never imported cannot have made the graph.
    if (nx := sys.modules.get("networkx")) and isinstance(graph, nx.Graph):
        return _from_networkx
    if (ig := sys.modules.get("igraph")) and isinstance(graph, ig.Graph):
        return _from_igraph
    if (sparse := sys.modules.get("scipy.sparse")) and sparse.issparse(graph):
        return matrices.from_sparse
    if isinstance(graph, np.ndarray) and graph.ndim == 2:
        return matrices.from_array
    if frames.is_frame(graph):
        return _from_frame
    return None


def from_foreign(graph: object) -> RawGraph:
    if convert := converter_for(graph):
        return convert(graph)
    raise TypeError(
        "expected a Network, a networkx or igraph graph, an adjacency matrix or a data frame, "
        f"not {type(graph).__name__} {graph!r:.60}; cliquenet.read opens a file, "
        "and Network.from_edges takes pairs"
    )


def _from_networkx(graph: networkx.Graph[Any]) -> RawGraph:
    labels = checked_labels(list(graph))
    index = {label: i for i, label in enumerate(labels)}
    pairs = _networkx.index_pairs(
        graph.adjacency(), index, graph.is_directed(), graph.is_multigraph(), graph.size()
    )
    return RawGraph(pairs, len(labels), labels)


def _from_igraph(graph: igraph.Graph) -> RawGraph:
    keys = [key for key in ("name", "_nx_name") if key in graph.vs.attributes()]
    names = tuple(graph.vs[keys[0]]) if keys else ()
    # igraph gives None to each vertex without a name, but makes one vertex of all missing values.
    has_gaps = sum(name is None for name in names) > 1
    usable = names and not has_gaps and len(set(checked_labels(names))) == len(names)
    pairs = np.array(graph.get_edgelist(), np.int64).reshape(-1, 2)
    return RawGraph(pairs, graph.vcount(), names if usable else None)


def _from_frame(frame: Any) -> RawGraph:
    if frames.is_matrix(frame):
        return frames.from_matrix(frame)
    return from_labelled_pairs(frame, None)


def to_networkx(graph: _core.Graph, labels: Labels | None) -> networkx.Graph[Any]:
    import networkx

    nodes = tuple(range(graph.n_vertices) if labels is None else labels)
    result: Any = networkx.Graph()
    # Millions of new dicts would set off collections that cannot free any of them.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        _networkx.fill_graph(result._node, result._adj, nodes, graph.offsets(), graph.neighbours())
    finally:
        if was_collecting:
            gc.enable()
    return result  # type: ignore[no-any-return]


def to_igraph(edges: NDArray[np.int64], n_vertices: int, labels: Labels | None) -> igraph.Graph:
    import igraph

    result = igraph.Graph(n=n_vertices, edges=edges.tolist())
    if labels is not None:
        result.vs["name"] = list(labels)
    return result


def to_scipy(graph: _core.Graph) -> scipy.sparse.csr_array[np.int64]:
    from scipy.sparse import csr_array

    # scipy.sparse.csgraph needs 32-bit indices.
    index_type = np.int32 if 2 * graph.n_edges <= np.iinfo(np.int32).max else np.int64
    ones = np.ones(2 * graph.n_edges, np.int64)
    return csr_array(
        (ones, graph.neighbours().astype(index_type), graph.offsets().astype(index_type)),
        shape=(graph.n_vertices, graph.n_vertices),
    )
