"""The cliques of any graph, always found from its edges."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet._support.checks import integer
from cliquenet._support.progress import progress_bar
from cliquenet._support.resources import memory_left
from cliquenet._support.threads import thread_count
from cliquenet.distributions import CliqueDistribution, counted
from cliquenet.measures.values import Counts
from cliquenet.network import GraphLike, Network, as_network, names_of

_MEMBERS_PER_BATCH = 4096


def clique_distribution(
    graph: GraphLike, threads: int | None = None, progress: bool = False
) -> CliqueDistribution:
    """Count the maximal cliques of each size. An isolated vertex is a clique of size 1.

    Memory does not grow with the number of cliques. The time is exponential in the degeneracy at
    worst, close to linear on most real networks, and linear on a network as growth numbers it.

    Returns
    -------
    CliqueDistribution
        The exact count of each size, however large. It is empty for a graph without vertices.

    See Also
    --------
    k_clique_counts : Counts the cliques that are not maximal too.

    Examples
    --------
    >>> clique_distribution(Network.from_edges([(1, 2), (2, 3), (1, 3), (3, 4)]))
    CliqueDistribution({2: 1, 3: 1})
    """
    network, n_threads = as_network(graph), thread_count(threads)
    with progress_bar("census", progress) as on_progress:
        return counted(_core.census(network._graph, n_threads, on_progress))


def census_within(network: Network, max_cliques: int) -> CliqueDistribution | None:
    """The census on one thread, or None as soon as it has found more than this many cliques."""
    counts = _core.census_within(network._graph, max_cliques)
    return None if counts is None else counted(counts)


def cliques_per_vertex(
    graph: GraphLike, threads: int | None = None, progress: bool = False
) -> NDArray[np.int64]:
    """Count the maximal cliques that each vertex lies in. An isolated vertex lies in one.

    Returns
    -------
    numpy.ndarray
        By vertex index, read-only.

    Raises
    ------
    OverflowError
        If a count is 2⁶³ or more. `clique_distribution` has no such limit.

    Examples
    --------
    >>> cliques_per_vertex(Network.from_edges([(1, 2), (2, 3), (1, 3), (3, 4)])).tolist()
    [1, 1, 2, 1]
    """
    network, n_threads = as_network(graph), thread_count(threads)
    with progress_bar("cliques per vertex", progress) as on_progress:
        return _core.cliques_per_vertex(network._graph, n_threads, on_progress)


def k_clique_counts(
    graph: GraphLike, k_max: int | None = None, threads: int | None = None, progress: bool = False
) -> dict[int, int]:
    """Count the complete subgraphs of each size k, maximal or not.

    Parameters
    ----------
    graph
        Any graph.
    k_max
        The largest size to count. A small one shortens the search on a dense graph.
    threads
        The most threads to use. By default, all CPUs.
    progress
        Whether to show a bar on stderr.

    Returns
    -------
    dict
        The exact count for each k from 1 to the clique number, or to `k_max` if that is less.
        The first three are the numbers of vertices, edges and triangles.

    Raises
    ------
    ValueError
        If `k_max` or `threads` is below 1.

    Examples
    --------
    >>> k_clique_counts(Network.from_edges([(1, 2), (2, 3), (1, 3), (3, 4)]))
    {1: 4, 2: 4, 3: 1}
    """
    network, n_threads = as_network(graph), thread_count(threads)
    limit = _core.MAX_VERTICES
    if k_max is not None:
        limit = min(limit, integer("k_max", k_max, 1))
    with progress_bar("k-cliques", progress) as on_progress:
        return Counts(_core.k_clique_counts(network._graph, limit, n_threads, on_progress))


def maximal_cliques(
    graph: GraphLike, min_size: int = 1, containing: Iterable[Hashable] = ()
) -> Iterator[tuple[Hashable, ...]]:
    """Iterate lazily over the maximal cliques. Both conditions prune the search.

    Parameters
    ----------
    graph
        Any graph.
    min_size
        Only the cliques with at least this many vertices.
    containing
        Only the cliques with all of these labels, or else indices. Nothing beyond their common
        neighbours is read. If two of them are not adjacent, there is no such clique.

    Returns
    -------
    iterator of tuple
        Each clique's labels, or else indices, in order of index.

    Raises
    ------
    TypeError
        If `graph` is no graph, or `containing` is one label and not a list of them.
    ValueError
        If a label is unknown, or `min_size` is negative.

    Examples
    --------
    >>> net = Network.from_edges([("a", "b"), ("b", "c"), ("c", "d"), ("b", "d")])
    >>> sorted(maximal_cliques(net))
    [('a', 'b'), ('b', 'c', 'd')]
    >>> list(maximal_cliques(net, min_size=3)), list(maximal_cliques(net, containing=["a"]))
    ([('b', 'c', 'd')], [('a', 'b')])
    """
    network = as_network(graph)
    least_size = min(integer("min_size", min_size, 0), network.n_vertices + 1)
    if isinstance(containing, str | bytes) or not isinstance(containing, Iterable):
        raise TypeError(f"containing must be a list of labels, such as [{containing!r:.60}]")
    return _cliques_of(network, least_size, sorted(set(map(network.index, containing))))


def _cliques_of(
    network: Network, least_size: int, required: list[int]
) -> Iterator[tuple[Hashable, ...]]:
    listing = _core.CliqueListing(network._graph, least_size, required)
    labels = network.labels
    while True:
        indices, ends = listing.next(_MEMBERS_PER_BATCH)
        if not ends:
            return
        members = tuple(indices if labels is None else map(labels.__getitem__, indices))
        for start, end in pairwise([0, *ends]):
            yield members[start:end]


def maximum_clique(
    graph: GraphLike, threads: int | None = None, progress: bool = False
) -> tuple[Hashable, ...]:
    """Find a clique with as many vertices as any, by an exact search.

    The problem is NP-hard. Real networks are quick; a dense random graph of several hundred
    vertices is not.

    Returns
    -------
    tuple
        Its labels, or else indices, in order of index. Of several largest cliques it is always the
        same one, whatever the threads. It is empty for a graph without vertices.

    Examples
    --------
    >>> import networkx as nx
    >>> maximum_clique(nx.Graph(["ab", "bc", "cd", "bd"]))
    ('b', 'c', 'd')
    """
    network, n_threads = as_network(graph), thread_count(threads)
    with progress_bar("maximum clique", progress) as on_progress:
        indices = _core.maximum_clique(network._graph, n_threads, on_progress)
    return tuple(map(names_of(network).__getitem__, indices))


def clique_number(graph: GraphLike, threads: int | None = None, progress: bool = False) -> int:
    """The number of vertices in a largest clique.

    Returns
    -------
    int
        The size of `maximum_clique`, which is 0 for a graph without vertices.

    Examples
    --------
    >>> import networkx as nx
    >>> clique_number(nx.karate_club_graph())
    5
    """
    return len(maximum_clique(graph, threads, progress))


def degeneracy(graph: GraphLike) -> int:
    """The greatest core number. No clique has more vertices than one more than this.

    Returns
    -------
    int
        0 for a graph without edges.

    Examples
    --------
    >>> import networkx as nx
    >>> degeneracy(nx.petersen_graph())
    3
    """
    return int(core_numbers(graph).max(initial=0))


def core_numbers(graph: GraphLike) -> NDArray[np.int64]:
    """For each vertex, the greatest k such that it lies in a subgraph with no degree below k.

    Returns
    -------
    numpy.ndarray
        By vertex index, read-only.

    Examples
    --------
    >>> import networkx as nx
    >>> core_numbers(nx.lollipop_graph(4, 2)).tolist()
    [3, 3, 3, 3, 1, 1]
    """
    return _core.core_numbers(as_network(graph)._graph)


def clique_communities(
    graph: GraphLike, k: int, threads: int | None = None, progress: bool = False
) -> list[frozenset[Hashable]]:
    """Find the k-clique communities, as networkx's `k_clique_communities` defines them.

    Two cliques of k vertices are adjacent if they share k - 1. A community is the union of all that
    can be reached from one another. Up to k = 3, memory is linear in the edges. From 4 on, it is
    linear in the total size of the maximal cliques of at least k vertices.

    Parameters
    ----------
    graph
        Any graph.
    k
        The size of the cliques. At 2, the communities are the components that have an edge.
    threads
        The most threads to use. By default, all CPUs.
    progress
        Whether to show a bar on stderr.

    Returns
    -------
    list of frozenset
        Each community's labels, or else indices, largest first. A vertex may be in several or none.

    Raises
    ------
    MemoryError
        If the cliques cannot fit in memory. This is found before any is stored.
    ValueError
        If `k` is below 2, or `threads` below 1.

    Examples
    --------
    >>> import networkx as nx
    >>> graph = nx.Graph(["ab", "ac", "bc", "bd", "cd", "de", "df", "ef"])
    >>> [sorted(community) for community in clique_communities(graph, 3)]
    [['a', 'b', 'c', 'd'], ['d', 'e', 'f']]
    """
    network, n_threads = as_network(graph), thread_count(threads)
    size = min(integer("k", k, 2), _core.MAX_VERTICES + 1)
    n_bytes, limit = memory_left()
    with progress_bar("communities", progress) as on_progress:
        found = _core.clique_communities(network._graph, size, n_bytes, n_threads, on_progress)
    if found is None:
        raise MemoryError(
            f"percolation at k = {size} must store the maximal cliques of {size} or more vertices, "
            f"and they need more than the {n_bytes / 1e9:,.1f} GB that {limit} leaves; "
            "the census shows how many a larger k would leave"
        )
    name_of = names_of(network).__getitem__
    return [frozenset(map(name_of, community)) for community in found]
