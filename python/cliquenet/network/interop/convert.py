"""Picks the way in for whatever a caller passes as a graph or as pairs."""

import sys
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from cliquenet import _core
from cliquenet._support.checks import require_room
from cliquenet._support.values import plain
from cliquenet.network.interop import frames, groups, libraries, matrices
from cliquenet.network.interop.raw import (
    Ends,
    RawGraph,
    WeightChoice,
    as_ends,
    checked_labels,
    missing_vertex,
)


def from_labelled_pairs(pairs: Any, vertices: Iterable[Hashable] | None, weights: Any) -> RawGraph:
    """`weights` has one for each pair, or picks them from a data frame."""
    values = None
    if not isinstance(weights, str | int | None):
        values, weights = list(plain(weights)), True
    dropped: tuple[str, ...] = ()
    has_sides = False
    if frames.is_frame(pairs):
        pairs, found, dropped, has_sides = frames.edges_of(
            pairs, weights if values is None else None
        )
        values = found if values is None else values
    index: dict[Hashable, int] = {}
    for label in () if vertices is None else plain(vertices):
        index.setdefault(label, len(index))
    ends = []
    for pair in plain(pairs):
        try:
            u, v = (
                pair if type(pair) is tuple or not isinstance(pair, str | bytes | Mapping) else ()
            )
        except (TypeError, ValueError):
            raise ValueError(
                f"an edge must be a pair of labels, not {pair!r:.80}; Network.from_groups takes "
                "groups, and cliquenet.as_network an adjacency matrix or a data frame of records"
            ) from None
        ends.append(index.setdefault(u, len(index)))
        ends.append(index.setdefault(v, len(index)))
    if values is not None and 2 * len(values) != len(ends):
        raise ValueError(f"there are {len(values):,} weights for {len(ends) // 2:,} pairs")
    raw = RawGraph(as_ends(ends), len(index), checked_labels(index))
    if has_sides and ends:
        raw = raw._replace(sides=np.isin(np.arange(len(index)), ends[1::2]))
    listed = [np.nan if value is None else value for value in values or ()]
    return raw.with_weights(listed, weights).noting(dropped_attributes=dropped)


def index_pairs(edges: Any, n_vertices: int) -> Ends:
    if frames.is_frame(edges):
        edges = frames.edges_of(edges, None, are_indices=True).pairs
    if np.ma.is_masked(edges):
        raise missing_vertex(np.ma.masked)
    pairs = np.asarray(edges)
    if pairs.size and (pairs.ndim != 2 or pairs.shape[1] != 2):
        raise ValueError(f"edges must have the shape (E, 2), not {pairs.shape}")
    if pairs.size and pairs.dtype.kind not in "iu":
        checked_labels(pairs.ravel().tolist())
        raise TypeError(f"edges must hold integer indices, not {pairs.dtype} {pairs[0]}")
    require_room(n_vertices, len(pairs), 8 * n_vertices + 24 * len(pairs))
    for index in (pairs.min(), pairs.max()) if pairs.size else ():
        if not 0 <= int(index) < min(n_vertices, _core.MAX_VERTICES):
            raise ValueError(f"vertex index {index} is out of range for {n_vertices} vertices")
    return as_ends(pairs)


def converter_for(graph: object) -> Callable[[Any, WeightChoice], RawGraph] | None:
    # A library that was never imported cannot have made the graph.
    if (nx := sys.modules.get("networkx")) and isinstance(graph, nx.Graph):
        return libraries.from_networkx
    if (ig := sys.modules.get("igraph")) and isinstance(graph, ig.Graph):
        return libraries.from_igraph
    if groups.is_hypergraph(graph):
        return lambda hypergraph, _: groups.from_hypergraph(hypergraph)
    if (sparse := sys.modules.get("scipy.sparse")) and sparse.issparse(graph):
        return lambda matrix, _: matrices.from_sparse(matrix)
    if isinstance(graph, np.ndarray) and graph.ndim == 2:
        return lambda array, _: matrices.from_array(array)
    if frames.is_frame(graph):
        return _from_frame
    return None


def from_foreign(graph: object, weights: WeightChoice) -> RawGraph:
    if not isinstance(weights, str | int | None):
        raise TypeError(f"weights must be a name, True, False or None, not {weights!r:.60}")
    if convert := converter_for(graph):
        return convert(graph, weights)
    raise TypeError(
        "expected a Network, a networkx or igraph graph, an adjacency matrix or a data frame, "
        f"not {type(graph).__name__} {graph!r:.60}; cliquenet.read opens a file, "
        "and Network.from_edges takes pairs"
    )


def _from_frame(frame: Any, weights: WeightChoice) -> RawGraph:
    if frames.is_matrix(frame):
        return frames.from_matrix(frame)
    return from_labelled_pairs(frame, None, weights)
