"""What only a directed network has: mutual pairs, triads and directed cliques."""

import math
from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet._support.checks import integer
from cliquenet._support.progress import progress_bar
from cliquenet._support.threads import thread_count
from cliquenet.measures.values import Counts
from cliquenet.network import GraphLike, Network, as_directed
from cliquenet.network.arcs import by_edge

# The arcs of each triad, in the order and under the names of Holland and Leinhardt (1970).
TRIADS = {
    **{"003": "", "012": "01", "102": "01 10", "021D": "10 12", "021U": "01 21", "021C": "01 12"},
    **{"111D": "01 10 21", "111U": "01 10 12", "030T": "01 21 02", "030C": "01 12 20"},
    **{"201": "01 10 12 21", "120D": "10 12 02 20", "120U": "01 21 02 20", "120C": "01 12 02 20"},
    **{"210": "01 12 21 02 20", "300": "01 10 12 21 02 20"},
}
_BITS = {(0, 1): 1, (1, 0): 2, (1, 2): 4, (2, 1): 8, (0, 2): 16, (2, 0): 32}  # As in the core.
_SIDES = 3, 12, 48


def reciprocity(graph: GraphLike) -> float:
    """The share of the arcs that are returned. It is NaN without an arc.

    Examples
    --------
    >>> reciprocity(Network.from_edges([(1, 2), (2, 1), (2, 3), (3, 4)], directed=True))
    0.5
    """
    network, arcs = as_directed(graph)
    return 2 * (len(arcs) - network.n_edges) / len(arcs) if len(arcs) else math.nan


def triad_census(graph: GraphLike) -> dict[str, int]:
    """How many sets of three vertices induce each of the 16 directed graphs, exactly.

    A name counts the mutual, one-way and empty pairs, as in igraph and networkx.

    Examples
    --------
    >>> triad_census(Network.from_edges([(1, 2), (2, 3), (1, 3)], directed=True))["030T"]
    1
    """
    network, directions = _directions(graph)
    n, names, counts = network.n_vertices, _names_by_code(), dict.fromkeys(TRIADS, 0)
    lower, upper = network.edges.T
    _, out, into, mutual = (
        np.bincount(4 * lower + directions, minlength=4 * n).reshape(n, 4)
        + np.bincount(4 * upper + directions, minlength=4 * n).reshape(n, 4)[:, [0, 2, 1, 3]]
    ).T
    # Each pair of edges at a vertex is a triad, unless a triangle closes it.
    pairs = {"021D": out @ (out - 1) // 2, "021U": into @ (into - 1) // 2, "021C": out @ into}
    pairs |= {"111D": mutual @ into, "111U": mutual @ out, "201": mutual @ (mutual - 1) // 2}
    counts |= {name: int(count) for name, count in pairs.items()}
    for code, count in enumerate(
        _core.triangles_by_directions(network._graph, directions).tolist()
    ):
        counts[names[code]] += count
        for side in _SIDES:
            counts[names[code & ~side]] -= count
    # An edge lies in n - 2 triads.
    for name, digit, n_edges in ("012", 1, out.sum()), ("102", 0, mutual.sum() // 2):
        counts[name] = int(n_edges) * (n - 2) - sum(int(t[digit]) * x for t, x in counts.items())
    return counts | {"003": math.comb(n, 3) - sum(counts.values())}


def directed_clique_counts(
    graph: GraphLike,
    max_size: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> dict[int, int]:
    """Count the orderings of k vertices in which each has an arc to all later ones, by k.

    These are the simplices of the directed flag complex. A clique of k vertices whose pairs are all
    mutual has k! of them. `max_size` is the last k to count; a count of 2⁶⁴ is an OverflowError.

    Examples
    --------
    >>> directed_clique_counts(Network.from_edges([(1, 2), (2, 3), (1, 3), (3, 2)], directed=True))
    {1: 3, 2: 4, 3: 2}
    """
    (network, directions), n_threads = _directions(graph), thread_count(threads)
    limit = min(integer("max_size", 2**31 if max_size is None else max_size, 1), 2**31)
    with progress_bar("directed cliques", progress) as move:
        counts = _core.directed_clique_counts(network._graph, directions, limit, n_threads, move)
    return Counts((size, count) for size, count in enumerate(counts) if count)


def _directions(graph: GraphLike) -> tuple[Network, NDArray[np.uint8]]:
    network, arcs = as_directed(graph)
    forth, back = by_edge(network._graph, arcs, np.ones(len(arcs), np.uint8)).T
    return network, forth + 2 * back


@cache
def _names_by_code() -> dict[int, str]:
    return {
        sum(_BITS[order[int(u)], order[int(v)]] for u, v in map(tuple, arcs.split())): name
        for name, arcs in TRIADS.items()
        for order in permutations(range(3))
    }
