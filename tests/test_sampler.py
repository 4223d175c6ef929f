"""Growth selects with exactly the paper's probabilities, and these tests can tell if not."""

import random
from collections import Counter

import numpy as np
import pytest

import cliquenet as cn
import reference
from cliquenet import _core

OVERLAPS = {
    9: lambda size: [size - 1],
    2: lambda size: [min(2, size - 1)],
    None: lambda size: range(1, size),
}
NEVER = 2**31


def frequencies(sizes, cap, exponent, hub_degree, n_draws=12_000):
    counts = dict(Counter(sizes))
    graphs = (_core.grow(counts, cap, exponent, seed, hub_degree)[0] for seed in range(n_draws))
    by_bytes = Counter(graph.edge_ends().tobytes() for graph in graphs)
    return Counter(
        {
            tuple(map(tuple, np.frombuffer(key, np.int64).reshape(-1, 2).tolist())): n
            for key, n in by_bytes.items()
        }
    )


@pytest.mark.parametrize("hub_degree", [NEVER, 0], ids=["scans", "every vertex a hub"])
@pytest.mark.parametrize("exponent", [1, 0, 0.5, 2, -1])
@pytest.mark.parametrize(
    ("sizes", "cap"), [([4, 4, 4, 3, 2], 9), ([5, 4, 3], 2), ([4, 3, 3], None)]
)
def test_tiny_outcomes_have_their_exact_probabilities(sizes, cap, exponent, hub_degree):
    exact = reference.growth_probabilities(sizes, OVERLAPS[cap], exponent)
    assert reference.fit(frequencies(sizes, cap, exponent, hub_degree), exact) > 1e-4


def stored_clique_growth(sizes, generator):
    """The tempting shortcut, biased on purpose: take a subset of a stored clique."""
    neighbours, cliques = [], []
    for size in sizes:
        selected = generator.sample(generator.choice(cliques), size - 1) if cliques else []
        first = len(neighbours)
        reference.add_clique(neighbours, selected, size)
        cliques.append([*selected, *range(first, len(neighbours))])
    return reference.edges_of(neighbours)


def test_the_tiny_test_catches_a_biased_sampler():
    sizes = [4, 4, 4, 3, 2]
    exact = reference.growth_probabilities(sizes, OVERLAPS[9], 1)
    generator = random.Random(1)
    assert (
        reference.fit(Counter(stored_clique_growth(sizes, generator) for _ in range(12_000)), exact)
        < 1e-9
    )
    assert reference.fit(frequencies(sizes, 9, 1.5, NEVER), exact) < 1e-9


def replay_scores(network, first_size, exponent):
    """How many standard errors a dense growth's selections lie from literal ones, in six traits."""
    graph = network.to_networkx()
    generator = random.Random(0)
    neighbours = []
    reference.add_clique(neighbours, [], first_size)

    def traits(selected):
        degrees, ages = np.log([len(neighbours[v]) for v in selected]), np.log1p(selected)
        return np.array(
            [summary(values) for values in (degrees, ages) for summary in (np.mean, min, max)]
        )

    differences = []
    for vertex in range(first_size, network.n_vertices):
        selected = [v for v in graph[vertex] if v < vertex]
        literal = reference.select(neighbours, len(selected), exponent, generator)
        differences.append(traits(selected) - traits(literal))
        reference.add_clique(neighbours, selected, len(selected) + 1)
    return np.mean(differences, axis=0) / np.std(differences, axis=0) * np.sqrt(len(differences))


REPLAYED = {12: 20, 7: 300, 5: 900, 4: 1200, 3: 1000, 2: 200}


# Weak attachment grows few hubs, so it starts from a clique of them.
@pytest.mark.parametrize(("exponent", "first_size"), [(1, 13), (1.5, 13), (0, 130), (0.5, 130)])
def test_a_large_growth_replays_like_the_literal_rule(exponent, first_size):
    network = cn.hierarchical({first_size: 1, **REPLAYED}, attachment=exponent, rng=1)
    assert network.info["n_hub_draws"] > 300
    assert np.abs(replay_scores(network, first_size, exponent)).max() < 3.5


def test_the_replay_catches_a_biased_sampler():
    sizes = [size for size, count in REPLAYED.items() for _ in range(count)]
    stored = cn.Network.from_indices(
        stored_clique_growth(sizes, random.Random(1)), 12 + len(sizes) - 1
    )
    assert np.abs(replay_scores(stored, 12, 1)).max() > 7
    assert np.abs(replay_scores(cn.hierarchical(REPLAYED, attachment=0.85, rng=1), 12, 1)).max() > 7
