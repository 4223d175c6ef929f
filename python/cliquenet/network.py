"""The network that every generator returns and every measure takes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cliquenet import _core
from cliquenet._interop import convert
from cliquenet._interop.groups import from_groups
from cliquenet._interop.raw import Labels, RawGraph
from cliquenet._support.checks import integer, require_room
from cliquenet._support.frozen import FrozenDict
from cliquenet._support.random import RngLike, seed_of

if TYPE_CHECKING:
    import igraph
    import networkx
    import scipy.sparse


class DataFrame(Protocol):
    """What marks a data frame, so that the types do not need pandas either."""

    @property
    def columns(self) -> Any: ...
    def to_numpy(self) -> Any: ...


Matrix: TypeAlias = "NDArray[Any] | scipy.sparse.sparray | scipy.sparse.spmatrix"
GraphLike: TypeAlias = "Network | networkx.Graph[Any] | igraph.Graph | Matrix | DataFrame"


class Network:
    """An immutable simple undirected graph on the indices 0 … N-1, with optional labels.

    A generator, `read`, `as_network` or one of the `from_` methods makes one.

    Examples
    --------
    >>> net = Network.from_edges([("a", "b"), ("c", "b")], vertices=["d"])
    >>> net.labels, net.edges.tolist(), net.degrees.tolist()
    (('d', 'a', 'b', 'c'), [[1, 2], [2, 3]], [0, 1, 2, 1])
    """

    __slots__ = ("__weakref__", "_degrees", "_edges", "_graph", "_index", "_info", "_labels")

    def __init__(
        self,
        graph: _core.Graph,
        labels: Labels | None = None,
        info: Mapping[str, Any] | None = None,
    ) -> None:
        if not isinstance(graph, _core.Graph):
            raise TypeError(
                f"Network() cannot take a {type(graph).__name__}; use cliquenet.as_network, "
                "Network.from_edges or Network.from_indices"
            )
        self._graph = graph
        self._labels = labels
        self._info = FrozenDict(info or {})
        self._edges: NDArray[np.int64] | None = None
        self._degrees: NDArray[np.int64] | None = None
        self._index: dict[Hashable, int] | None = None

    @staticmethod
    def from_edges(
        pairs: Iterable[Iterable[Hashable]] | DataFrame, vertices: Iterable[Hashable] | None = None
    ) -> Network:
        """Build from pairs of labels, dropping loops and repeats.

        Parameters
        ----------
        pairs
            Any pairs of hashable labels, or a data frame. A frame with more than two columns must
            name two of them "source" and "target", or "from" and "to".
        vertices
            Labels that take the first indices, and may be isolated. The others follow in the order
            of their first appearance.

        Returns
        -------
        Network
            Its `info` counts `n_loops` and `n_repeats`.

        Raises
        ------
        ValueError
            If an edge is no pair, a label is missing (None, NaN, NA, NaT or masked), or a frame's
            vertex columns are in doubt.

        Examples
        --------
        >>> Network.from_edges([("a", "b"), ("b", "a"), ("b", "c")])
        <Network with 3 vertices and 2 edges>
        """
        return simplified(convert.from_labelled_pairs(pairs, vertices))

    @staticmethod
    def from_indices(edges: ArrayLike, n_vertices: int) -> Network:
        """Build from pairs of indices, dropping loops and repeats.

        Parameters
        ----------
        edges
            An (E, 2) array or data frame of integers in 0 … n_vertices-1.
        n_vertices
            The number of vertices, isolated ones included.

        Returns
        -------
        Network
            It has no labels.

        Raises
        ------
        ValueError, TypeError
            If an index is missing, out of range or no integer.

        Examples
        --------
        >>> Network.from_indices([(0, 1), (1, 2)], 4).degrees.tolist()
        [1, 2, 1, 0]
        """
        pairs = convert.index_pairs(edges)
        return simplified(RawGraph(pairs, integer("n_vertices", n_vertices, 0), None))

    @staticmethod
    def from_groups(
        groups: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]],
    ) -> Network:
        """Join all the members of each group, such as the authors of a paper.

        Groups need not stay maximal cliques: one may lie inside another, and three may close a
        triangle that none of them holds.

        Parameters
        ----------
        groups
            Collections of labels, or a mapping from names to those. Indices follow first
            appearance. A group of one gives a vertex.

        Returns
        -------
        Network

        Raises
        ------
        ValueError
            If a group is a string or no collection, or a label is missing.
        MemoryError
            If the edges cannot fit; at once, if those of one group cannot.

        Examples
        --------
        >>> Network.from_groups([["Ada", "Bo", "Cy"], ["Cy", "Di"]])
        <Network with 4 vertices and 4 edges>
        """
        return simplified(from_groups(groups))

    @property
    def n_vertices(self) -> int:
        """N, isolated vertices included."""
        return self._graph.n_vertices

    @property
    def n_edges(self) -> int:
        """E, with each edge counted once."""
        return self._graph.n_edges

    @property
    def edges(self) -> NDArray[np.int64]:
        """The (E, 2) read-only array of indices, with u < v in each row and the rows sorted."""
        if self._edges is None:
            self._edges = self._graph.edge_ends()
        return self._edges.reshape(-1, 2)

    @property
    def degrees(self) -> NDArray[np.int64]:
        """The (N,) read-only array of degrees."""
        if self._degrees is None:
            self._degrees = self._graph.degrees()
        return self._degrees.view()

    @property
    def labels(self) -> tuple[Hashable, ...] | None:
        """The label of each index, or None if the vertices have no names."""
        if isinstance(self._labels, range):
            self._labels = tuple(self._labels)
        return self._labels

    @property
    def info(self) -> Mapping[str, Any]:
        """Where the network came from: model, parameters, seed, version and diagnostics."""
        return self._info

    def index(self, label: Hashable) -> int:
        """The index of the vertex with this label. Without labels, an index names itself.

        Parameters
        ----------
        label
            One of `labels`.

        Returns
        -------
        int

        Raises
        ------
        ValueError
            If no vertex has the label.

        Examples
        --------
        >>> Network.from_edges([("a", "b")]).index("b")
        1
        """
        if self._labels is None:
            if isinstance(label, str):
                raise ValueError(f"this network has no labels, so none is {label!r}")
            return integer("an index", label, 0, self.n_vertices - 1)
        if self._index is None:
            self._index = {name: i for i, name in enumerate(self._labels)}
        if label not in self._index:
            raise ValueError(f"no vertex is labelled {label!r}")
        return self._index[label]

    def largest_component(self) -> Network:
        """The component with most vertices; of several, the one with the lowest index.

        Returns
        -------
        Network
            Labelled with this network's labels, or else its indices.

        Raises
        ------
        MemoryError
            If a copy cannot fit.

        Examples
        --------
        >>> Network.from_indices([(0, 1), (2, 3), (3, 4)], 5).largest_component().labels
        (2, 3, 4)
        """
        vertices = np.sort(_core.Components(self._graph).largest())
        return self._subgraph(self._graph, vertices, "largest_component")

    def without_trivial_cliques(self) -> Network:
        """Without the edges that lie in no triangle, and then without isolated vertices.

        Returns
        -------
        Network
            Labelled with this network's labels, or else its indices.

        Raises
        ------
        MemoryError
            If a copy cannot fit.

        Examples
        --------
        >>> Network.from_groups([["a", "b", "c"], ["c", "d"]]).without_trivial_cliques().labels
        ('a', 'b', 'c')
        """
        graph = _core.edges_in_triangles(self._graph)
        vertices = np.flatnonzero(graph.degrees()).astype(np.uint32)
        return self._subgraph(graph, vertices, "without_trivial_cliques")

    def _subgraph(self, graph: _core.Graph, vertices: NDArray[np.uint32], how: str) -> Network:
        labels = tuple(map(names_of(self).__getitem__, vertices.tolist()))
        return Network(graph.induced(vertices), labels, {"subgraph": how, "parent": self._info})

    def shuffled(self, rng: RngLike = None) -> Network:
        """The same graph under random indices, which no longer tell the order of its growth.

        Labels stay with their vertices, and a file names a vertex by its label. So for a file
        with new ids, shuffle `without_labels()`.

        Parameters
        ----------
        rng
            A seed, or whatever `numpy.random.default_rng` takes.

        Returns
        -------
        Network
            Its `info` gains `shuffle_seed`, which repeats the shuffle.

        Raises
        ------
        MemoryError
            If a second copy of the graph cannot fit.

        Examples
        --------
        >>> net = Network.from_edges([("a", "b"), ("b", "c")])
        >>> net.shuffled(rng=1) == net
        True
        """
        seed = seed_of(rng)
        self._require_room(per_vertex=24, per_edge=16)
        order = np.arange(self.n_vertices, dtype=np.uint32)
        # A stream of its own, since the same seed may have made the network.
        np.random.default_rng(seed).spawn(1)[0].shuffle(order)
        labels = self._labels and tuple(map(self._labels.__getitem__, order.tolist()))
        return Network(self._graph.induced(order), labels, {**self._info, "shuffle_seed": seed})

    def without_labels(self) -> Network:
        """The same edges on the same indices, for a format that only numbers its vertices.

        Returns
        -------
        Network
            It shares this network's memory and `info`.

        Examples
        --------
        >>> print(Network.from_edges([("a", "b")]).without_labels().labels)
        None
        """
        return Network(self._graph, None, self._info)

    def to_networkx(self) -> networkx.Graph[Any]:
        """An ordinary networkx graph whose nodes are the labels, or else the indices.

        Returns
        -------
        networkx.Graph

        Raises
        ------
        MemoryError
            If that graph cannot fit.

        Examples
        --------
        >>> list(Network.from_edges([("a", "b")]).to_networkx().edges)
        [('a', 'b')]
        """
        self._require_room(per_vertex=300, per_edge=150)
        return convert.to_networkx(self._graph, self._labels)

    def to_igraph(self) -> igraph.Graph:
        """An igraph graph with the same indices. Labels become the attribute "name".

        Returns
        -------
        igraph.Graph

        Raises
        ------
        ImportError
            If igraph is not installed.
        MemoryError
            If that graph cannot fit.

        Examples
        --------
        >>> Network.from_edges([("a", "b")]).to_igraph().vs["name"]
        ['a', 'b']
        """
        self._require_room(per_vertex=16, per_edge=200)
        return convert.to_igraph(self.edges, self.n_vertices, self._labels)

    def to_scipy(self) -> scipy.sparse.csr_array[np.int64]:
        """The symmetric adjacency matrix.

        Returns
        -------
        scipy.sparse.csr_array

        Raises
        ------
        MemoryError
            If the matrix cannot fit.

        Examples
        --------
        >>> Network.from_edges([("a", "b")]).to_scipy().toarray().tolist()
        [[0, 1], [1, 0]]
        """
        self._require_room(per_vertex=4, per_edge=24)
        return convert.to_scipy(self._graph)

    def _require_room(self, per_vertex: int, per_edge: int) -> None:
        n_bytes = per_vertex * self.n_vertices + per_edge * self.n_edges
        require_room(self.n_vertices, self.n_edges, n_bytes)

    def __eq__(self, other: object) -> bool:
        """Whether the same labels are joined by the same edges, in whatever order of indices."""
        if not isinstance(other, Network):
            return NotImplemented
        if (self.n_vertices, self.n_edges) != (other.n_vertices, other.n_edges):
            return False
        if self._labels == other._labels:
            return self._graph.same_as(other._graph)
        try:
            own_index = np.array([self.index(label) for label in names_of(other)], np.int64)
        except (TypeError, ValueError):
            return False
        renumbered, _ = _core.graph_from_pairs(self.n_vertices, own_index[other.edges])
        return self._graph.same_as(renumbered)

    def __hash__(self) -> int:
        return hash((self.n_vertices, self.n_edges))

    def __repr__(self) -> str:
        return f"<Network with {self.n_vertices:,} vertices and {self.n_edges:,} edges>"

    def __reduce__(self) -> tuple[Any, ...]:
        pairs = self._graph.edge_ends().astype(np.int32)
        return _unpickle, (pairs, self.n_vertices, self._labels, self._info)


def _unpickle(
    ends: NDArray[np.int32], n_vertices: int, labels: Labels | None, info: Mapping[str, Any]
) -> Network:
    return Network(_core.graph_from_pairs(n_vertices, ends.astype(np.int64))[0], labels, info)


def names_of(network: Network) -> Labels:
    """The labels, or else the indices."""
    return range(network.n_vertices) if network._labels is None else network._labels


def simplified(raw: RawGraph, info: Mapping[str, Any] | None = None) -> Network:
    """The simple undirected graph, with what was dropped counted in `info`."""
    n_pairs = len(raw.pairs)
    require_room(raw.n_vertices, n_pairs, 8 * raw.n_vertices + 16 * n_pairs)
    graph, n_loops = _core.graph_from_pairs(raw.n_vertices, raw.pairs)
    dropped = {"n_loops": n_loops, "n_repeats": n_pairs - n_loops - graph.n_edges}
    return Network(graph, raw.labels, {**dropped, **(info or {})})


def as_network(graph: GraphLike) -> Network:
    """The simple undirected graph of another library's graph, a matrix or a data frame.

    Directions, weights, loops and repeats are dropped.

    Parameters
    ----------
    graph
        A networkx or igraph graph; a square NumPy or SciPy matrix, with an edge wherever it is
        not zero; or a data frame. A frame whose rows have the names of its columns is a matrix,
        and any other holds pairs, as in `Network.from_edges`.

    Returns
    -------
    Network
        A `Network` is returned as it is.

    Raises
    ------
    ValueError
        If a label or an entry is missing (None, NaN, NA, NaT or masked), or the value can be read
        in two ways, as the array [[0, 1], [1, 2]] can.
    TypeError
        If the value is none of those.

    Examples
    --------
    >>> as_network(np.ones((3, 3)))
    <Network with 3 vertices and 3 edges>
    """
    return graph if isinstance(graph, Network) else simplified(convert.from_foreign(graph))


def is_graph(value: object) -> bool:
    return isinstance(value, Network) or convert.converter_for(value) is not None
