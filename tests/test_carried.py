"""Groups, weights and attributes, through every way in and every derived network."""

import pickle
from itertools import combinations

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st

import cliquenet as cn
from cliquenet.network import class_codes, derived, from_arrays, to_arrays
from cliquenet.network.dropped import dropped_sentences
from support import attributes_by_label, graphs, weights_by_edge

PAPERS = (("a", "b", "c"), ("c", "d"), ("e",), ("d", "c"))
DERIVATIONS = [
    cn.Network.largest_component,
    cn.Network.without_trivial_cliques,
    lambda network: network.shuffled(1),
    lambda network: pickle.loads(pickle.dumps(network)),
    lambda network: derived(
        from_arrays(to_arrays(network)), labels=network.labels, attributes=network.attributes
    ),
]


def decorated(graph):
    for u, v, data in graph.edges(data=True):
        data["weight"] = 0.5 + 31 * u + v
    nx.set_node_attributes(graph, {v: f"class {v % 3}" for v in graph}, "kind")
    nx.set_node_attributes(graph, {v: v for v in graph if v % 2}, "odd")
    return nx.relabel_nodes(graph, lambda v: f"v{v}")


@pytest.mark.parametrize(
    "derive",
    [
        *DERIVATIONS,
        lambda net: cn.as_network(net.to_networkx()),
        lambda net: cn.as_network(net.to_igraph()),
    ],
)
@given(graphs(min_vertices=2))
def test_weights_and_attributes_stay_with_their_edges_and_vertices(derive, graph):
    graph = decorated(graph)
    network = derive(cn.as_network(graph))
    assert weights_by_edge(network) == {
        e: graph.edges[tuple(e)]["weight"] for e in weights_by_edge(network)
    }
    assert len(weights_by_edge(network)) == network.n_edges
    assert attributes_by_label(network) == {v: graph.nodes[v] for v in network.labels}


@pytest.mark.parametrize("derive", DERIVATIONS)
@given(st.lists(st.sets(st.integers(2, 12), min_size=1, max_size=4), min_size=1, max_size=8))
def test_the_groups_that_are_left_make_the_edges(derive, lists):
    network = derive(cn.Network.from_groups(lists))
    graph = network.to_networkx()
    whole = [
        g for g in lists if g <= {*graph} and all(graph.has_edge(*e) for e in combinations(g, 2))
    ]
    assert list(map(set, network.groups)) == whole
    assert cn.Network.from_groups(network.groups) == network


def test_what_is_absent_is_none():
    network = cn.hierarchical({3: 4}).shuffled().largest_component()
    assert (network.groups, network.weights, network.attributes) == (None, None, {})
    for call in network.without_repeated_groups, lambda: network.thresholded(density=1):
        with pytest.raises(ValueError, match="has no"):
            call()


def test_a_new_graph_takes_the_parents_vertices_and_nothing_of_its_edges():
    real = cn.Network.from_groups(PAPERS).with_attributes(age=range(5))
    graph = cn.Network.from_indices([(0, 4)], 5)._graph
    null = derived(real, graph=graph, weights=np.array([2.0]), info={"model": "x"})
    assert (null.labels, null.attributes, null.groups) == (real.labels, real.attributes, None)
    assert weights_by_edge(null) == {frozenset("ae"): 2}
    assert derived(null, graph=graph).weights is None
    with pytest.raises(ValueError, match="2 weights"):
        derived(real, graph=graph, weights=np.ones(2))


def test_groups_keep_their_order_and_repeats():
    network = cn.Network.from_groups([*PAPERS, [], ["e", "e"]])
    assert network.groups == (*PAPERS, ("e",))
    assert network.info["n_repeated_members"] == 1
    assert network.without_repeated_groups().groups == PAPERS[:3]
    assert network.without_labels().groups[1] == (2, 3)


def test_groups_from_a_groupby():
    rows = [(i, member) for i, paper in enumerate(PAPERS) for member in paper]
    frame = pd.DataFrame(rows, columns=["paper", "author"]).assign(year=2000)
    by_paper = frame.groupby("paper")
    for grouped in by_paper["author"], by_paper[["author"]], frame.iloc[:, :2].groupby("paper"):
        assert cn.Network.from_groups(grouped).groups == PAPERS
    with pytest.raises(ValueError, match="pick the column"):
        cn.Network.from_groups(by_paper)
    with pytest.raises(ValueError, match="missing"):
        cn.Network.from_groups(frame.replace({"paper": {0: np.nan}}).groupby("paper")["author"])


def test_groups_from_xgi():
    xgi = pytest.importorskip("xgi")
    hypergraph = xgi.Hypergraph(list(map(list, PAPERS)))
    hypergraph.add_node("f", age=7)
    for network in cn.as_network(hypergraph), cn.Network.from_groups(hypergraph):
        assert list(map(set, network.groups)) == list(map(set, PAPERS))
        assert attributes_by_label(network)["f"] == {"age": 7}


def test_records_and_incidence_matrices_are_no_edges_or_groups():
    records = [{"source": 1, "target": 2}, {"source": 2, "target": 3}]
    for make in cn.Network.from_edges, cn.Network.from_groups:
        with pytest.raises(ValueError, match="record"):
            make(records)
    matrix = np.array([[1, 0, 1, 1], [0, 1, 1, 0]])
    for given_as in matrix, matrix > 0, matrix.tolist(), scipy.sparse.csr_array(matrix):
        with pytest.raises(ValueError, match="incidence matrix"):
            cn.Network.from_groups(given_as)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"paper_id": [1, 1, 2], "author_id": [2, 3, 3]}, "numbered apart"),
        ({"a": ["x", "y", "z"], "b": ["y;z", "z", "x"]}, "lists other labels"),
        ({"a": ["x", "y"], "b": ["y", "NULL"]}, "missing value"),
        ({"a": ["x", "\xe9"], "b": ["e\u0301", "x"]}, "Unicode form"),
        ({"from": list("xxy"), "to": list("yzz"), "n": [1, 0, 2]}, "every pair"),
    ],
)
def test_a_frame_is_held_to_the_rules_of_a_file(columns, cause):
    with pytest.raises(ValueError, match=cause):
        cn.as_network(pd.DataFrame(columns))


@pytest.mark.parametrize(
    ("triples", "weights"),
    [
        ("ab2 ab1 bc4 cc9", {"ab": 3, "bc": 4}),
        ("ab2 ba1 bc4", {"ab": 3, "bc": 4}),
        ("ab2 ba2 bc4", {"ab": 4, "bc": 4}),
        ("ab2 ba2 bc4 cb4", {"ab": 2, "bc": 4}),
        ("ab0 bc4", {"bc": 4}),
        ("ab2 ab-2 bc-4", {"ab": 2, "bc": -4}),
        ("ab2 ba-2", {"ab": 2}),
    ],
)
def test_how_weights_add_up(triples, weights):
    rows = [(u, v, int("".join(w))) for u, v, *w in triples.split()]
    frame = pd.DataFrame(rows, columns=["source", "target", "Weight"])
    multigraph = nx.MultiDiGraph([(u, v, {"w": w}) for u, v, w in rows])
    for network in (
        cn.Network.from_edges([row[:2] for row in rows], weights=[row[2] for row in rows]),
        cn.as_network(frame),
        cn.as_network(frame.set_axis(["x", "y", "w"], axis=1), weights="w"),
        cn.as_network(multigraph, weights="w"),
        cn.as_network(igraph.Graph.TupleList(rows, directed=True, weights=True)),
    ):
        assert weights_by_edge(network) == {frozenset(e): w for e, w in weights.items()}
        lost = sum(network.info[key] for key in ("n_loops", "n_repeats", "n_zeros"))
        assert lost + network.n_edges == len(rows)
    ignored = cn.as_network(frame, weights=False)
    assert (ignored.weights, ignored) == (None, cn.Network.from_edges([row[:2] for row in rows]))


@pytest.mark.parametrize(("n_vertices", "n_pairs"), [(1, 5), (9, 100), (300, 40_000)])
@pytest.mark.parametrize("is_mirrored", [False, True])
def test_many_weights_add_up_as_in_a_matrix(n_vertices, n_pairs, is_mirrored):
    rng = np.random.default_rng(1)
    pairs, weights = rng.integers(n_vertices, size=(n_pairs, 2)), rng.integers(-2, 3, n_pairs)
    if is_mirrored:
        pairs, weights = np.vstack([pairs, pairs[:, ::-1]]), np.tile(weights, 2)
    sums = np.zeros((n_vertices, n_vertices))
    np.add.at(sums, tuple(pairs.T), weights)
    wanted = np.triu(
        sums if is_mirrored else np.where(sums == -sums.T, abs(sums), sums + sums.T), 1
    )
    largest = np.zeros_like(sums)
    np.maximum.at(largest, tuple(np.sort(pairs).T), abs(weights))
    wanted = np.where(wanted, wanted, np.triu(largest, 1))  # Weights that cancel keep their edge.
    network = cn.Network.from_edges(pairs.tolist(), vertices=range(n_vertices), weights=weights)
    assert network.edges.tolist() == np.argwhere(wanted).tolist()
    assert network.weights.tolist() == wanted[wanted != 0].tolist()


def test_weights_that_are_no_numbers_are_dropped_unless_asked_for():
    graph = nx.Graph([(1, 2, {"weight": "heavy"}), (2, 3)])
    assert dropped_sentences(cn.as_network(graph).info) == ["Making the network dropped 1 weight."]
    for weights in True, "other":
        with pytest.raises(ValueError, match="asks for weights"):
            cn.as_network(graph, weights=weights)
    for weights in [1], [1, np.nan], [1, None]:
        with pytest.raises(ValueError, match="weights"):
            cn.Network.from_edges(graph.edges, weights=weights)
    graph.edges[1, 2]["weight"] = 5
    assert cn.as_network(graph).weights.tolist() == [5, 1]


def test_a_matrix_holds_the_weights():
    graph = nx.karate_club_graph()
    network, matrix = cn.as_network(graph), nx.to_numpy_array(graph)
    assert np.array_equal(network.to_scipy().toarray(), matrix)
    assert np.array_equal(network.without_weights().to_scipy().toarray(), matrix != 0)
    for same in matrix, np.triu(matrix), network.to_scipy():
        assert np.array_equal(cn.as_network(same).weights, network.weights)
    assert [cn.as_network(m).info["n_directions"] for m in (matrix, np.triu(matrix))] == [0, 78]
    assert cn.as_network(matrix != 0).weights is None
    with pytest.raises(ValueError, match="WRITEABLE"):
        network.weights.setflags(write=True)


def test_a_network_from_correlations():
    matrix = np.corrcoef(np.random.default_rng(1).normal(size=(20, 30)))
    for doubtful in matrix, pd.DataFrame(matrix):
        with pytest.raises(ValueError, match=r"complete graph.*thresholded"):
            cn.clustering(doubtful)
    complete = cn.as_network(matrix, weights=True)
    kept = complete.thresholded(min_weight=0.2)
    assert kept.edges.tolist() == np.argwhere(np.triu(matrix, 1) >= 0.2).tolist()
    assert kept.weights.tolist() == matrix[tuple(kept.edges.T)].tolist()
    assert sorted(complete.thresholded(density=0.1).weights) == sorted(complete.weights)[-19:]
    assert [complete.thresholded(density=d).n_edges for d in (0, 1)] == [0, 190]
    for bad in {}, {"density": 5}, {"density": 0.1, "min_weight": 1}, {"min_weight": np.nan}:
        with pytest.raises(ValueError, match=r"density|min_weight"):
            complete.thresholded(**bad)


def test_ties_at_the_threshold_are_kept():
    network = cn.Network.from_edges([(1, 2), (2, 3), (3, 4)], weights=[2, 1, 2])
    assert network.thresholded(density=1 / 6).weights.tolist() == [2, 2]


def test_the_sides_of_a_two_mode_graph():
    women = cn.as_network(nx.davis_southern_women_graph())
    assert women.attributes["side"] == (0,) * 18 + (1,) * 14
    assert cn.homophily(women, "side") == -1
    assert cn.as_network(igraph.Graph.Full_Bipartite(1, 2)).attributes["side"] == (0, 1, 1)


def test_what_is_dropped_is_told_in_sentences():
    graph = nx.DiGraph([(1, 2, {"weight": 2, "year": 1990}), (2, 1), (2, 2)])
    graph.nodes[1]["pos"] = (0, 1)
    dropped = ["1 loop", "1 repeat", "3 directions", "the values of 'year' and 'pos'"]
    for network in cn.as_network(graph), cn.as_network(graph).largest_component():
        assert dropped_sentences(network.info) == [
            f"Making the network dropped {d}." for d in dropped
        ]
    assert dropped_sentences(cn.hierarchical({2: 1}).info) == []


def test_attributes_are_added_replaced_and_removed():
    network = cn.Network.from_edges([("a", "b")]).with_attributes(
        x=np.array([1, 2]), self={"b": "z"}
    )
    assert network.attributes == {"x": (1, 2), "self": (None, "z")}
    assert network.with_attributes(x=[0.5, np.nan], self=None).attributes == {"x": (0.5, None)}
    with pytest.raises(TypeError, match="read-only"):
        network.attributes["x"] = (3, 4)
    with pytest.raises(ValueError, match=r"no attribute 'y', but 'x', 'self'"):
        class_codes(network, "y")
    with pytest.raises(ValueError, match=r"missing for 1 .*'a'"):
        class_codes(network, "self")


@given(graphs(min_vertices=1))
def test_homophily_is_networkxs_assortativity(graph):
    graph = decorated(graph)
    if len({graph.nodes[v]["kind"] for edge in graph.edges for v in edge}) < 2:
        assert np.isnan(cn.homophily(graph, "kind"))
    else:
        wanted = nx.attribute_assortativity_coefficient(graph, "kind")
        assert cn.homophily(graph, "kind") == pytest.approx(wanted, abs=1e-12)
