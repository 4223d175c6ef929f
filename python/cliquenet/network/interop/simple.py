"""From a graph as it comes to a simple one, with all that it can carry and the rest counted."""

from typing import Any, NamedTuple

import numpy as np

from cliquenet import _core
from cliquenet._support.checks import require_room
from cliquenet.network.attributes import Attributes, sorted_out
from cliquenet.network.dropped import NOTHING_DROPPED
from cliquenet.network.groups import Groups
from cliquenet.network.interop.raw import RawGraph, WeightChoice, unfit_weights
from cliquenet.network.sides import Sides, marked_sides, with_sides
from cliquenet.network.weights import Weights, tells_only_by_weights


class SimpleGraph(NamedTuple):
    graph: _core.Graph
    groups: Groups | None
    weights: Weights | None
    attributes: Attributes
    sides: Sides | None
    info: dict[str, Any]


def made_simple(raw: RawGraph, choice: WeightChoice) -> SimpleGraph:
    links, n, groups = raw.links, raw.n_vertices, None
    weights = None if choice is False else raw.weights
    if raw.is_matrix and weights is not None and not np.isfinite(weights).all():
        raise unfit_weights()
    counts: dict[str, Any] = {}
    if isinstance(links, Groups):
        groups, graph = links, links.graph(n)
    else:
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
        if raw.is_matrix and n_repeats == graph.n_edges:  # A symmetric one loses nothing.
            raw = raw.noting(n_repeats=0, n_directions=0)
        elif raw.is_matrix:
            counts["n_directions"] = len(links)
    if raw.is_matrix and choice is None and tells_only_by_weights(graph, weights, raw.sides):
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
    return SimpleGraph(graph, groups, weights, attributes, sides, info)
