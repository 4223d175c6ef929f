from collections import Counter, defaultdict

import networkx as nx
import pytest
from hypothesis import given, settings

import cliquenet as cn
import reference
from cliquenet import _core
from support import attachments, distributions, graphs, seeds


def mergeable_pairs(graph):
    return [(u, v) for u, v in nx.non_edges(graph) if graph.degree[u] and graph.degree[v]]


@pytest.mark.usefixtures("cpu_path")
@settings(max_examples=150)
@given(graphs(min_vertices=4))
def test_every_local_recount_equals_two_full_ones(graph):
    core = cn.as_network(graph)._graph
    for u, v in mergeable_pairs(graph):
        keeps, far_apart, by_size = _core.judge_merge(core, u, v)
        change = reference.change(graph, reference.merged(graph, u, v))
        assert {size: count for size, count in enumerate(by_size) if count} == change
        assert keeps == (not change)
        assert far_apart == (v not in nx.single_source_shortest_path_length(graph, u, 3))


def test_a_merge_that_trades_cliques_of_equal_size_is_kept():
    n_trades = 0
    for graph in nx.graph_atlas_g():
        core = cn.as_network(graph)._graph
        for u, v in mergeable_pairs(graph):
            keeps = not reference.change(graph, reference.merged(graph, u, v))
            assert _core.judge_merge(core, u, v)[0] == keeps
            own = set(graph[u]) - set(graph[v]), set(graph[v]) - set(graph[u])
            n_trades += keeps and nx.cut_size(graph, *own) > 0
    assert n_trades > 0


def test_recounts_at_a_hub():
    graph = nx.gnp_random_graph(9, 0.5, seed=3)
    graph.add_edges_from((hub, leaf) for hub in (0, 4) for leaf in range(9 + hub, 700))
    core = cn.as_network(graph)._graph
    for u, v in [pair for pair in mergeable_pairs(graph) if max(pair) < 15]:
        assert _core.judge_merge(core, u, v)[0] == (
            not reference.change(graph, reference.merged(graph, u, v))
        )


def test_recounts_among_many_common_neighbours():
    graph = nx.gnm_random_graph(600, 500, seed=1)
    graph.add_edges_from((hub, v) for hub in (600, 601) for v in range(600))
    nx.add_path(graph, [600, 602, 603, 601])
    graph.add_edges_from([(602, 0), (603, 0)])
    keeps, _, by_size = _core.judge_merge(cn.as_network(graph)._graph, 600, 601)
    change = reference.change(graph, reference.merged(graph, 600, 601))
    assert {size: count for size, count in enumerate(by_size) if count} == change
    assert not keeps


@given(distributions, attachments, seeds)
def test_a_distribution_is_conserved_until_jammed(sizes, attachment, seed):
    network = cn.decimate(sizes, attachment=attachment, patience=200, rng=seed)
    assert reference.census(network) == sizes
    assert network.n_vertices + network.info["n_accepted"] == sum(s * n for s, n in sizes.items())


@given(graphs(20), seeds)
def test_a_graph_keeps_its_cliques(graph, seed):
    network = cn.decimate(graph, patience=200, rng=seed)
    assert reference.census(network) == reference.census(graph)
    assert network.labels is None


@pytest.mark.parametrize("exponent", [0, 1, 2.5, -1])
def test_pairs_are_drawn_by_their_weights_as_degrees_change(exponent):
    def outcome(graph):
        return tuple(sorted(degree for _, degree in graph.degree))

    start = nx.disjoint_union_all(
        [nx.complete_graph(4), nx.complete_graph(3), nx.path_graph(2), nx.star_graph(2)]
    )
    exact = defaultdict(float)

    def merge(graph, n_merges, probability):
        if n_merges == 0:
            exact[outcome(graph)] += probability
            return
        results = {pair: reference.merged(graph, *pair) for pair in mergeable_pairs(graph)}
        kept = [pair for pair, result in results.items() if not reference.change(graph, result)]
        weights = [(graph.degree[u] * graph.degree[v]) ** exponent for u, v in kept]
        for pair, weight in zip(kept, weights, strict=True):
            merge(results[pair], n_merges - 1, probability * weight / sum(weights))

    merge(start, 2, 1.0)
    source = cn.as_network(start)
    runs = (
        cn.decimate(source, n_vertices=10, attachment=exponent, rng=seed) for seed in range(4000)
    )
    assert reference.fit(Counter(tuple(sorted(run.degrees.tolist())) for run in runs), exact) > 1e-4


def test_it_stops_at_the_target_and_repeats_by_seed():
    law = cn.ScaleFree(2.6, 2000)
    network = cn.decimate(law, n_vertices=3500, rng=None)
    assert network.n_vertices == 3500
    assert network.info["n_attempts"] > network.info["n_accepted"] > 0
    assert cn.clique_distribution(network) == law.sample(network.info["seed"])
    assert network == cn.decimate(law, n_vertices=3500, rng=network.info["seed"])


def test_an_unreachable_target_carries_the_network():
    with pytest.raises(cn.InfeasibleError, match="jammed at 4") as caught:
        cn.decimate({3: 2}, n_vertices=3, rng=1)
    assert reference.census(caught.value.network) == {3: 2}
    with pytest.raises(cn.InfeasibleError, match="starts from 6"):
        cn.decimate({3: 2}, n_vertices=7)
    with pytest.raises(cn.InfeasibleError, match="all 5 are isolated"):
        cn.decimate({1: 5}, n_vertices=2)
    with pytest.raises(MemoryError, match="edges"):
        cn.decimate({10**5: 10**4})
