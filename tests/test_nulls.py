from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import cliquenet as cn
import reference
from cliquenet import _core
from support import attachments, edge_set, graphs, public_network, seeds


def profile(network):
    """Vertices, edges and cliques of each component, counted by igraph."""
    parts = network.to_igraph().decompose()
    return sorted(
        (p.vcount(), p.ecount(), sorted(Counter(map(len, p.maximal_cliques())).items()))
        for p in parts
    )


@pytest.mark.parametrize(
    "name",
    [
        "karate",
        "lesmis.gml",
        "netscience.gml",
        "ca-netscience.mtx",
        "CA-GrQc.txt",
        "CA-CondMat.txt",
        "out.opsahl-powergrid",
    ],
)
def test_surrogates_of_real_networks_are_exact(name):
    real = cn.as_network(nx.karate_club_graph()) if name == "karate" else public_network(name)
    target = profile(real)
    results = [cn.surrogate(real, rng=seed) for seed in range(20)]
    for result in results:
        assert profile(result) == target
        assert result.info["share_regrown"] >= 0.95
    assert len({result.edges.tobytes() for result in results}) == 20


@given(graphs(16), attachments, seeds)
def test_a_surrogate_is_exact_or_refused(graph, attachment, seed):
    try:
        result = cn.surrogate(graph, attachment=attachment, rng=seed)
    except cn.InfeasibleError:
        largest = graph.subgraph(max(nx.connected_components(graph), key=len))
        assert not nx.is_tree(largest)  # Trees and single cliques always regrow.
        assert nx.density(largest) < 1
    else:
        assert profile(result) == profile(cn.as_network(graph))
        assert result.labels is None


def test_a_small_component_that_cannot_be_regrown_is_kept():
    graph = nx.disjoint_union_all(
        [nx.complete_bipartite_graph(5, 5), nx.path_graph(70), nx.complete_graph(4)]
    )
    result = cn.surrogate(graph, rng=1)
    assert profile(result) == profile(cn.as_network(graph))
    assert (result.info["share_regrown"], result.info["n_kept_components"]) == (0.75, 1)


@pytest.mark.parametrize(
    ("graph", "numbers"),
    [
        (nx.complete_bipartite_graph(5, 5), "25 cliques on 10 vertices and 25 edges"),
        (nx.circular_ladder_graph(3), "5 cliques on 6 vertices and 9 edges"),
        (nx.octahedral_graph(), "at least 17 edges"),
    ],
)
def test_a_refusal_gives_numbers_and_points_to_rewire(graph, numbers):
    with pytest.raises(cn.InfeasibleError, match=f"{numbers}.*rewire"):
        cn.surrogate(graph, rng=1)


def test_a_clique_rich_network_is_refused_but_rewired():
    real = public_network("wiki-Vote.txt")
    with pytest.raises(cn.InfeasibleError, match=r"100,736 edges.*rewire"):
        cn.surrogate(real)
    result = cn.rewire(real, proposals=real.n_edges, rng=1)
    assert result.info["share_moved"] > 0.01
    assert Counter(map(len, result.to_igraph().maximal_cliques())) == dict(
        cn.clique_distribution(real)
    )
    assert np.array_equal(result.degrees, real.degrees)


@pytest.mark.usefixtures("cpu_path")
@settings(max_examples=120)
@given(graphs(10, min_vertices=4))
def test_every_swap_recount_equals_two_full_ones(graph):
    core = cn.as_network(graph)._graph
    for swap in reference.simple_swaps(graph):
        keeps, by_size = _core.judge_swap(core, *swap)
        change = reference.change(graph, reference.swapped(graph, *swap))
        assert {size: count for size, count in enumerate(by_size) if count} == change
        assert keeps == (not change)


def test_swaps_that_join_two_hubs():
    graph = nx.gnm_random_graph(600, 900, seed=1)
    graph.add_edges_from((hub, v) for hub in (600, 601) for v in range(600))
    graph.add_edges_from([(600, 602), (601, 603), (602, 0), (603, 0)])
    for swap in (600, 5, 7, 601), (600, 602, 603, 601):
        keeps, by_size = _core.judge_swap(cn.as_network(graph)._graph, *swap)
        change = reference.change(graph, reference.swapped(graph, *swap))
        assert {size: count for size, count in enumerate(by_size) if count} == change
        assert keeps == (not change)


@given(graphs(20), seeds)
def test_rewiring_keeps_cliques_degrees_and_labels(graph, seed):
    real = cn.as_network(nx.relabel_nodes(graph, lambda v: f"v{v}"))
    result = cn.rewire(real, rng=seed)
    assert reference.census(result) == reference.census(graph)
    assert (result.labels, result.degrees.tolist()) == (real.labels, real.degrees.tolist())
    assert result.info["proposals"] == 10 * real.n_edges
    assert result.info["share_moved"] * real.n_edges == pytest.approx(
        len(edge_set(result) - edge_set(real))
    )


@pytest.mark.parametrize("keep_cliques", [True, False])
def test_the_chain_is_uniform_over_the_states_it_can_reach(keep_cliques):
    def state(edges):
        return frozenset(map(frozenset, edges))

    start = nx.Graph([(0, 1), (0, 2), (1, 2), (2, 3), (3, 4), (4, 5), (1, 6), (0, 5)])
    reached, pending = {state(start.edges)}, [start]
    while pending:
        graph = pending.pop()
        for swap in reference.simple_swaps(graph):
            result = reference.swapped(graph, *swap)
            if state(result.edges) not in reached and not (
                keep_cliques and reference.change(graph, result)
            ):
                reached.add(state(result.edges))
                pending.append(result)
    assert len(reached) > 20
    real = cn.as_network(start)
    runs = (
        cn.rewire(real, proposals=600, keep_cliques=keep_cliques, rng=seed) for seed in range(6000)
    )
    labels = np.array(real.labels)
    observed = Counter(state(labels[run.edges].tolist()) for run in runs)
    assert reference.fit(observed, dict.fromkeys(reached, 1 / len(reached))) > 1e-4


def test_the_classic_null_keeps_only_degrees():
    real = cn.as_network(nx.karate_club_graph())
    result = cn.rewire(real, keep_cliques=False, rng=1)
    assert np.array_equal(result.degrees, real.degrees)
    assert reference.census(result) != reference.census(real)
    assert cn.rewire(real, proposals=0) == real
    with pytest.raises(ValueError, match="-1"):
        cn.rewire(real, proposals=-1)
