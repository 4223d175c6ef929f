"""Communities and cavities, which other libraries find. Each is an extra of the package."""

import math
from importlib import import_module
from typing import Any

import numpy as np

from cliquenet._support.checks import integer, require_room
from cliquenet.measures.cliques import k_clique_counts
from cliquenet.network import GraphLike, Network, as_network

_LEIDEN_ITERATIONS = 6  # Further ones gain less than another seed changes.
_EDGES_FOR_TRIALS = 600  # A tiny graph has few local optima, far apart, and trials cost little.
_BYTES_PER_SIMPLEX = 80  # In gudhi's tree, its order of simplices, and its cohomology.


def modularity(graph: GraphLike) -> float:
    """Newman's modularity of the best partition that Leiden finds; NaN without an edge.

    Weights and directions do not count. The same network always gives the same value. It needs the
    extra `cliquenet[communities]`.

    Examples
    --------
    >>> round(modularity(Network.from_groups([[1, 2, 3], [3, 4], [4, 5, 6]])), 4)
    0.3571
    """
    leiden, network = _library("graspologic_native", "communities").leiden_csr, as_network(graph)
    if not (n_ends := 2 * network.n_edges):
        return math.nan
    network._require_room(per_vertex=200, per_edge=120)
    lists = network._graph.offsets().astype(np.int64), network._graph.neighbours().astype(np.int32)
    effort = {"iterations": _LEIDEN_ITERATIONS, "trials": 1 + _EDGES_FOR_TRIALS // network.n_edges}
    _, found = leiden(*lists, np.ones(n_ends), network.n_vertices, seed=1, **effort)
    # In integers, so that no digit depends on the order of the library's sums.
    ends = np.array([found[v] for v in range(network.n_vertices)])[network.edges]
    by_chance = sum(n * n for n in np.bincount(ends.ravel()).tolist())
    return (2 * int(np.sum(ends[:, 0] == ends[:, 1])) * n_ends - by_chance) / n_ends**2


def betti_numbers(graph: GraphLike, max_dimension: int = 2) -> list[int]:
    """The numbers of components, holes, cavities and so on, once every clique is filled in.

    These are the Betti numbers 0 … max_dimension of the clique complex, modulo 11. They need the
    extra `cliquenet[cavities]`. A complex that cannot fit raises MemoryError before it is built.

    Examples
    --------
    >>> import networkx as nx
    >>> betti_numbers(nx.octahedral_graph())
    [1, 0, 1]
    """
    from scipy.sparse import coo_array

    gudhi, network = _library("gudhi", "cavities"), as_network(graph)
    n_wanted = 1 + integer("max_dimension", max_dimension, 0, 1000)
    collapse = import_module("gudhi.flag_filtration.edge_collapse").reduce_graph
    pairs = np.ones(network.n_edges), tuple(network.edges.T)
    edges, n_before = coo_array(pairs, shape=(network.n_vertices,) * 2), math.inf
    while 0 < edges.nnz < 0.95 * n_before:  # A collapse changes no Betti number.
        edges, n_before = collapse(edges), edges.nnz
    left = Network.from_indices(np.column_stack([edges.row, edges.col]), network.n_vertices)
    for size in range(3, n_wanted + 2):  # The smaller ones are quick to count, and may be too many.
        counts = k_clique_counts(left, size, threads=1)
        try:
            require_room(left.n_vertices, left.n_edges, _BYTES_PER_SIMPLEX * sum(counts.values()))
        except MemoryError as error:
            raise MemoryError(f"with its cliques of {size}, {error}; lower max_dimension") from None
        if size not in counts:
            break
    tree = gudhi.SimplexTree()
    for simplices in np.arange(left.n_vertices)[np.newaxis], left.edges.T:
        tree.insert_batch(simplices, np.zeros(simplices.shape[1]))
    tree.expansion(n_wanted)
    tree.compute_persistence(
        min_persistence=math.inf, persistence_dim_max=tree.dimension() < n_wanted
    )
    return [*tree.betti_numbers(), *[0] * n_wanted][:n_wanted]


def _library(name: str, extra: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        raise ImportError(f'this measure needs {name}: pip install "cliquenet[{extra}]"') from None
