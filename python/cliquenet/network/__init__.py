"""The network that every generator returns and every measure takes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from enum import Enum
from math import comb
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cliquenet import _core
from cliquenet._support.checks import finite, flag, integer, require_room
from cliquenet._support.frozen import FrozenDict, read_only
from cliquenet._support.random import RngLike, seed_of
from cliquenet._support.values import Labels
from cliquenet.network.arcs import Arcs, arcs_in, in_order
from cliquenet.network.attributes import Attributes, GivenValues, by_index, typed
from cliquenet.network.groups import Groups
from cliquenet.network.interop import convert, libraries, matrices
from cliquenet.network.interop.groups import from_groups
from cliquenet.network.interop.raw import RawGraph, WeightChoice, graph_of
from cliquenet.network.interop.simple import made_simple, no_directions
from cliquenet.network.sides import Sides, are_sides, marked_sides
from cliquenet.network.weights import Weights, weights_in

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
    """An immutable simple graph on the indices 0 … N-1, with optional labels.

    A generator, `read`, `as_network` or one of the `from_` methods makes one. It carries the
    `groups`, `weights` and `attributes` that it was given. If it has `arcs`, then its `edges`,
    `degrees`, cliques and paths are those of the undirected graph.

    Examples
    --------
    >>> net = Network.from_edges([("a", "b"), ("c", "b")], vertices=["d"])
    >>> net.labels, net.edges.tolist(), net.degrees.tolist()
    (('d', 'a', 'b', 'c'), [[1, 2], [2, 3]], [0, 1, 2, 1])
    """

    __slots__ = (
        "__weakref__",
        "_arcs",
        "_attributes",
        "_degrees",
        "_edges",
        "_graph",
        "_groups",
        "_index",
        "_info",
        "_labelled_groups",
        "_labels",
        "_sides",
        "_weights",
    )

    def __init__(
        self,
        graph: _core.Graph,
        labels: Labels | None = None,
        info: Mapping[str, Any] | None = None,
        *,
        groups: Groups | None = None,
        weights: Weights | None = None,
        attributes: Attributes | None = None,
        sides: Sides | None = None,
        arcs: Arcs | None = None,
    ) -> None:
        if not isinstance(graph, _core.Graph):
            raise TypeError(
                f"Network() cannot take a {type(graph).__name__}; use cliquenet.as_network, "
                "Network.from_edges or Network.from_indices"
            )
        n_links = graph.n_edges if arcs is None else len(arcs)
        if weights is not None and np.shape(weights) != (n_links,):
            raise ValueError(f"{n_links:,} edges cannot have {len(weights):,} weights")
        self._arcs = None if arcs is None else read_only(arcs)
        self._graph = graph
        self._labels = labels
        self._info = FrozenDict(info or {})
        self._groups = groups
        self._sides = sides
        self._weights = None if weights is None else read_only(np.asarray(weights, np.float64))
        self._attributes = FrozenDict(attributes or {})
        self._labelled_groups: tuple[tuple[Hashable, ...], ...] | None = None
        self._edges: NDArray[np.int64] | None = None
        self._degrees: NDArray[np.int64] | None = None
        self._index: dict[Hashable, int] | None = None

    @staticmethod
    def from_edges(
        pairs: Iterable[Iterable[Hashable]] | DataFrame,
        vertices: Iterable[Hashable] | None = None,
        weights: Iterable[float] | str | bool | None = None,
        *,
        directed: bool = False,
    ) -> Network:
        """Build from pairs of labels, dropping loops and repeats.

        Parameters
        ----------
        pairs
            Any pairs of hashable labels, or a data frame. A frame with more than two columns must
            name two of them as a pair, such as "source" and "target".
        vertices
            Labels that take the first indices, and may be isolated. The others follow in the order
            of their first appearance.
        weights
            A number for each pair, or the name of a frame's column; by default "weight".
        directed
            Whether each pair is an arc from its first label to its second.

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
        return simplified(convert.from_labelled_pairs(pairs, vertices, weights), directed=directed)

    @staticmethod
    def from_indices(edges: ArrayLike, n_vertices: int, *, directed: bool = False) -> Network:
        """Build from pairs of indices, dropping loops and repeats.

        Parameters
        ----------
        edges
            An (E, 2) array or data frame of integers in 0 … n_vertices-1.
        n_vertices
            The number of vertices, isolated ones included.
        directed
            As in `from_edges`.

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
        n_vertices = integer("n_vertices", n_vertices, 0)
        raw = RawGraph(convert.index_pairs(edges, n_vertices), n_vertices, None)
        return simplified(raw, directed=directed)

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
            Collections of labels, a mapping from names to those, `frame.groupby(group)[member]`
            or an xgi hypergraph. Indices follow first appearance. A group of one gives a vertex.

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
    def is_directed(self) -> bool:
        """Whether it has `arcs`."""
        return self._arcs is not None

    @property
    def arcs(self) -> NDArray[np.int64] | None:
        """The (A, 2) read-only array of sources and targets, with the rows sorted; or None."""
        return None if self._arcs is None else read_only(self._arcs.astype(np.int64))

    @property
    def _links(self) -> NDArray[Any]:
        """What the weights belong to."""
        return self.edges if self._arcs is None else self._arcs

    @property
    def degrees(self) -> NDArray[np.int64]:
        """The (N,) read-only array of degrees."""
        if self._degrees is None:
            self._degrees = self._graph.degrees()
        return self._degrees.view()

    @property
    def labels(self) -> tuple[Hashable, ...] | None:
        """The label of each index, or None if the vertices have no names."""
        if not isinstance(self._labels, tuple | None):
            self._labels = tuple(self._labels)
        return self._labels

    @property
    def groups(self) -> tuple[tuple[Hashable, ...], ...] | None:
        """The members of each group by label, or None if the network was not made of groups."""
        if self._labelled_groups is None and self._groups is not None:
            name_of = names_of(self).__getitem__
            self._labelled_groups = tuple(tuple(map(name_of, g)) for g in self._groups.lists())
        return self._labelled_groups

    @property
    def weights(self) -> Weights | None:
        """The read-only array of weights in the order of `arcs`, or else of `edges`; or None."""
        return None if self._weights is None else self._weights.view()

    @property
    def attributes(self) -> Attributes:
        """For each name, a tuple of values by index, with None where a vertex has none."""
        return self._attributes

    @property
    def is_two_mode(self) -> bool:
        """Whether its vertices are of two kinds, and every edge joins one kind to the other."""
        return self._sides is not None

    @property
    def info(self) -> Mapping[str, Any]:
        """Where the network came from: model, parameters, seed, version and diagnostics."""
        return self._info

    def index(self, label: Hashable) -> int:
        """The index of the vertex with this label. Without labels, an index names itself.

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

    def with_attributes(self, /, **attributes: GivenValues | None) -> Network:
        """The same network with further values for its vertices.

        Parameters
        ----------
        **attributes
            Each is all numbers, all booleans or all strings. A sequence goes by index. A mapping or
            a pandas Series goes by label, and may leave vertices out. None removes an attribute.

        Examples
        --------
        >>> Network.from_edges([("a", "b")]).with_attributes(age={"b": 30}).attributes["age"]
        (None, 30)
        """
        kept = dict(self._attributes)
        for name, values in attributes.items():
            if values is None:
                kept.pop(name, None)
            else:
                kept[name] = typed(name, by_index(name, values, self.n_vertices, self.index))
        return derived(self, attributes=kept)

    def thresholded(
        self, *, min_weight: float | None = None, density: float | None = None
    ) -> Network:
        """With every vertex, and only the heaviest edges. A negative weight is a light one.

        Parameters
        ----------
        min_weight
            The least weight that is kept.
        density
            Or else the share of all pairs of vertices to keep. Edges that tie with the lightest of
            those are kept too, so that the result does not depend on the order of the vertices.

        Examples
        --------
        >>> net = Network.from_edges([("a", "b"), ("b", "c")], weights=[0.2, 0.7])
        >>> net.thresholded(min_weight=0.5).weights.tolist()
        [0.7]
        """
        weights = weights_of(self)
        if (min_weight is None) == (density is None):
            raise ValueError("give either min_weight or density")
        if density is None:
            least = finite("min_weight", min_weight)
        elif 0 <= finite("density", density) <= 1:
            n_pairs = comb(self.n_vertices, 2) * (1 + self.is_directed)
            n_kept = min(round(density * n_pairs), len(weights))
            least = float(np.partition(weights, -n_kept)[-n_kept]) if n_kept else np.inf
        else:
            raise ValueError(f"density must lie between 0 and 1, not {density}")
        info = {"subgraph": "thresholded", "min_weight": least, "parent": self._info}
        return derived(self._with_links(weights >= least), info=info)

    def _with_links(self, is_kept: NDArray[np.bool_]) -> Network:
        links, weights = (
            self._links[is_kept],
            None if self._weights is None else self._weights[is_kept],
        )
        graph, arcs = graph_of(self.n_vertices, links), links if self.is_directed else None
        return derived(self, graph=graph, weights=weights, arcs=arcs)

    def without_directions(self) -> Network:
        """The undirected graph, as reading it without `directed=True` would give it.

        Examples
        --------
        >>> Network.from_edges([(1, 2), (2, 1)], directed=True).without_directions()
        <Network with 2 vertices and 1 edges>
        """
        if self._arcs is None:
            return self
        weights = simplified(
            RawGraph(self._arcs.copy(), self.n_vertices, None, self._weights)
        ).weights
        return derived(
            self, arcs=None, weights=weights, info={**self._info, "n_directions": len(self._arcs)}
        )

    def without_repeated_groups(self) -> Network:
        """With only the first of the groups that have the same members. The edges are the same.

        Examples
        --------
        >>> Network.from_groups([["a", "b"], ["b", "a"], ["b"]]).without_repeated_groups().groups
        (('a', 'b'), ('b',))
        """
        return derived(self, groups=groups_of(self).without_repeats())

    def without_weights(self) -> Network:
        """The same edges, with no weights.

        Examples
        --------
        >>> print(Network.from_edges([("a", "b")], weights=[2]).without_weights().weights)
        None
        """
        return derived(self, weights=None, info={**self._info, "weighted": False})

    def largest_component(self) -> Network:
        """The component with most vertices; of several, the one with the lowest index.

        Returns
        -------
        Network
            Labelled with this network's labels, or else its indices.

        Examples
        --------
        >>> Network.from_indices([(0, 1), (2, 3), (3, 4)], 5).largest_component().labels
        (2, 3, 4)
        """
        vertices = np.sort(_core.Components(self._graph).largest())
        return self._subgraph(vertices, "largest_component")

    def without_trivial_cliques(self) -> Network:
        """Without the edges that lie in no triangle, and then without isolated vertices.

        Returns
        -------
        Network
            Labelled with this network's labels, or else its indices.

        Examples
        --------
        >>> Network.from_groups([["a", "b", "c"], ["c", "d"]]).without_trivial_cliques().labels
        ('a', 'b', 'c')
        """
        graph, weights, arcs = _core.edges_in_triangles(self._graph), self._weights, self._arcs
        if weights is not None or arcs is not None:
            is_kept = graph.edge_places(self._links.astype(np.uint32)) >= 0
            weights, arcs = (x if x is None else x[is_kept] for x in (weights, arcs))  # type: ignore[assignment]
        groups = self._groups and self._groups.in_triangles(graph)
        vertices = np.flatnonzero(graph.degrees()).astype(np.uint32)
        trimmed = derived(self, graph=graph, groups=groups, weights=weights, arcs=arcs)
        return trimmed._subgraph(vertices, "without_trivial_cliques")

    def _subgraph(self, vertices: NDArray[np.uint32], how: str) -> Network:
        info = {"subgraph": how, "parent": self._info}
        return derived(self, labels=names_of(self), info=info, vertices=vertices)

    def shuffled(self, rng: RngLike = None) -> Network:
        """The same graph under random indices, which no longer tell the order of its growth.

        Labels stay with their vertices, and a file names a vertex by its label. So for a file
        with new ids, shuffle `without_labels()`.

        Returns
        -------
        Network
            Its `info` gains `shuffle_seed`, which repeats the shuffle.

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
        return derived(self, vertices=order, info={**self._info, "shuffle_seed": seed})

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
        return derived(self, labels=None)

    def to_networkx(self) -> networkx.Graph[Any]:
        """An ordinary networkx graph whose nodes are the labels, or else the indices.

        The nodes have the attributes, and the edges a "weight" if there are weights. With arcs, it
        is a DiGraph.

        Examples
        --------
        >>> list(Network.from_edges([("a", "b")]).to_networkx().edges)
        [('a', 'b')]
        """
        self._require_room(per_vertex=300, per_edge=150 if self._weights is None else 330)
        return libraries.to_networkx(
            self._graph, self._arcs, names_of(self), self._weights, self._attributes
        )

    def to_igraph(self) -> igraph.Graph:
        """An igraph graph with the same indices, attributes and "weight". Labels become "name".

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
        return libraries.to_igraph(
            self._graph, self._arcs, self._labels, self._weights, self._attributes
        )

    def to_scipy(self) -> scipy.sparse.csr_array[Any]:
        """The adjacency matrix, from row to column: of the weights, or else of integer ones.

        Examples
        --------
        >>> Network.from_edges([("a", "b")]).to_scipy().toarray().tolist()
        [[0, 1], [1, 0]]
        """
        self._require_room(per_vertex=4, per_edge=24 if self._weights is None else 72)
        return matrices.to_scipy(self._graph, self._weights, self._arcs)

    def _require_room(self, per_vertex: int, per_edge: int) -> None:
        n_bytes = per_vertex * self.n_vertices + per_edge * self.n_edges
        require_room(self.n_vertices, self.n_edges, n_bytes)

    def __eq__(self, other: object) -> bool:
        """Whether the same labels are joined by the same edges or arcs, in any order of indices."""
        if not isinstance(other, Network):
            return NotImplemented
        if repr(self) != repr(other):
            return False
        if self._labels == other._labels and not self.is_directed:
            return self._graph.same_as(other._graph)
        try:
            own_index = np.array([self.index(label) for label in names_of(other)], np.int64)
        except (TypeError, ValueError):
            return False
        if self._arcs is not None:
            return np.array_equal(self._arcs, in_order(own_index[other._links], None)[0])
        return self._graph.same_as(graph_of(self.n_vertices, own_index[other.edges]))

    def __hash__(self) -> int:
        return hash((self.n_vertices, self.n_edges))

    def __repr__(self) -> str:
        links = f"{self.n_edges:,} edges" if self._arcs is None else f"{len(self._arcs):,} arcs"
        return f"<Network with {self.n_vertices:,} vertices and {links}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (to_arrays(self), self._labels, self._attributes, self._info)


class _Kept(Enum):
    AS_IN_PARENT = 0


_KEPT = _Kept.AS_IN_PARENT


def derived(
    parent: Network,
    *,
    graph: _core.Graph | None = None,
    groups: Groups | _Kept | None = _KEPT,
    weights: Weights | _Kept | None = _KEPT,
    arcs: NDArray[Any] | _Kept | None = _KEPT,
    labels: Labels | _Kept | None = _KEPT,
    attributes: Attributes | None = None,
    info: Mapping[str, Any] | None = None,
    vertices: NDArray[np.uint32] | None = None,
) -> Network:
    """The parent with these parts replaced, and all else that it carries.

    A new `graph` has the parent's vertices, and no groups, weights or arcs but those given with it.
    Last of all, `vertices` picks distinct vertices, and vertices[i] becomes i.
    """
    if groups is _KEPT:
        groups = parent._groups if graph is None else None
    if weights is _KEPT:
        weights = parent._weights if graph is None else None
    if arcs is _KEPT:
        arcs = parent._arcs if graph is None else None
    sides, has_new_graph, has_new_attributes = parent._sides, graph is not None, bool(attributes)
    graph = parent._graph if graph is None else graph
    labels = parent._labels if labels is _KEPT else labels
    attributes = parent._attributes if attributes is None else attributes
    if graph.n_vertices != parent.n_vertices:
        raise ValueError(f"{graph.n_vertices:,} vertices cannot be those of {parent!r}")
    if has_new_graph and sides is not None and not are_sides(sides, graph):
        sides = None
    if has_new_attributes and sides is None:
        sides = marked_sides(graph, attributes)
    if vertices is not None:
        order = np.asarray(vertices, np.uint32)
        sides = None if sides is None else sides[order]
        whole, graph = graph, graph.induced(order)
        groups = groups and groups.induced(order, whole.n_vertices)
        if arcs is not None:
            arcs, weights = arcs_in(order, whole.n_vertices, arcs, weights)
        elif weights is not None:
            weights = weights_in(graph, order, whole, weights)
        listed = order.tolist() if labels or attributes else []
        labels = None if labels is None else tuple(map(labels.__getitem__, listed))
        attributes = {name: tuple(map(v.__getitem__, listed)) for name, v in attributes.items()}
    if arcs is not None and arcs is not parent._arcs:
        arcs, weights = in_order(arcs, weights)
    carried: Any = {"groups": groups, "weights": weights, "sides": sides, "arcs": arcs}
    return Network(
        graph, labels, parent._info if info is None else info, attributes=attributes, **carried
    )


def to_arrays(network: Network) -> dict[str, NDArray[Any]]:
    """The graph, its groups, weights, sides and arcs. Groups stand for their edges."""
    arrays: dict[str, NDArray[Any]] = {"n_vertices": np.array([network.n_vertices], np.int64)}
    if network._groups is None:
        arrays["edges"] = network._graph.edge_ends().astype(np.uint32).reshape(-1, 2)
    else:
        arrays["group_sizes"], arrays["members"] = network._groups
    carried = {"weights": network._weights, "sides": network._sides, "arcs": network._arcs}
    return arrays | {name: array for name, array in carried.items() if array is not None}


def from_arrays(arrays: Mapping[str, NDArray[Any]]) -> Network:
    """The inverse of `to_arrays`."""
    n_vertices, groups = int(arrays["n_vertices"][0]), None
    if "members" in arrays:
        groups = Groups(arrays["group_sizes"], arrays["members"])
    graph = groups.graph(n_vertices) if groups else graph_of(n_vertices, arrays["edges"])
    carried: Any = {name: arrays.get(name) for name in ("weights", "sides", "arcs")}
    return Network(graph, groups=groups, **carried)


def _restored(
    arrays: Mapping[str, NDArray[Any]],
    labels: Labels | None,
    attributes: Attributes,
    info: Mapping[str, Any],
) -> Network:
    return derived(from_arrays(arrays), labels=labels, attributes=attributes, info=info)


def _unpickle(
    ends: NDArray[np.int32], n_vertices: int, labels: Labels | None, info: Mapping[str, Any]
) -> Network:
    """The pickles of 0.1.0 and 0.2.0 name this function."""
    return _restored({"n_vertices": np.array([n_vertices]), "edges": ends}, labels, {}, info)


def weights_of(network: Network) -> Weights:
    if network._weights is None and network.n_edges:
        raise ValueError("this network has no weights; pass weights= to read or as_network")
    return np.empty(0) if network._weights is None else network._weights


def as_directed(graph: GraphLike) -> tuple[Network, Arcs]:
    """For what has no meaning without directions, so that they need not be asked for."""
    network = as_network(graph, directed=True)
    assert network._arcs is not None
    return network, network._arcs


def groups_of(network: Network) -> Groups:
    if network._groups is None:
        raise ValueError(
            "this network has no groups; make it with Network.from_groups, or read it with "
            "format='groups' or 'memberships' (--format)"
        )
    return network._groups


def class_codes(network: Network, attribute: str) -> NDArray[np.uint32]:
    """The class of each vertex, numbered from 0 as the values first appear."""
    if not isinstance(attribute, str) or attribute not in network.attributes:
        known = ", ".join(map(repr, network.attributes)) or "none"
        raise ValueError(
            f"the network has no attribute {attribute!r:.60}, but {known}; add it with "
            "with_attributes, or pass attributes= (--attributes) when reading"
        )
    values = network.attributes[attribute]
    if n_missing := values.count(None):
        raise ValueError(
            f"the attribute {attribute!r} is missing for {n_missing:,} of the vertices, such as "
            f"{names_of(network)[values.index(None)]!r}; give those a class of their own"
        )
    codes: dict[Hashable, int] = {}
    return np.array([codes.setdefault(value, len(codes)) for value in values], np.uint32)


def names_of(network: Network) -> Labels:
    """The labels, or else the indices."""
    return range(network.n_vertices) if network._labels is None else network._labels


def simplified(raw: RawGraph, choice: WeightChoice = None, directed: bool = False) -> Network:
    return Network(
        labels=raw.labels, **made_simple(raw, choice, flag("directed", directed))._asdict()
    )


def as_network(
    graph: GraphLike, *, weights: str | bool | None = None, directed: bool = False
) -> Network:
    """The simple graph of another library's graph, a matrix or a data frame.

    Weights, groups and the attributes of vertices are kept. `info` counts what is dropped.

    Parameters
    ----------
    graph
        A networkx, igraph or xgi graph; a square NumPy or SciPy matrix, with an edge wherever it
        is not zero; or a data frame. A frame whose rows have the names of its columns is a matrix,
        and any other holds pairs, as in `Network.from_edges`.
    weights
        The name of the edges' attribute or of the column; by default "weight". A weight of 0 is no
        edge. False ignores the weights. True accepts a matrix without zeros, for `thresholded`.
    directed
        Whether to keep the directions. A matrix goes from row to column.

    Returns
    -------
    Network
        A `Network` is returned as it is.

    Raises
    ------
    ValueError
        If a label or an entry is missing (None, NaN, NA, NaT or masked), or the value can be read
        in two ways, as the array [[0, 1], [1, 2]] can. A matrix's diagonal may be missing.

    Examples
    --------
    >>> as_network(np.ones((3, 3)))
    <Network with 3 vertices and 3 edges>
    """
    if isinstance(graph, Network):
        if directed and not graph.is_directed:
            raise no_directions()
        return graph.without_weights() if weights is False else graph
    return simplified(convert.from_foreign(graph, weights), weights, directed)


def is_graph(value: object) -> bool:
    return isinstance(value, Network) or convert.converter_for(value) is not None
