import pickle

import networkx as nx
import numpy as np
import pytest

import cliquenet as cn


def distribution_of(degrees):
    counts = np.bincount(degrees)
    return cn.DegreeDistribution(counts, counts / counts.sum())


def test_plain_and_binned_distributions():
    graph = nx.barabasi_albert_graph(500, 2, seed=1)
    found = cn.degree_distribution(graph)
    assert found.counts.tolist() == nx.degree_histogram(graph)
    assert np.asarray(found).sum() == pytest.approx(1)
    assert pickle.loads(pickle.dumps(found)) == found
    assert not pickle.loads(pickle.dumps(found)).counts.flags.writeable
    flat = distribution_of(np.arange(1, 201)).log_binned()
    assert flat.densities == pytest.approx(1 / 200)
    assert 10 < len(flat.degrees) < 20


def test_the_reference_maximum_likelihood_value():
    graph = nx.havel_hakimi_graph([1] * 16 + [2] * 4 + [3] * 2 + [4, 8])
    assert cn.degree_exponent(graph, 1, method="mle").value == pytest.approx(2.34293, abs=1e-5)


@pytest.mark.parametrize("k_max", [100, 10**7])
@pytest.mark.parametrize("method", ["slope", "mle"])
def test_both_estimates_recover_a_power_law(method, k_max):
    fit = distribution_of(np.random.default_rng(1).zipf(2.5, 400_000)).exponent(5, k_max, method)
    assert fit.value == pytest.approx(2.5, abs=0.1 if method == "slope" else 0.03)
    assert 0 < fit.error < 0.1


def test_the_likelihood_error_is_the_scatter_of_repeated_fits():
    generator = np.random.default_rng(2)
    fits = [distribution_of(generator.zipf(3, 3000)).exponent(2, method="mle") for _ in range(200)]
    assert np.std([fit.value for fit in fits]) == pytest.approx(
        np.mean([fit.error for fit in fits]), rel=0.15
    )


@pytest.mark.parametrize("method", ["slope", "mle"])
def test_what_cannot_be_fitted_says_why(method):
    for graph in nx.Graph(), nx.cycle_graph(50), nx.path_graph(4):
        with pytest.raises(ValueError, match="too little data"):
            cn.degree_exponent(graph, 1, method=method)
    with pytest.raises(ValueError, match="does not fall"):
        distribution_of(np.repeat(np.arange(1, 30), np.arange(1, 30))).exponent(1, 29, method)
    with pytest.raises(ValueError, match="k_max"):
        cn.degree_exponent(nx.path_graph(4), 5, 2, method)
