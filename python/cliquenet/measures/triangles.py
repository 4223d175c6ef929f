"""Clustering: how often two neighbours of a vertex are neighbours themselves."""

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet._support.checks import flag
from cliquenet._support.frozen import read_only
from cliquenet._support.threads import thread_count
from cliquenet.measures.weighted import weighted_clustering
from cliquenet.network import GraphLike, as_network


def clustering(graph: GraphLike, threads: int | None = None, *, weighted: bool = False) -> float:
    """The mean local clustering coefficient. A vertex of degree below 2 counts as 0.

    Directions do not count, unless it is `weighted`. Then it is networkx's `average_clustering`: a
    triangle counts as the geometric mean of its weights, over the greatest of all.

    Returns
    -------
    float
        The mean of `local_clustering`, or NaN without a vertex.

    Examples
    --------
    >>> import networkx as nx
    >>> clustering(nx.complete_graph(4)), clustering(nx.star_graph(4))
    (1.0, 0.0)
    """
    if flag("weighted", weighted):
        return weighted_clustering(graph)
    return _core.clustering(as_network(graph)._graph, thread_count(threads)).mean_local


def local_clustering(graph: GraphLike, threads: int | None = None) -> NDArray[np.float64]:
    """The share of each vertex's pairs of neighbours that are adjacent.

    Returns
    -------
    numpy.ndarray
        By vertex index, read-only. A vertex of degree below 2 has 0.

    Examples
    --------
    >>> import networkx as nx
    >>> local_clustering(nx.lollipop_graph(4, 1)).tolist()
    [1.0, 1.0, 1.0, 0.5, 0.0]
    """
    return _core.local_clustering(as_network(graph)._graph, thread_count(threads))


def clustering_by_degree(graph: GraphLike, threads: int | None = None) -> NDArray[np.float64]:
    """C(k): the mean local clustering coefficient of the vertices of degree k.

    Returns
    -------
    numpy.ndarray
        By degree, from 0 to the greatest, read-only. NaN where no vertex has the degree.

    Examples
    --------
    >>> import networkx as nx
    >>> clustering_by_degree(nx.lollipop_graph(4, 1)).tolist()
    [nan, 0.0, nan, 1.0, 0.5]
    """
    network = as_network(graph)
    sums = np.bincount(network.degrees, local_clustering(network, threads))
    with np.errstate(invalid="ignore"):
        return read_only(np.true_divide(sums, np.bincount(network.degrees), dtype=np.float64))
