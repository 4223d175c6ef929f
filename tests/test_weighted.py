"""Measures of weights, and the comparison that keeps the strengths."""

import math
from functools import partial
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cliquenet as cn
from support import graphs, seeds, shared_file

LES_MISERABLES = cn.as_network(nx.les_miserables_graph())


@st.composite
def weighted_graphs(draw, signs=(1,), may_have_arcs=True):
    graph, rng = draw(graphs(12, 1)), np.random.default_rng(draw(seeds))
    if may_have_arcs and draw(st.booleans()):
        graph = graph.to_directed()
        graph.remove_edges_from([arc for arc in graph.edges if rng.random() < 0.3])
    for *_, data in graph.edges(data=True):
        data["weight"] = rng.lognormal() * rng.choice(signs)
    return graph, cn.as_network(graph, directed=graph.is_directed())


@given(weighted_graphs(signs=(1, 1, -1)))
def test_strengths_and_clustering_match_networkx(pair):
    graph, net = pair
    for direction in ("all", "out", "in") if net.is_directed else ("all",):
        degree = getattr(graph, f"{direction}_degree", graph.degree)
        assert cn.strengths(net, direction) == pytest.approx(
            [x for _, x in degree(weight="weight")]
        )
    assert cn.clustering(net, weighted=True) == pytest.approx(
        nx.average_clustering(graph, weight="weight")
    )


@given(weighted_graphs())
def test_the_weighted_rich_club_matches_its_definition(pair):
    graph, net = pair
    ranked, wanted = sorted((w for *_, w in graph.edges(data="weight")), reverse=True), []
    for k in range(net.degrees.max() + 1):
        club = graph.subgraph(np.flatnonzero(net.degrees > k))
        wanted.append(club.size("weight") / sum(ranked[: club.size()]) if club.size() else math.nan)
    assert cn.rich_club(net, weighted=True) == pytest.approx(wanted, nan_ok=True)


@given(weighted_graphs(signs=(1, -1), may_have_arcs=False))
def test_balance_matches_its_definition(pair):
    graph, net = pair
    triangles = [clique for clique in nx.enumerate_all_cliques(graph) if len(clique) == 3]
    signs = [math.prod(graph.edges[e]["weight"] for e in combinations(t, 2)) > 0 for t in triangles]
    assert cn.balance(net) == pytest.approx(np.mean(signs) if signs else math.nan, nan_ok=True)


def test_a_side_whose_arcs_disagree_counts_half():
    net = cn.Network.from_edges(
        [(1, 2), (2, 1), (2, 3), (3, 1)], weights=[5, -1, 1, 1], directed=True
    )
    assert cn.balance(net) == 0.5


@pytest.mark.parametrize(
    "call", [cn.strengths, cn.balance, partial(cn.rewire, keep_strengths=True)]
)
def test_what_needs_weights_refuses_a_graph_without(call):
    with pytest.raises(ValueError, match="no weights"):
        call(nx.path_graph(4))


def error_of(null, real):
    return (
        np.sqrt(np.mean((cn.strengths(null) - cn.strengths(real)) ** 2)) / cn.strengths(real).mean()
    )


@pytest.mark.parametrize(
    ("name", "folder", "weights", "most_classes"),  # As many as plain k-means takes.
    [
        ("netscience.gml", "networks", None, 32),
        ("sub-54777_ses-1_dti.edgelist", "weighted", True, 8),
    ],
)
def test_few_classes_keep_the_strengths_of_public_networks(name, folder, weights, most_classes):
    real = cn.read(shared_file(name, folder), weights=weights)
    null = cn.rewire(real, keep_cliques=False, keep_strengths=True, proposals=10**5, rng=1)
    assert null.info["strength_error"] == pytest.approx(error_of(null, real))
    assert error_of(null, real) < 0.1
    assert null.info["n_weight_classes"] <= most_classes


def test_a_complete_graph_trades_its_weights():
    matrix = np.random.default_rng(1).random((30, 30))
    real = cn.as_network(matrix + matrix.T, weights=True)
    report = cn.compare(real, models=["degrees only"], measures=["weighted_clustering"], rng=1)
    null = report.ensembles["degrees only"].network(0)
    assert abs(np.corrcoef(null.weights, real.weights)[0, 1]) < 0.3
    assert report["degrees only", "weighted_clustering"].status == "converged"


@pytest.mark.parametrize(
    "measure",
    [
        "balance",
        cn.strengths,
        partial(cn.clustering, weighted=True),
        partial(cn.rich_club, weighted=True),
    ],
)
def test_asking_for_a_measure_of_weights_keeps_the_strengths(measure):
    report = cn.compare(LES_MISERABLES, 2, measures={"x": measure}, proposals=2000, hold=3, rng=1)
    assert list(report.ensembles) == ["rewired", "degrees only"]
    assert "strength and how unequal its weights are" in " ".join(str(report).split())
    assert error_of(report.ensembles["rewired"].network(1), LES_MISERABLES) < 0.1


def test_the_strengths_are_kept_by_every_model_or_by_none():
    call = partial(cn.compare, LES_MISERABLES, 2, measures=["strengths"], rng=1)
    assert not call(models=["degrees only"], keep_strengths=False).kept["degrees only"].strengths
    with pytest.raises(ValueError, match="cannot honour keep_strengths"):
        call(models=["cliques only"])
