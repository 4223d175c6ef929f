"""Directions: they are carried, counted and compared."""

import io
import math
import pickle
from collections import Counter
from functools import partial
from itertools import permutations

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure

import cliquenet as cn
from support import expected, python, shared_file, shared_names

ARCS = {("a", "b"): 1.5, ("b", "a"): -2.0, ("c", "b"): 3.0, ("a", "c"): 4.0, ("c", "d"): 5.0}
SMALL = cn.Network.from_edges(ARCS, vertices=["lone"], weights=ARCS.values(), directed=True)


@st.composite
def digraphs(draw, max_vertices=9):
    n, seed = draw(st.integers(0, max_vertices)), draw(st.integers(0, 10**6))
    return nx.gnp_random_graph(n, draw(st.sampled_from([0.1, 0.3, 0.6, 0.9])), seed, directed=True)


def weights_by_arc(network):
    assert network.is_directed
    names = network.labels or range(network.n_vertices)
    weights = [1] * len(network.arcs) if network.weights is None else network.weights.tolist()
    return {(names[u], names[v]): w for (u, v), w in zip(network.arcs, weights, strict=True)}


def test_each_arc_keeps_its_own_weight():
    assert weights_by_arc(SMALL) == ARCS
    assert (SMALL.n_edges, len(SMALL.arcs), SMALL.degrees.tolist()) == (4, 5, [0, 2, 2, 3, 1])
    pairs, weights = [(1, 2), (1, 2), (2, 2), (2, 1), (3, 1)], [1, 2, 9, 4, 0]
    net = cn.Network.from_edges(pairs, weights=weights, directed=True)
    assert weights_by_arc(net) == {(1, 2): 3, (2, 1): 4}
    assert [net.info[f"n_{x}"] for x in ("loops", "repeats", "zeros", "directions")] == [1, 1, 1, 0]


def test_directions_tell_networks_apart():
    forth, back = (cn.Network.from_edges([pair], directed=True) for pair in [(1, 2), (2, 1)])
    assert forth != back
    assert forth != forth.without_directions() == back.without_directions()


@pytest.mark.parametrize(
    "way",
    [
        lambda net: pickle.loads(pickle.dumps(net)),
        lambda net: net.shuffled(1),
        lambda net: net.largest_component(),
        lambda net: net.with_attributes(age=range(5)),
        lambda net: cn.as_network(net.to_networkx(), directed=True),
        lambda net: cn.as_network(nx.MultiDiGraph(net.to_networkx()), directed=True),
        lambda net: cn.as_network(net.to_igraph(), directed=True),
        lambda net: cn.as_network(nx.to_pandas_adjacency(net.to_networkx()), directed=True),
        lambda net: cn.as_network(nx.to_pandas_edgelist(net.to_networkx()), directed=True),
        lambda net: cn.as_network(
            nx.to_pandas_edgelist(net.to_networkx())[["weight", "target", "source"]], directed=True
        ),
    ],
)
def test_directions_survive(way):
    assert weights_by_arc(way(SMALL)) == ARCS


def test_subgraphs_have_their_own_arcs():
    assert weights_by_arc(SMALL.thresholded(min_weight=3)) == {
        a: w for a, w in ARCS.items() if w >= 3
    }
    assert weights_by_arc(SMALL.thresholded(density=0.1)) == {
        a: w for a, w in ARCS.items() if w >= 4
    }
    assert weights_by_arc(SMALL.without_trivial_cliques()) == {
        a: w for a, w in ARCS.items() if "d" not in a
    }


def test_a_matrix_goes_from_row_to_column():
    matrix = np.array([[0, 2, 0], [0, 0, 3], [0, 5, 0]])
    net = cn.as_network(matrix, directed=True)
    assert weights_by_arc(net) == {(0, 1): 2, (1, 2): 3, (2, 1): 5}
    assert net.to_scipy().toarray().tolist() == matrix.tolist()
    assert cn.as_network(net.to_scipy(), directed=True) == net


@pytest.mark.parametrize("suffix", ["txt", "csv", "tsv", "graphml", "gml", "net", "mtx"])
@pytest.mark.parametrize("has_weights", [False, True])
def test_a_written_file_says_that_it_is_directed(tmp_path, suffix, has_weights):
    net = SMALL if has_weights else SMALL.without_weights()
    if suffix == "mtx":
        net = cn.as_network(nx.convert_node_labels_to_integers(net.to_networkx(), 1), directed=True)
    cn.write(net, path := tmp_path / f"net.{suffix}")
    assert cn.read(path, directed=True) == net
    assert weights_by_arc(cn.read(path, directed=True)) == weights_by_arc(net)
    assert cn.read(path) == net.without_directions()
    assert cn.read(path).info["n_directions"] == 5
    reader = {"graphml": nx.read_graphml, "gml": nx.read_gml, "net": nx.read_pajek}.get(suffix)
    assert reader is None or set(reader(path).edges()) == set(ARCS)


@pytest.mark.parametrize("suffix", ["clq", "graph"])
def test_a_format_without_directions_says_so(tmp_path, suffix):
    with pytest.warns(cn.LossWarning, match="the directions"):
        cn.write(SMALL.without_labels().without_weights(), path := tmp_path / f"net.{suffix}")
    assert cn.read(path).n_edges == 4


NODES = '<node id="1"/><node id="2"/><node id="3"/>'
GRAPHML = '<graphml><graph edgedefault="directed">' + NODES + "{}</graph></graphml>"
GEXF = "<gexf><graph><nodes>" + NODES + "</nodes><edges>{}</edges></graph></gexf>"


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("edgelist", "2 1\n2 3\n3 2\n"),
        ("csv", "Target,Source\n1,2\n3,2\n2,3\n"),
        ("csv", "Source,Target,Type\n2,1,Directed\n2,3,Undirected\n"),
        ("adjlist", "2 1 3\n3 2\n"),
        ("sif", "2 pd 1 3\n3 pd 2\n"),
        ("matrix", ",1,2,3\n1,0,0,0\n2,1,0,1\n3,0,1,0\n"),
        ("pajek", "*Vertices 3\n*Arcs\n2 1\n*Edges\n2 3\n"),
        ("pajek", "*Vertices 3\n*Matrix\n0 0 0\n1 0 1\n0 1 0\n"),
        ("dimacs", "p sp 3 2\na 2 1\ne 2 3\n"),
        ("mtx", "%%MatrixMarket matrix array real general\n3 3\n0\n1\n0\n0\n0\n1\n0\n1\n0\n"),
        (
            "graphml",
            GRAPHML.format(
                '<edge source="2" target="1"/><edge source="2" target="3" directed="false"/>'
            ),
        ),
        (
            "gexf",
            GEXF.format(
                '<edge source="2" target="1" type="directed"/><edge source="2" target="3"/>'
            ),
        ),
    ],
)
def test_every_reader_keeps_the_directions_that_it_has(format, text):
    net = cn.read(io.BytesIO(text.encode()), format=format, directed=True)
    assert set(weights_by_arc(net)) == {(2, 1), (2, 3), (3, 2)}


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("edgelist", "# cliquenet edge list\n1 2\n"),
        ("edgelist", "% sym unweighted\n1 2\n2 3\n"),
        ("csv", "Source,Target,Type\n2,1,Undirected\n"),
        ("gml", "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]"),
        ("metis", "2 1\n2\n1\n"),
        ("groups", "a b c\nc d\n"),
    ],
)
def test_a_file_without_directions_is_not_given_any(format, text):
    with pytest.raises(cn.FormatError, match="directions"):
        cn.read(io.BytesIO(text.encode()), format=format, directed=True)


@pytest.mark.parametrize(
    "call",
    [
        cn.reciprocity,
        cn.triad_census,
        cn.directed_clique_counts,
        cn.redirect,
        partial(cn.compare, models=["redirected"]),
    ],
)
@pytest.mark.parametrize("graph", [nx.path_graph(3), SMALL.without_directions()])
def test_what_needs_directions_refuses_a_graph_without(call, graph):
    with pytest.raises(ValueError, match="undirected"):
        call(graph)


@pytest.mark.parametrize("call", [cn.surrogate, cn.decimate, partial(cn.lookalike, scale=2)])
def test_a_generator_says_that_it_uses_the_undirected_graph(call):
    with pytest.warns(cn.LossWarning, match="undirected graph"):
        assert not call(
            cn.as_network(nx.DiGraph(nx.karate_club_graph()), directed=True), rng=1
        ).is_directed


def test_the_other_measures_are_of_the_undirected_graph():
    assert cn.spectral_radius(SMALL) == cn.spectral_radius(SMALL.without_directions())
    assert cn.statistics(SMALL) == cn.statistics(SMALL.without_directions())
    assert "undirected graph" in str(cn.statistics(SMALL))


@given(digraphs(14))
def test_triads_and_reciprocity_match_igraph(graph):
    peer = igraph.Graph(len(graph), list(graph.edges), directed=True)
    assert list(cn.triad_census(graph).values()) == list(peer.triad_census())
    assert cn.reciprocity(graph) == pytest.approx(peer.reciprocity(), nan_ok=True)


def test_triads_are_exact_beyond_64_bits():
    n = 5_000_000
    found = cn.triad_census(cn.Network.from_indices([(0, 1)], n, directed=True))
    assert (found["003"], found["012"]) == (math.comb(n, 3) - n + 2, n - 2)


@given(digraphs(7), st.integers(1, 8))
def test_directed_cliques_match_their_definition(graph, max_size):
    orders = (order for k in range(1, max_size + 1) for order in permutations(graph, k))
    wanted = Counter(
        len(o)
        for o in orders
        if all(graph.has_edge(u, v) for i, u in enumerate(o) for v in o[i + 1 :])
    )
    assert cn.directed_clique_counts(graph, max_size) == wanted


@pytest.mark.parametrize(("n", "p", "n_hubs"), [(150, 0.3, 0), (400, 0.05, 2), (1500, 0.004, 3)])
def test_directed_cliques_match_flagser(n, p, n_hubs):
    flagser = pytest.importorskip("pyflagsercount")
    matrix = np.random.default_rng(n).random((n, n)) < p
    matrix[:n_hubs] = matrix[:, :n_hubs] = True
    np.fill_diagonal(matrix, False)
    wanted = dict(enumerate(flagser.flagser_count(matrix.astype(int))["cell_counts"], 1))
    assert (
        cn.directed_clique_counts(matrix, threads=1)
        == cn.directed_clique_counts(matrix, threads=3)
        == wanted
    )


@pytest.mark.parametrize("name", shared_names("directed"))
def test_public_networks_match_their_references(name):
    known = expected("directed")[name]
    real = cn.read(shared_file(name, "directed"), **known["options"])
    assert (real.n_vertices, len(real.arcs), real.n_edges) == (
        known["vertices"],
        known["arcs"],
        known["edges"],
    )
    assert list(cn.triad_census(real).values()) == known["triad_census"]
    draws = {"degrees only": partial(cn.rewire, keep_cliques=False), "redirected": cn.redirect}
    for model, means in known.get("nulls", {}).items():
        found = pd.DataFrame(cn.triad_census(draws[model](real, rng=seed)) for seed in range(30))
        for triad, (mean, sd) in means.items():  # The reference has 60 draws, and is rounded.
            assert found[triad].mean() == pytest.approx(
                mean, abs=0.5 + 4 * sd * (1 / 30 + 1 / 60) ** 0.5
            )


RANDOM = cn.as_network(nx.gnp_random_graph(25, 0.15, seed=1, directed=True), directed=True)


def test_the_default_comparison_has_three_tests_and_the_triads(tmp_path):
    report = cn.compare(RANDOM, effort=0.1, rng=1, checkpoint=tmp_path / "runs.db")
    assert list(report.ensembles) == ["degrees only", "rewired", "redirected"]
    assert str(report).startswith("A directed network")
    assert report.real["triad_census"] == cn.triad_census(RANDOM)
    cell = report["redirected", "triad_census"]
    assert report["redirected", "clustering"].fixed
    assert report.can_move("redirected")
    assert cell.fixed[cell.labels.index("201")]
    assert cell.verdict[cell.labels.index("021C")] in ("higher", "lower", "within")
    assert cn.plot.motifs(report, Figure().subplots()).get_xticklabels()[-1].get_text() == "300"
    loaded = cn.load(tmp_path / "runs.db")
    assert str(loaded) == str(report)
    assert loaded.ensembles["rewired"].network(0) == report.ensembles["rewired"].network(0)
    turned = cn.Network.from_indices(RANDOM.arcs[:, ::-1], 25, directed=True)
    with pytest.raises(ValueError, match="another experiment"):
        cn.compare(turned, effort=0.1, rng=1, checkpoint=tmp_path / "runs.db")


def test_a_construction_has_no_triads_and_a_user_model_may():
    def reversal(real, rng):
        return real.to_networkx().reverse()

    report = cn.compare(RANDOM, 4, models=["dense growth", cn.Model("reversed", reversal)], rng=1)
    assert "directions" in report["dense growth", "triad_census"].reason
    assert report["reversed", "triad_census"].mean[3] == report.real["triad_census"]["021U"]


def test_an_acyclic_network_cannot_be_redirected():
    acyclic = cn.as_network(nx.DiGraph(list(nx.karate_club_graph().edges)), directed=True)
    assert cn.redirect(acyclic, rng=1) == acyclic
    assert not cn.compare(acyclic, models=["redirected"], rng=1).can_move("redirected")


def test_the_first_line_says_if_directions_were_ignored():
    report = cn.compare(RANDOM.to_networkx(), 4, models=["degrees only"], rng=1)
    assert "directions ignored" in str(report).splitlines()[0]
    assert "directions" not in str(cn.compare(nx.path_graph(9), 4, models=["degrees only"], rng=1))


def test_the_commands_take_directions(tmp_path):
    cn.write(RANDOM, real := str(tmp_path / "real.gml"))
    null = str(tmp_path / "null.csv")
    run = partial(python, "from cliquenet.cli import main; main()")
    run(
        "generate", "--like", real, "--directed", "--model", "redirected", "--seed", "1", "-o", null
    )
    assert cn.read(null, directed=True) == cn.redirect(RANDOM, rng=1)
    assert f"030T,{cn.triad_census(RANDOM)['030T']}" in run("motifs", real, "--directed")
    assert f"3\t{cn.directed_clique_counts(RANDOM)[3]}" in run(
        "cliques", real, "--directed", "--k-counts"
    )
    assert "reciprocity" in run("stats", real, "--directed")


def test_a_clique_of_mutual_pairs_has_every_ordering():
    wanted = {k: math.perm(15, k) for k in range(1, 16)}
    assert cn.directed_clique_counts(np.ones((15, 15))) == wanted
    assert cn.directed_clique_counts(np.ones((15, 15)), 9) == {k: wanted[k] for k in range(1, 10)}
