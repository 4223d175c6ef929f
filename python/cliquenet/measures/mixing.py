"""Which degrees, or which classes of vertices, are joined to which."""

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet._support.checks import flag
from cliquenet.measures.weighted import weighted_rich_club
from cliquenet.network import GraphLike, as_network, class_codes


def neighbour_degree_by_degree(graph: GraphLike) -> NDArray[np.float64]:
    """k_nn(k): the mean degree of the neighbours of the vertices of degree k.

    Returns
    -------
    numpy.ndarray
        By degree, from 0 to the greatest, read-only. NaN at 0, and where no vertex has the degree.

    Examples
    --------
    >>> import networkx as nx
    >>> neighbour_degree_by_degree(nx.star_graph(3)).tolist()
    [nan, 3.0, nan, 1.0]
    """
    return _core.neighbour_degree_by_degree(as_network(graph)._graph)


def homophily(graph: GraphLike, attribute: str) -> float:
    """Newman's assortativity by category: how much more often edges join vertices of one class.

    It is 1 if every edge lies within a class, and near 0 if the ends are paired at random. Weights
    do not count. It is NaN if all the edges lie within one class, or there are none.

    Parameters
    ----------
    graph
        Any graph.
    attribute
        The name of one of its attributes, whose distinct values are the classes.

    Raises
    ------
    ValueError
        If there is no such attribute, or a vertex has no value.

    Examples
    --------
    >>> import networkx as nx
    >>> round(homophily(nx.karate_club_graph(), "club"), 3)
    0.718
    """
    network = as_network(graph)
    ends = class_codes(network, attribute)[network._graph.edge_ends()]
    n_ends, n_within = len(ends), 2 * int(np.count_nonzero(ends[::2] == ends[1::2]))
    by_chance = sum(n * n for n in np.bincount(ends).tolist())
    most = n_ends * n_ends - by_chance
    return (n_within * n_ends - by_chance) / most if most else float("nan")


def rich_club(graph: GraphLike, *, weighted: bool = False) -> NDArray[np.float64]:
    """The density of the subgraph on the vertices of degree above k.

    It is not normalised. Hubs are dense by chance alone, so give it to `compare` as a measure.
    If `weighted`, it is Opsahl's: the weight of that subgraph, over that of as many of the heaviest
    edges or arcs in the whole network.

    Returns
    -------
    numpy.ndarray
        By k, from 0 to the greatest degree, read-only. NaN where fewer than two vertices are left.

    Examples
    --------
    >>> import networkx as nx
    >>> rich_club(nx.lollipop_graph(4, 1)).tolist()
    [0.7, 1.0, 1.0, nan, nan]
    """
    if flag("weighted", weighted):
        return weighted_rich_club(graph)
    return _core.rich_club(as_network(graph)._graph)
