"""Modularity and Betti numbers."""

import math
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import cliquenet as cn
from support import graphs, public_network


def test_modularity_finds_the_known_optima():
    assert cn.modularity(nx.karate_club_graph()) == pytest.approx(0.41979, abs=1e-5)
    ring = nx.ring_of_cliques(8, 5)
    cliques = [range(5 * i, 5 * i + 5) for i in range(8)]
    ring.add_node("alone")
    assert cn.modularity(ring) == pytest.approx(
        nx.community.modularity(ring, [*cliques, ["alone"]])
    )
    assert math.isnan(cn.modularity(nx.empty_graph(3)))


def test_modularity_repeats_on_any_thread():
    network = cn.as_network(nx.gnm_random_graph(500, 2000, seed=1))
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(cn.modularity, [network] * 12)) == {cn.modularity(network)}


@given(graphs(11))
def test_betti_numbers_match_the_ranks_of_the_boundaries(graph):
    cliques = [tuple(sorted(clique)) for clique in nx.enumerate_all_cliques(graph)]
    faces = [[c for c in cliques if len(c) == size] for size in range(1, 6)]
    ranks = [0]
    for lower, upper in pairwise(faces):
        boundary = np.zeros((len(upper) + 1, len(lower) + 1))
        for row, clique in enumerate(upper):
            for i, face in enumerate(combinations(clique, len(clique) - 1)):
                boundary[row, lower.index(face)] = (-1) ** i
        ranks.append(np.linalg.matrix_rank(boundary))
    wanted = [len(faces[d]) - ranks[d] - ranks[d + 1] for d in range(4)]
    assert [cn.betti_numbers(graph, d) for d in range(4)] == [wanted[: d + 1] for d in range(4)]


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("jazz.net", [1, 6, 1, 0]),
        ("CA-GrQc.txt", [355, 810, 2, 0]),
        ("polblogs.gml", [268, 494, 501, 204]),
    ],
)
def test_betti_numbers_of_public_networks(name, wanted):
    assert cn.betti_numbers(public_network(name), 3) == wanted


def test_a_complex_that_cannot_fit_is_refused():
    with pytest.raises(MemoryError, match="lower max_dimension"):
        cn.betti_numbers(nx.complete_multipartite_graph(*[2] * 40), 30)


@pytest.mark.parametrize(
    ("measure", "library", "extra"),
    [(cn.modularity, "graspologic_native", "communities"), (cn.betti_numbers, "gudhi", "cavities")],
)
def test_an_absent_library_names_its_extra(monkeypatch, measure, library, extra):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ImportError, match=rf"cliquenet\[{extra}\]"):
        cn.compare_many([nx.path_graph(4)], measures=[measure])


def test_each_dimension_is_a_row_of_a_comparison():
    study = cn.compare_many(
        [nx.grid_2d_graph(5, n) for n in (4, 6)],
        models=["degrees only"],
        measures=["betti_numbers"],
        rng=1,
    )
    assert study[0].real["betti_numbers"].tolist() == [1, 12, 0]
    assert "betti_numbers: 1" in str(study[0])
    assert study.pooled["degrees only", "betti_numbers: 1"].is_log_ratio
