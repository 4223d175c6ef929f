"""The nulls that keep kinds of ends, against all graphs on five or six vertices."""

from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

import cliquenet as cn
from cliquenet.models.chains import rewirer
from support import graphs, seeds

# A pair has no edge, an arc up, an arc down, both, or an edge of weight 2 or -3.
MATE = {"": "", ">": "<", "<": ">", "=": "=", "+": "+", "-": "-"}
WEIGHTS = {"+": 2, "-": -3}


def network_of(text):
    pairs = [(int(u), kind, int(v)) for u, kind, v in text.split()]
    n = 1 + max(max(u, v) for u, _, v in pairs)
    if pairs[0][1] in WEIGHTS:
        weights = [WEIGHTS[kind] for _, kind, _ in pairs]
        return cn.Network.from_edges([(u, v) for u, _, v in pairs], range(n), weights)
    arcs = [(u, v) for u, kind, v in pairs if kind != "<"] + [
        (v, u) for u, kind, v in pairs if kind != ">"
    ]
    return cn.Network.from_indices(arcs, n, directed=True)


def kinds_by_pair(network):
    matrix = network.to_scipy().toarray()
    names = {(0, 0): "", (1, 0): ">", (0, 1): "<", (1, 1): "=", (2, 2): "+", (-3, -3): "-"}
    return tuple(names[matrix[u, v], matrix[v, u]] for u, v in combinations(range(len(matrix)), 2))


def all_alike(real):
    """Every graph in which each vertex has the same ends."""
    pairs, left = list(combinations(range(real.n_vertices), 2)), Counter()
    for (u, v), kind in zip(pairs, kinds_by_pair(real), strict=True):
        left.update([(u, kind), (v, MATE[kind])])

    def filled(start):
        if len(start) == len(pairs):
            yield start
            return
        u, v = pairs[len(start)]
        for kind in (kind for kind in MATE if left[u, kind] and left[v, MATE[kind]]):
            left.subtract([(u, kind), (v, MATE[kind])])
            yield from filled((*start, kind))
            left.update([(u, kind), (v, MATE[kind])])

    return list(filled(()))


def cliques_of(kinds, n):
    graph = nx.empty_graph(n)
    graph.add_edges_from(
        pair for pair, kind in zip(combinations(range(n), 2), kinds, strict=True) if kind
    )
    return sorted(map(len, nx.find_cliques(graph)))


def is_uniform(draws, wanted):
    seen = Counter(map(kinds_by_pair, draws))
    assert len(wanted) > 1
    assert set(seen) <= set(wanted)
    return chisquare([seen[kinds] for kinds in wanted]).pvalue > 1e-4


TRIANGLE = "0>1 1>2 2>0"
SPLIT = "0>1 1=2 2>3 3>4 4=0 1>3"
CASES = [
    TRIANGLE,
    SPLIT,
    f"{TRIANGLE} 2>3 3>4 4>2",
    f"{TRIANGLE} 3>4 4>5 5>3 0=3",
    "0>1 1>2 2>3 3>4 4>0 0>2 1>3 2>4 3>0 4>1",
    "0=1 2=3 0>2 1>3 2>4 3>5 4>0 5>1 4>5",
    "0+1 1-2 2+3 3-0 0+2 3+4 4-5",
    "0+1 1+2 2+3 3+4 4+0 0-2 1-3 2-4 3-0 4-1",
]


@pytest.mark.parametrize("text", CASES)
@pytest.mark.parametrize("keep_cliques", [False, True])
def test_rewiring_is_uniform(text, keep_cliques):
    real = network_of(text)
    wanted = all_alike(real)
    if keep_cliques:
        n, own = real.n_vertices, kinds_by_pair(real)
        wanted = [kinds for kinds in wanted if cliques_of(kinds, n) == cliques_of(own, n)]
    options = {"keep_cliques": keep_cliques, "keep_strengths": not real.is_directed}
    draws = cn.rewirings(real, 200 + 8 * len(wanted), proposals=4000, rng=1, **options)
    assert is_uniform(draws, wanted)


def test_swaps_and_cycles_alone_do_not_reach_every_graph(monkeypatch):
    monkeypatch.setattr(rewirer, "SETTINGS", rewirer.SETTINGS._replace(detours=0))
    real = network_of(SPLIT)
    seen = set(
        map(kinds_by_pair, cn.rewirings(real, 500, proposals=4000, keep_cliques=False, rng=1))
    )
    assert seen < set(all_alike(real))


@pytest.mark.parametrize("keep_cliques", [False, True])
def test_the_moves_of_a_larger_graph_are_uniform_by_themselves(monkeypatch, keep_cliques):
    monkeypatch.setattr(rewirer, "SETTINGS", rewirer.SETTINGS._replace(detours=0))
    test_rewiring_is_uniform(f"{TRIANGLE} 2>3 3>4 4>5 5>3 1>4", keep_cliques)


@pytest.mark.parametrize("text", [CASES[i] for i in (0, 2, 3, 4)])
def test_redirection_is_uniform(text):
    real = network_of(text)
    edges = [kind and kind == "=" for kind in kinds_by_pair(real)]
    wanted = [kinds for kinds in all_alike(real) if [k and k == "=" for k in kinds] == edges]
    assert is_uniform(
        (cn.redirect(real, rng=seed) for seed in range(100 + 10 * len(wanted))), wanted
    )


def test_a_long_cycle_is_reversed_half_of_the_time():
    ring = cn.as_network(nx.cycle_graph(300, nx.DiGraph), directed=True)
    assert sum(cn.redirect(ring, rng=seed) == ring for seed in range(100)) == pytest.approx(
        50, abs=20
    )


def ends_of(network):
    matrix = np.sign(network.to_scipy().toarray())
    return [
        sorted(zip(row, column, strict=True)) for row, column in zip(matrix, matrix.T, strict=True)
    ]


@settings(max_examples=40)
@given(graphs(14, 2), seeds, st.booleans(), st.booleans(), st.booleans())
def test_all_that_is_kept_is_kept(graph, seed, directed, keep_cliques, keep_components):
    rng = np.random.default_rng(seed)
    arcs = [arc for arc in graph.to_directed().edges if rng.random() < 0.7]
    weights = rng.lognormal(size=len(arcs)) * rng.choice([1, 1, -1], len(arcs))
    real = cn.Network.from_edges(arcs, graph, weights, directed=directed)
    options = {"keep_cliques": keep_cliques, "keep_components": keep_components, "proposals": 3000}
    nulls = [cn.rewire(real, keep_strengths=True, rng=seed, **options)]
    nulls += [cn.redirect(real, keep_strengths=True, rng=seed) for _ in range(directed)]
    for null in nulls:
        assert ends_of(null) == ends_of(real)
        assert not arcs or sorted(null.weights) == sorted(real.weights)
        assert not keep_cliques or cn.clique_distribution(null) == cn.clique_distribution(real)
        assert (
            not keep_components
            or cn.statistics(null).n_components == cn.statistics(real).n_components
        )
        assert null.info["strength_error"] < 0.1


def test_a_weight_stays_on_its_redirected_edge():
    graph = nx.gnp_random_graph(20, 0.2, seed=1, directed=True)
    real = cn.Network.from_edges(graph.edges, weights=range(1, 1 + graph.size()), directed=True)
    null = cn.redirect(real, rng=1)
    assert null != real
    assert (null.to_scipy() + null.to_scipy().T != real.to_scipy() + real.to_scipy().T).nnz == 0


def test_without_the_degrees_the_mutual_pairs_keep_their_number():
    real = cn.as_network(nx.gnp_random_graph(30, 0.2, seed=1, directed=True), directed=True)
    null = cn.rewire(real, keep_degrees=False, proposals=2000, rng=1)
    assert (null.n_edges, len(null.arcs)) == (real.n_edges, len(real.arcs))
    assert np.mean(null.arcs[:, 0] < null.arcs[:, 1]) == pytest.approx(
        0.5, abs=2 / len(real.arcs) ** 0.5
    )
