"""`rewire` as users call it. tests/test_moves.py takes the moves one by one."""

import json
import pickle
import random
from collections import Counter
from itertools import combinations, product

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cliquenet as cn
import reference
from cliquenet import _core
from cliquenet.models.chains.rewirer import Chain, Rewirer
from cliquenet.models.chains.sampler import Steps
from cliquenet.models.chains.settings import SETTINGS, Settings
from support import edge_set, graphs, moon_moser, seeds, shared_file

KARATE = cn.as_network(nx.karate_club_graph())
MISERABLES = cn.as_network(nx.les_miserables_graph())
OPTIONS = [
    {"keep_cliques": cliques, "keep_degrees": degrees, "keep_components": components}
    for cliques, degrees, components in product([True, False], repeat=3)
]


def components(network):
    return set(map(frozenset, nx.connected_components(network.to_networkx())))


def assert_kept(result, real, keep_cliques=True, keep_degrees=True, keep_components=False):
    assert (result.labels, result.n_edges) == (real.labels, real.n_edges)
    if keep_cliques:
        found, wanted = (Counter(map(len, g.to_igraph().maximal_cliques())) for g in (result, real))
        assert found == wanted
    if keep_degrees:
        assert np.array_equal(result.degrees, real.degrees)
    if keep_components:
        assert components(result) == components(real)


@given(graphs(24), st.sampled_from(OPTIONS), st.sampled_from([1, 30, 4000]), seeds)
def test_what_is_kept_is_exact(graph, options, proposals, seed):
    real = cn.as_network(nx.relabel_nodes(graph, lambda v: f"v{v}"))
    hold = 3 + seed % 5 if options["keep_cliques"] else None
    result = cn.rewire(real, proposals=proposals, hold=hold, rng=seed, **options)
    assert_kept(result, real, **options)
    before, after = edge_set(real), edge_set(result)
    assert result.info["share_moved"] * real.n_edges == pytest.approx(len(after - before))
    named = real.to_networkx()
    in_triangles = {edge for edge in before if any(nx.common_neighbors(named, *edge))}
    assert result.info["share_moved_in_triangles"] * len(in_triangles) == pytest.approx(
        len(in_triangles - after)
    )


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_only_what_is_asked_is_kept(options):
    real = cn.as_network(nx.disjoint_union_all([nx.les_miserables_graph(), nx.karate_club_graph()]))
    result = cn.rewire(real, proposals=30_000, rng=1, **options)
    assert_kept(result, real, **options)
    assert (reference.census(result) == reference.census(real)) == options["keep_cliques"]
    assert np.array_equal(result.degrees, real.degrees) == options["keep_degrees"]
    assert (components(result) == components(real)) == options["keep_components"]


def test_a_chain_that_cannot_land_goes_back_and_makes_exact_moves(monkeypatch):
    rewirer, start = Rewirer(MISERABLES, hold=10), Chain(MISERABLES._graph, MISERABLES._graph)
    plan = rewirer.plan()
    monkeypatch.setattr(Settings, "patience", lambda *_: 1)
    chain, _ = rewirer.advanced(plan, start, Steps(50_000, 50_000), 1)
    null = rewirer.network_of(plan, chain, 1)
    assert null.info["n_missed_landings"] == SETTINGS.tries_to_land
    assert_kept(null, MISERABLES)
    assert cn.clustering(null) != pytest.approx(cn.clustering(MISERABLES))


def test_what_is_held_depends_on_the_network_alone_unless_it_is_given():
    options = [{"rng": 1, "effort": 0.01}, {"rng": 2, "effort": 0.02}, {"rng": 3, "proposals": 9}]
    assert {cn.rewire(MISERABLES, **each).info["held_sizes"] for each in options} == {(10,)}
    null = cn.rewire(MISERABLES, hold=7, proposals=50_000, rng=1)
    assert (null.info["held_sizes"], null.info["loosened_sizes"]) == ((7, 8, 10), (2, 3, 4, 5, 6))
    assert_kept(null, MISERABLES)


def test_held_cliques_change_their_overlaps():
    def overlaps(network):
        cliques = [set(c) for c in nx.find_cliques(network.to_networkx()) if len(c) >= 5]
        return sorted(len(a & b) for a, b in combinations(cliques, 2))

    null = cn.rewire(MISERABLES, hold=3, proposals=100_000, rng=1)
    assert null.info["held_sizes"] == (3, 4, 5, 6, 7, 8, 10)
    assert overlaps(null) != overlaps(MISERABLES)


def test_a_network_that_no_chain_can_move_says_so_at_once():
    real = nx.gnp_random_graph(200, 0.5, seed=1)
    info = cn.rewire(real, rng=1).info
    assert (info["can_move"], info["settled"]) == (False, False)
    assert info["proposals"] < real.size()


def test_the_degrees_alone_mix_on_a_dense_graph():
    """The null of a complement is the complement of the null: here 1/6 of a triangle on average."""
    real = nx.complement(nx.disjoint_union_all([nx.complete_graph(3)] * 60))
    null = cn.rewire(real, keep_cliques=False, rng=1)
    assert null.info["settled"]
    assert sum(nx.triangles(nx.complement(null.to_networkx())).values()) // 3 <= 3


@pytest.mark.parametrize("n_missing", [0, 1])
def test_the_degrees_alone_mix_beside_a_hub_that_has_nearly_every_neighbour(n_missing):
    real = nx.disjoint_union_all([nx.star_graph(5000)] + [nx.complete_graph(4)] * 10)
    real.add_edges_from((0, v) for v in range(5001 + n_missing, 5041))
    null = cn.rewire(real, keep_cliques=False, rng=1)
    rest = null.to_networkx().subgraph(range(5001, 5041))
    assert null.info["settled"]
    assert sum(nx.triangles(rest).values()) // 3 <= 7  # Poisson, with the mean 4/3. It had 40.


def test_the_sizes_that_cannot_be_regrown_are_held():
    null = cn.rewire(MISERABLES, rng=1)
    assert_kept(null, MISERABLES)
    largest = [c for c in nx.find_cliques(MISERABLES.to_networkx()) if len(c) == 10]
    n_edges = len({frozenset(pair) for clique in largest for pair in combinations(clique, 2)})
    assert null.info["held_sizes"] == (10,)
    assert null.info["share_held"] == n_edges / MISERABLES.n_edges
    assert cn.clustering(null) < 0.51  # From 0.573, to a null of 0.46 ± 0.015.


def test_a_clique_that_is_a_component_is_not_held():
    real = nx.disjoint_union(nx.complete_graph(12), nx.florentine_families_graph())
    assert cn.rewire(real, rng=1).info["held_sizes"] == ()


def test_effort_multiplies_the_budget_and_an_unsettled_run_says_so():
    brief = cn.rewire(MISERABLES, effort=0.01, rng=1)
    assert_kept(brief, MISERABLES)
    assert not brief.info["settled"]
    assert cn.rewire(KARATE, rng=1).info["settled"]
    assert Rewirer(KARATE, effort=3).plan().budget == 3 * Rewirer(KARATE).plan().budget


def measures_of(graphs):
    return np.array(
        [[s.clustering, s.transitivity, s.assortativity] for s in map(cn.statistics, graphs)]
    )


def assert_like(found, mean, sd):
    varies = sd > 1e-9
    np.testing.assert_allclose(found.mean(axis=0)[~varies], mean[~varies], atol=1e-4)
    assert np.all(np.abs(found.mean(axis=0) - mean)[varies] < 0.15 * sd[varies])
    np.testing.assert_allclose(found.std(axis=0)[varies], sd[varies], rtol=0.15)


@pytest.mark.parametrize("seed", [1, 2])
def test_draws_agree_with_rejection_from_the_degrees_alone(seed):
    """The oracle is igraph's exact sampler, and its census."""
    random.seed(seed)
    real = igraph.Graph.Erdos_Renyi(12, m=19)
    wanted, kept = Counter(map(len, real.maximal_cliques())), []
    while len(kept) < 1200:
        graph = igraph.Graph.Degree_Sequence(real.degree(), method="configuration_simple")
        if Counter(map(len, graph.maximal_cliques())) == wanted:
            kept.append(graph)
    truth = measures_of(kept)
    assert_like(
        measures_of(cn.rewirings(real, 600, rng=seed)), truth.mean(axis=0), truth.std(axis=0)
    )


def known_null(name):
    known = json.loads(shared_file("small_nulls.json", ".").read_text())["graphs"][name]
    names = "clustering", "transitivity", "assortativity"
    mean, sd = (np.array([known[measure][key] for measure in names]) for key in ("mean", "sd"))
    return cn.Network.from_edges(known["edges"]), mean, sd


def test_draws_agree_with_tempering():
    """Exact moves alone reach less than half of this null."""
    real, mean, sd = known_null("caveman")
    assert_like(measures_of(cn.rewirings(real, 600, rng=1)), mean, sd)


def landed(real, credit, n_draws):
    """The graph would come back by itself, but is not let wait. Without credit, size by size."""
    counts = Rewirer(real, hold=3).plan().n_cliques
    kept = _core.Kept(True, True, False, [], counts)
    start = _core.Position(real._graph, [], _core.untuned(len(counts)))
    position, found = _core.draw(start, kept, 2**19, 0, 0, 1).position, []
    for seed in range(n_draws):
        tuning = _core.Tuning(**position.tuning.fields() | {"share_on_target": 0, "credit": credit})
        start = _core.Position(position.graph, position.offsets, tuning)
        draw = _core.draw(start, kept, 0, 8000, 10**9, seed)
        position = draw.position
        found += [cn.Network(draw.graph)] * (draw.work_to_land > 0)
    assert len(found) > 400  # So that 0.15 sd is three standard errors.
    return measures_of(found)


def test_landings_of_all_sizes_at_once_agree_with_tempering():
    real, mean, sd = known_null("karate")
    assert_like(landed(real, 8, 1500), mean, sd)


def test_landings_size_by_size_agree_with_enumeration():
    """Sizes 6 and 5 are frozen first. A single 5-clique has no overlap to freeze with it."""
    tail = [(0, 5), (1, 5), (5, 6), (6, 7), (2, 7), (3, 8), (7, 8)]
    real = igraph.Graph([*combinations(range(5), 2), *tail])
    wanted = Counter(map(len, real.maximal_cliques()))
    graphs = map(igraph.Graph, reference.graphs_with_degrees(real.degree()))
    truth = measures_of(g for g in graphs if Counter(map(len, g.maximal_cliques())) == wanted)
    assert truth.std(axis=0).max() > 0.01
    assert_like(landed(cn.as_network(real), 0, 1500), truth.mean(axis=0), truth.std(axis=0))


def test_a_short_fixed_length_is_not_followed_by_long_landings():
    info = cn.rewire(nx.gnp_random_graph(60, 0.5, seed=1), proposals=5000, rng=1).info
    assert sum(kind["n_proposed"] for kind in info["moves"].values()) < 1_500_000


def test_more_draws_begin_with_the_same_ones():
    few, many = (list(cn.rewirings(KARATE, n, proposals=5000, rng=1)) for n in (3, 7))
    assert few == many[:3]
    assert len({null.edges.tobytes() for null in many}) == 7
    for null in many:
        assert_kept(null, KARATE)
    assert list(cn.rewirings(KARATE, 0)) == []


def test_info_accounts_for_every_proposal():
    info = cn.rewire(MISERABLES, proposals=50_000, rng=1).info
    swaps = {"swap", "closing swap", "near swap", "informed opening", "informed closing"}
    assert set(info["moves"]) == {*swaps, "twist", "near twist"}
    assert all(0 < kind["n_accepted"] < kind["n_proposed"] for kind in info["moves"].values())
    assert sum(kind["n_proposed"] for kind in info["moves"].values()) >= info["proposals"] == 50_000
    assert pickle.loads(pickle.dumps(info)) == info
    assert json.loads(json.dumps(info))["moves"] == info["moves"]


def edges_between_classes(network, attribute):
    return Counter(
        frozenset(pair) for pair in np.array(network.attributes[attribute])[network.edges]
    )


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_the_mixing_of_an_attribute_is_kept(options):
    kept, free = (
        cn.rewire(KARATE, proposals=20_000, keep_mixing=name, rng=1, **options)
        for name in ("club", None)
    )
    assert_kept(kept, KARATE, **options)
    assert kept.attributes == free.attributes == KARATE.attributes
    assert kept.info["share_moved"] > 0.2
    real = edges_between_classes(KARATE, "club")
    assert edges_between_classes(kept, "club") == real != edges_between_classes(free, "club")


def test_a_two_mode_network_keeps_its_sides_unless_told_not_to():
    real = cn.as_network(nx.davis_southern_women_graph())
    kept, free = (cn.rewire(real, keep_cliques=False, keep_mixing=x, rng=1) for x in (None, False))
    assert len(edges_between_classes(kept, "side")) == 1 < len(edges_between_classes(free, "side"))


def test_the_real_weights_are_dealt_at_random():
    null = cn.rewire(MISERABLES, keep_cliques=False, rng=1)
    assert sorted(null.weights) == sorted(MISERABLES.weights)
    assert null.weights.tolist() != MISERABLES.weights.tolist()


def test_lone_cliques_move_only_by_their_labels():
    info = cn.rewire(nx.disjoint_union_all([nx.complete_graph(4)] * 10), rng=1).info
    assert info["share_in_lone_cliques"] == info["share_moved"] > 0.5
    assert cn.rewire(KARATE, keep_components=True, rng=1).info["share_in_lone_cliques"] == 0


def test_vertices_of_one_degree_change_places():
    """Even where no move could take a vertex out of its clique."""
    graph = nx.disjoint_union(nx.complete_graph(200), nx.star_graph(199))
    triangles = [
        cn.local_clustering(cn.rewire(graph, proposals=4000, hold=3, rng=s))[200] for s in range(9)
    ]
    assert np.mean(triangles) > 0.7


def test_no_proposal_counts_more_cliques_than_it_can():
    real = moon_moser(30)  # An edge lies in 3^28 cliques.
    result = cn.rewire(real, proposals=30_000, rng=1)
    assert result.info["n_over_limit"] > 0
    assert np.array_equal(result.degrees, real.degrees)


def test_a_seed_repeats_a_run():
    result = cn.rewire(KARATE, keep_degrees=False)
    assert result == cn.rewire(KARATE, keep_degrees=False, rng=result.info["seed"])
    assert cn.rewire(KARATE, proposals=0) == KARATE


def test_progress_is_shown_on_request(capsys):
    cn.rewire(KARATE, progress=True)
    assert "rewiring: 100%" in capsys.readouterr().err


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="-1"):
        cn.rewire(KARATE, proposals=-1)
    with pytest.raises(TypeError, match=r"keep_components.*'no'"):
        cn.rewire(KARATE, keep_components="no")
    with pytest.raises(ValueError, match="hold must be"):
        cn.rewire(KARATE, hold=2)
    with pytest.raises(ValueError, match="hold is for a chain that keeps the cliques"):
        cn.rewire(KARATE, hold=4, keep_cliques=False)
    with pytest.raises(ValueError, match="effort must be above 0"):
        cn.rewirings(KARATE, 1, effort=0)
    with pytest.raises(ValueError, match="no attribute 'party', but 'club'"):
        cn.rewire(KARATE, keep_mixing="party")
