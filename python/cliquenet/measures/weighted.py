"""Measures of the weights: strengths, clustering, the rich club, and the balance of signs."""

import math
from typing import Literal

import numpy as np

from cliquenet import _core
from cliquenet._support.checks import chosen
from cliquenet._support.frozen import read_only
from cliquenet._support.summaries import Floats
from cliquenet.network import GraphLike, Network, as_network, weights_of
from cliquenet.network.arcs import by_edge


def strengths(graph: GraphLike, direction: Literal["all", "out", "in"] = "all") -> Floats:
    """The sum of the weights at each vertex, by index. Of arcs, `direction` says which count.

    Examples
    --------
    >>> strengths(Network.from_edges([(1, 2), (2, 3)], weights=[0.5, 2])).tolist()
    [0.5, 2.5, 2.0]
    """
    network = as_network(graph)
    chosen("direction", [direction], ["all", "out", "in"])
    out, into = (
        np.bincount(ends, weights_of(network), network.n_vertices) for ends in network._links.T
    )
    sums = {"out": out, "in": into}.get(direction) if network.is_directed else None
    return read_only(np.asarray(out + into if sums is None else sums, float))


def balance(graph: GraphLike) -> float:
    """The share of the triangles whose three signs multiply to a positive; NaN if there is none.

    Directions do not count. Where two arcs of a side differ in sign, a triangle counts half.

    Examples
    --------
    >>> balance(Network.from_edges([(1, 2), (2, 3), (1, 3)], weights=[-1, -2, 5]))
    1.0
    """
    network = as_network(graph)
    signs = np.sign(_summed_by_edge(network, np.sign(weights_of(network))))
    surplus, total = (_core.triangle_products(network._graph, x).sum() for x in (signs, signs**0))
    return float((total + surplus) / (2 * total)) if total else math.nan


def weighted_clustering(graph: GraphLike) -> float:
    """That of Onnela and others (2005) or, with directions, of Fagiolo (2007)."""
    network = as_network(graph)
    weights, n = weights_of(network), network.n_vertices
    roots = np.cbrt(weights / weights.max()) if len(weights) else weights
    sums = _core.triangle_products(network._graph, _summed_by_edge(network, roots))
    n_links = np.bincount(network._links.ravel(), minlength=n)
    n_pairs = n_links * (n_links - 1) - 2 * (n_links - network.degrees)
    local = (1 if network.is_directed else 2) * sums / np.maximum(n_pairs, 1)
    return float(local.mean()) if n else math.nan


def weighted_rich_club(graph: GraphLike) -> Floats:
    """That of Opsahl, Colizza, Panzarasa and Ramasco (2008)."""
    network = as_network(graph)
    weights, degrees = weights_of(network), network.degrees
    poorer, size = degrees[network._links].min(axis=1), degrees.max(initial=-1) + 2
    n_within, within = (np.bincount(poorer, x, size)[:0:-1].cumsum()[::-1] for x in (None, weights))
    heaviest = np.append(math.nan, np.sort(weights)[::-1].cumsum())
    with np.errstate(all="ignore"):
        return read_only(np.asarray(within / heaviest[n_within]))


def _summed_by_edge(network: Network, values: Floats) -> Floats:
    arcs = network._arcs
    return values if arcs is None else by_edge(network._graph, arcs, values).sum(axis=1)
