"""Each move of the rewiring chain against full recounts, and the chain against enumeration."""

from collections import Counter
from functools import cache
from itertools import combinations, count, product
from math import factorial

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cliquenet as cn
import reference
from cliquenet import _core
from support import graphs, seeds

# The families of moves, by the name of the first in each. A family is its own reverse.
KEEP_DEGREES = ["swap", "near swap", "informed opening", "twist", "near twist"]
FAMILIES = [*KEEP_DEGREES, "shift", "near shift", "free twist", "near free twist"]


class Walk:
    """Its loose sizes are free of any spring, unless a stiffness is given."""

    def __init__(self, graph, move="", loose=1, kept=(True, False, False), seed=1, **tuning):
        self.fields = _core.untuned(loose).fields() | {"stiffness": [0] * (loose + 1)} | tuning
        self.graph, self.offsets = cn.as_network(graph)._graph, []
        self.kept, self.seeds, self.n_accepted = _core.Kept(*kept, [], [], move), count(seed), 0

    def advance(self, n_steps, counts_only_visits=False):
        tuning = _core.Tuning(**self.fields | {"share_on_target": counts_only_visits})
        start = _core.Position(self.graph, self.offsets, tuning)
        draw = _core.draw(start, self.kept, 0, n_steps, 0, next(self.seeds))
        self.graph, self.offsets = draw.position.graph, draw.position.offsets
        self.n_accepted += sum(accepted for _, accepted, _ in draw.tallies.values())


def pieces(network):
    return set(map(frozenset, nx.connected_components(network.to_networkx())))


def assert_tracks_the_histogram(walk, start, n_checks, n_steps):
    before = reference.census(start)
    for _ in range(n_checks):
        walk.advance(n_steps)
        after = cn.clique_distribution(cn.Network(walk.graph))
        offsets = dict(enumerate(walk.offsets))
        for size in {*before, *after, *offsets}:
            assert after.get(size, 0) - before.get(size, 0) == offsets.get(size, 0)
    return walk.n_accepted


@pytest.mark.usefixtures("cpu_path")
@pytest.mark.parametrize("move", FAMILIES)
@settings(max_examples=15)
@given(graphs(16, min_vertices=4), st.sampled_from([1, 3, 16]), st.booleans(), seeds)
def test_every_move_agrees_with_a_full_recount(move, graph, loosened, components, seed):
    graph.add_edge(0, 1)
    start = cn.as_network(graph)
    walk = Walk(graph, move, loosened, (True, False, components), seed)
    assert_tracks_the_histogram(walk, start, 15, 3)
    result = cn.Network(walk.graph)
    assert reference.census(result) == cn.clique_distribution(result)
    assert result.n_edges == start.n_edges
    if move in KEEP_DEGREES:
        assert np.array_equal(result.degrees, start.degrees)
    if components:
        assert pieces(result) == pieces(start)


@pytest.mark.parametrize("n_common", [100, 200, 400])
def test_moves_among_hubs_with_many_common_neighbours(n_common):
    graph = nx.gnm_random_graph(n_common, 2 * n_common, seed=1)
    hubs = range(n_common, n_common + 12)
    graph.add_edges_from(product(hubs, range(n_common)))
    graph.add_edges_from((hub, hub + 100) for hub in hubs)
    walk = Walk(graph, "", 20)
    assert assert_tracks_the_histogram(walk, cn.as_network(graph), 3, 3000) > 500
    assert cn.Network(walk.graph).to_scipy()[n_common:, n_common:].nnz > 2 * 13  # Hubs have met.


def test_moves_among_vertices_that_have_no_row_of_bits():
    start = cn.hierarchical(
        {6: 900, 4: 2000, 3: 2000, 2: 1000}, overlap="random", attachment="random", rng=1
    )
    start = cn.Network.from_indices(start.edges, 200_000)  # Few rows of this width fit.
    walk = Walk(start, "", 5, (True, False, True))
    before = cn.clique_distribution(start)
    walk.advance(100_000)
    assert walk.n_accepted > 5000
    after = cn.clique_distribution(cn.Network(walk.graph))
    assert [after[size] - before[size] for size in (1, 2, 3, 4, 6)] == [*walk.offsets[1:5], 0]


# Uniformity, among all graphs on seven vertices.

# With two triangles, an excursion can turn one into single edges and back.
START = cn.Network.from_indices(
    [(0, 1), (0, 2), (0, 5), (1, 2), (2, 3), (2, 4), (3, 4), (3, 6), (5, 6)], 7
)
KEPT = pytest.mark.parametrize("kept", list(product([True, False], repeat=3)), ids=str)


def edges_of(core_graph):
    ends = core_graph.edge_ends().tolist()
    return tuple(zip(ends[::2], ends[1::2], strict=True))


@cache
def shape(edges):
    """The same for all labellings of a graph, and for no other graph."""
    graph = igraph.Graph(7, edges)
    return tuple(sorted(graph.permute_vertices(graph.canonical_permutation()).get_edgelist()))


@cache
def uniform(cliques, degrees, components):
    """What to tell graphs by, and the chance of each. With free degrees, labels are too many."""
    if degrees:
        counts = dict.fromkeys(reference.graphs_with_degrees(START.degrees.tolist()), 1)
    else:
        shapes = (g for g in nx.graph_atlas_g() if (len(g), g.size()) == (7, START.n_edges))
        counts = {
            shape(tuple(g.edges)): factorial(7) / igraph.Graph(7, g.edges).count_automorphisms()
            for g in shapes
        }

    def is_allowed(edges):
        network = cn.Network.from_indices(edges, 7)
        return (not cliques or reference.census(network) == reference.census(START)) and (
            not components or len(pieces(network)) == 1
        )

    allowed = Counter({edges: n for edges, n in counts.items() if is_allowed(edges)})
    total = allowed.total()
    return tuple if degrees else shape, {edges: n / total for edges, n in allowed.items()}


def visits(chain, kind, n_visits=2500, n_steps=150):
    seen = Counter()
    for _ in range(n_visits):
        chain.advance(n_steps, counts_only_visits=True)
        assert not any(chain.offsets)
        seen[kind(edges_of(chain.graph))] += 1
    return seen


@KEPT
def test_exact_steps_are_uniform(kept):
    kind, due = uniform(*kept)
    assert len(due) > 5
    assert reference.fit(visits(Walk(START, "", 1, kept), kind, n_steps=400), due) > 1e-3


@pytest.mark.parametrize("degrees", [True, False])
def test_the_visits_of_a_roaming_chain_are_uniform_whatever_its_tuning(degrees):
    kind, due = uniform(True, degrees, False)
    tuning = {
        "stiffness": [0, 0, 0.3, 0.9, 0.5],
        "tilts": [0, 0, 0.4, -0.7, 0.2],
        "sieve": [1, 0.7, 0.3],
    }
    chain = Walk(START, "", 4, (True, degrees, False), weak=1, **tuning)
    assert reference.fit(visits(chain, kind), due) > 1e-3


def free_visits(move, n_visits=2500, **tuning):
    """The histogram is free, to bring many graphs in reach."""
    kind, due = uniform(False, move in KEEP_DEGREES, True)
    chain, seen = Walk(START, move, 7, (True, False, True), **tuning), Counter()
    for _ in range(n_visits):
        chain.advance(600 if move == "informed opening" else 150)
        seen[kind(edges_of(chain.graph))] += 1
    reached = sum(due[key] for key in seen)
    assert len(seen) > 2
    return reference.fit(seen, {key: due[key] / reached for key in seen})


@pytest.mark.parametrize("move", FAMILIES)
@pytest.mark.parametrize("usual_work", [1e6, 10])
def test_each_kind_of_move_is_uniform_over_what_it_reaches(move, usual_work):
    """A tight work limit is no bias."""
    assert free_visits(move, usual_work=usual_work) > 1e-3


def test_a_tilt_would_be_seen():
    assert free_visits("swap", tilts=[0, 0, 0, 0.6, 0, 0, 0, 0]) < 1e-6


@KEPT
def test_draws_are_uniform(kept):
    """With their warm-up and relabelling, or by the fast path for plain swaps."""
    kind, due = uniform(*kept)
    options = dict(zip(("keep_cliques", "keep_degrees", "keep_components"), kept, strict=True))
    draws = cn.rewirings(START, 1000, proposals=3000 if kept[0] else 200, rng=1, **options)
    assert reference.fit(Counter(kind(edges_of(null._graph)) for null in draws), due) > 1e-3


@pytest.mark.parametrize("degrees", [True, False])
@pytest.mark.parametrize("n_cycles", [0, 1, 3])
def test_a_move_is_refused_exactly_where_it_would_cut_a_component(degrees, n_cycles):
    """Among the graphs that are trees, or nearly, most moves would."""
    start = nx.path_graph(6)
    start.add_edges_from([(0, 2), (1, 5), (2, 4)][:n_cycles])
    pairs, wanted = list(combinations(range(6), 2)), set()
    for edges in combinations(pairs, start.size()):
        graph = igraph.Graph(6, edges)
        if graph.is_connected() and (not degrees or graph.degree() == [k for _, k in start.degree]):
            wanted.add(edges)
    chain, seen = Walk(start, "", 1, (False, degrees, True)), Counter()
    for _ in range(4000):
        chain.advance(60)
        seen[edges_of(chain.graph)] += 1
    assert reference.fit(seen, dict.fromkeys(wanted, 1 / len(wanted))) > 1e-3


@pytest.mark.parametrize("components", [True, False])
def test_curveball_trades_alone_are_uniform(components):
    kind, due = uniform(False, True, components)
    chain = Walk(START, "curveball trade", 1, (False, True, components))
    assert reference.fit(visits(chain, kind, 6000), due) > 1e-3


@pytest.mark.parametrize("move", ["swap", "informed opening"])
def test_the_sieve_is_no_bias_where_edges_lie_in_many_triangles(move):
    edges = [*combinations(range(4), 2), (3, 4), (4, 5), (5, 6), (0, 6), (1, 4)]
    start = cn.Network.from_indices(edges, 7)
    chain, seen = Walk(start, move, 7, (True, True, False), sieve=[1, 1, 0.6]), Counter()
    for _ in range(2500):
        chain.advance(3000 if move == "swap" else 15_000)
        seen[edges_of(chain.graph)] += 1
    assert len(seen) > 20
    assert reference.fit(seen, dict.fromkeys(seen, 1 / len(seen))) > 1e-3
