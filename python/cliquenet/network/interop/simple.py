"""From a graph as it comes to a simple one, with all that it can carry and the rest counted."""

from typing import Any, NamedTuple

import numpy as np

from cliquenet import _core
from cliquenet._support.checks import require_room
from cliquenet.network.arcs import Arcs
from cliquenet.network.attributes import Attributes, sorted_out
from cliquenet.network.dropped import NOTHING_DROPPED
from cliquenet.network.groups import Groups
from cliquenet.network.interop.raw import (
    Ends,
    RawGraph,
    WeightChoice,
    as_ends,
    graph_of,
    unfit_weights,
)
from cliquenet.network.sides import Sides, marked_sides, with_sides
from cliquenet.network.weights import Weights, tells_only_by_weights


class SimpleGraph(NamedTuple):
    graph: _core.Graph
    groups: Groups | None
    weights: Weights | None
    attributes: Attributes
    sides: Sides | None
    arcs: Arcs | None
    info: dict[str, Any]


def made_simple(raw: RawGraph, choice: WeightChoice, directed: bool) -> SimpleGraph:
    links, n, groups, arcs = raw.links, raw.n_vertices, None, None
    weights = None if choice is False else raw.weights
    if raw.is_matrix and weights is not None and not np.isfinite(weights).all():
        raise unfit_weights()
    counts: dict[str, Any] = {}
    if isinstance(links, Groups):
        groups, graph = links, links.graph(n)
    elif directed:
        arcs, weights, counts = _simple_arcs(raw._replace(weights=weights), links)
        graph = graph_of(n, arcs)
    else:
        said = raw.are_arcs
        n_arcs = said.sum() if isinstance(said, np.ndarray) else len(links) * bool(said)
        if weights is None:
            require_room(n, len(links), 8 * n + 16 * len(links))
            (graph, n_loops), n_zeros = _core.simplify(n, links), 0
        else:
            require_room(n, len(links), 8 * n + 32 * len(links))
            graph, weights, n_loops, n_zeros = _core.simplify_weighted(
                n, links, weights, raw.is_matrix
            )
        n_repeats = len(links) - n_loops - n_zeros - graph.n_edges
        counts = {"n_loops": n_loops, "n_repeats": n_repeats, "n_zeros": n_zeros}
        counts["n_directions"] = int(n_arcs)
        if raw.is_matrix and n_repeats == graph.n_edges:  # A symmetric one loses nothing.
            counts |= {"n_repeats": 0, "n_directions": 0}
    if directed and arcs is None:
        raise no_directions()
    is_one_way = arcs is not None and raw.sides is None and len(arcs) < 2 * graph.n_edges
    if (
        raw.is_matrix
        and choice is None
        and not is_one_way
        and tells_only_by_weights(graph, weights, raw.sides)
    ):
        raise ValueError(
            "no entry of this matrix is 0, so it would give a complete graph; for its heaviest "
            "entries, pass weights=True and call thresholded(min_weight=…) on the network"
        )
    attributes, unfit = sorted_out(raw.attributes)
    sides = marked_sides(graph, attributes) if raw.sides is None else raw.sides
    if sides is not None:
        attributes = with_sides(sides, attributes)
    info = {**NOTHING_DROPPED, **counts, **raw.info, "weighted": weights is not None}
    info["dropped_attributes"] = (*info["dropped_attributes"], *unfit)
    return SimpleGraph(graph, groups, weights, attributes, sides, arcs, info)


def _simple_arcs(raw: RawGraph, pairs: Ends) -> tuple[Arcs, Weights | None, dict[str, Any]]:
    """Among arcs, an edge is a mutual pair. An arc is simplified as an edge between two copies."""
    n, weights, are_arcs = (
        raw.n_vertices,
        raw.weights,
        np.asarray(raw.are_arcs is None or raw.are_arcs),
    )
    if len(pairs) and not are_arcs.any():
        raise no_directions()
    require_room(2 * n, len(pairs), 16 * n + 64 * len(pairs))
    is_kept = pairs[:, 0] != pairs[:, 1]
    n_loops, goes_back = len(pairs) - int(is_kept.sum()), is_kept & ~are_arcs
    pairs = np.concatenate([pairs[is_kept], pairs[goes_back, ::-1]]) + np.array([0, n], np.uint32)
    if weights is None:
        (cover, _), n_zeros = _core.simplify(2 * n, pairs), 0
    else:
        weights = np.append(weights[is_kept], weights[goes_back])
        cover, weights, _, n_zeros = _core.simplify_weighted(2 * n, pairs, weights, raw.is_matrix)
    counts = {
        "n_loops": n_loops,
        "n_repeats": len(pairs) - n_zeros - cover.n_edges,
        "n_zeros": n_zeros,
    }
    return as_ends(cover.edge_ends().reshape(-1, 2) - [0, n]), weights, counts


def no_directions() -> ValueError:
    return ValueError(
        "this graph is undirected, so it has no directions to keep or to count; if its source has "
        "them, pass directed=True (--directed) when it is first read or converted"
    )
