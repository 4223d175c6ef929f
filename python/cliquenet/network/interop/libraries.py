"""The graphs of networkx and igraph, with their weights and their vertices' attributes."""

from __future__ import annotations

import gc
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from cliquenet import _core
from cliquenet._support.values import Labels
from cliquenet.network.arcs import Arcs
from cliquenet.network.attributes import Attributes, columns_of
from cliquenet.network.interop import _networkx
from cliquenet.network.interop.raw import RawGraph, WeightChoice, as_ends, checked_labels
from cliquenet.network.weights import Weights

if TYPE_CHECKING:
    import igraph
    import networkx


def from_networkx(graph: networkx.Graph[Any], weights: WeightChoice) -> RawGraph:
    labels = checked_labels(list(graph))
    index = {label: i for i, label in enumerate(labels)}
    key = _key(weights)
    pairs, values, names = _networkx.index_pairs(
        graph.adjacency(), index, graph.is_directed(), graph.is_multigraph(), graph.size(), key
    )
    attributes = columns_of([data for _, data in graph.nodes(data=True)])
    raw = RawGraph(as_ends(pairs), len(labels), labels, attributes=attributes)
    return _with_losses(raw, graph.is_directed(), names, key).with_weights(values, weights)


def from_igraph(graph: igraph.Graph, weights: WeightChoice) -> RawGraph:
    attributes = {name: graph.vs[name] for name in graph.vs.attributes()}
    keys = [key for key in ("name", "_nx_name") if key in attributes]
    names = tuple(attributes[keys[0]]) if keys else ()
    # igraph gives None to each vertex without a name, but makes one vertex of all missing values.
    has_gaps = sum(name is None for name in names) > 1
    usable = names and not has_gaps and len(set(checked_labels(names))) == len(names)
    if usable:
        del attributes[keys[0]]
    pairs = as_ends(graph.get_edgelist())
    raw = RawGraph(pairs, graph.vcount(), names if usable else None, attributes=attributes)
    key, names_on_edges = _key(weights), graph.es.attributes()
    values = graph.es[key] if key in names_on_edges else []
    return _with_losses(raw, graph.is_directed(), names_on_edges, key).with_weights(values, weights)


def _key(weights: WeightChoice) -> str | int:
    return "weight" if isinstance(weights, bool | None) else weights


def _with_losses(raw: RawGraph, is_directed: bool, names: Iterable[Any], key: object) -> RawGraph:
    others = tuple(str(name) for name in names if name != key)
    return raw._replace(are_arcs=is_directed).noting(dropped_attributes=others)


def to_networkx(
    graph: _core.Graph,
    arcs: Arcs | None,
    labels: Labels,
    weights: Weights | None,
    attributes: Attributes,
) -> networkx.Graph[Any]:
    import networkx

    nodes = tuple(labels)
    result: Any = networkx.Graph() if arcs is None else networkx.DiGraph()
    # Millions of new dicts would set off collections that cannot free any of them.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        listed = None if weights is None else weights.tolist()
        if arcs is None:
            _networkx.fill_graph(
                result._node, result._adj, nodes, graph.offsets(), graph.neighbours(), listed
            )
        else:
            ends = [map(nodes.__getitem__, column) for column in arcs.T.tolist()]
            result.add_nodes_from(nodes)
            add = result.add_edges_from if listed is None else result.add_weighted_edges_from
            add(zip(*ends, *[listed] if listed else [], strict=True))
    finally:
        if was_collecting:
            gc.enable()
    for name, values in attributes.items():
        for data, value in zip(result._node.values(), values, strict=True):
            if value is not None:
                data[name] = value
    return result  # type: ignore[no-any-return]


def to_igraph(
    graph: _core.Graph,
    arcs: Arcs | None,
    labels: Labels | None,
    weights: Weights | None,
    attributes: Attributes,
) -> igraph.Graph:
    import igraph

    links = graph.edge_ends().reshape(-1, 2) if arcs is None else arcs
    result = igraph.Graph(n=graph.n_vertices, edges=links.tolist(), directed=arcs is not None)
    for name, values in attributes.items():
        is_taken = name == "name" and labels is not None
        result.vs["name_attribute" if is_taken else name] = list(values)
    if labels is not None:
        result.vs["name"] = list(labels)
    if weights is not None:
        result.es["weight"] = weights.tolist()
    return result
