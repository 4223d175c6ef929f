from collections import Counter
from functools import partial

import networkx as nx
import numpy as np
import pytest

import cliquenet as cn
from cliquenet.io.distribution import read_degrees
from cliquenet.models.degree_sequences import power_law

SIZES = {5: 10, 3: 200, 2: 500}
KARATE = nx.karate_club_graph()
GRAPHS = {
    "karate": KARATE,
    "lesmis": nx.les_miserables_graph(),
    "petersen": nx.petersen_graph(),
    "one clique": nx.complete_graph(6),
    "no edge": nx.empty_graph(3),
    "geometric": nx.random_geometric_graph(500, 0.06, seed=1),
    "hubs": nx.powerlaw_cluster_graph(1000, 3, 0.5, seed=1),
    "small world": nx.watts_strogatz_graph(500, 6, 0.1, seed=1),
}


def cliques_of(graph):
    return Counter(map(len, nx.find_cliques(graph)))


@pytest.mark.parametrize("name", GRAPHS)
@pytest.mark.parametrize("seed", range(3))
def test_cliques_and_degrees_are_exact(name, seed):
    sizes, degrees = cliques_of(GRAPHS[name]), [k for _, k in GRAPHS[name].degree]
    made = cn.configuration(sizes, degrees, rng=seed).to_networkx()
    assert cliques_of(made) == sizes
    assert [made.degree[v] for v in range(len(degrees))] == degrees


def test_every_tiny_input_is_met_exactly_or_refused():
    refusals = []
    for graph in nx.graph_atlas_g()[1:209]:  # All on up to six vertices.
        try:
            made = cn.configuration(graph, effort=0.02, rng=1).to_networkx()
        except cn.InfeasibleError as error:
            refusals.append((graph, str(error)))
        else:
            assert (cliques_of(made), dict(made.degree)) == (cliques_of(graph), dict(graph.degree))
    for graph, cause in refusals:  # The graph is a solution, so only the method's limits may show.
        assert not nx.is_chordal(graph)
        assert "budget" in cause or "one by one" in cause


def test_a_seed_repeats_a_network_and_seeds_differ():
    first = cn.configuration(KARATE)
    assert cn.configuration(KARATE, rng=first.info["seed"]) == first
    assert cn.configuration(KARATE, rng=1) != cn.configuration(KARATE, rng=2)


@pytest.mark.parametrize(
    ("sizes", "degrees", "cause"),
    [
        ({3: 100}, [4] * 50, "too few edges.*give 100.*need 201; raise"),
        ({3: 100}, [4] * 200, "too many edges.*give 400.*at most 300; lower"),
        ({10: 1, 2: 55}, [4] * 50, "too few vertices of degree 9 or more"),
        ({2: 1}, [1, 1, 1], "odd sum"),
        ({2: 4}, [4, 2, 2], "4 is too high for 3 vertices"),
        ({2: 1}, [1, 1, 0], "size 1"),
        ({3: 2}, [4, 4, 2, 1, 1], "degree 1 need 1 cliques of size 2"),
        ({2: 30}, [6] * 10, "within the budget.*may still be possible"),  # By Mantel's theorem.
    ],
)
def test_a_refusal_names_its_cause(sizes, degrees, cause):
    with pytest.raises(cn.InfeasibleError, match=cause):
        cn.configuration(sizes, degrees, effort=0.1, rng=1)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"degrees": 3},
        {"degrees": [1, -1]},
        {"degrees": [1.5, 0.5]},
        {"degrees": [1, np.nan]},
        {"degrees": ["1", "1"]},
        {"degrees": [1, 1], "mean_degree": 2},
        {"degree_exponent": 2.5},
        {"degree_exponent": 2.5, "mean_degree": 500},
        {"degree_exponent": 2.5, "mean_degree": 4, "grow_tail": True},
        {"degrees": [1, 1], "scale": 2**31},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises((TypeError, ValueError), match=r"degree|too many"):
        cn.configuration({2: 1}, **options)


def test_a_power_law_has_its_mean_and_its_slope():
    n, edges = 10**6, 3 * 10**6
    degrees = power_law(2.5, n, edges, np.random.default_rng(1))
    assert degrees.sum() == 2 * edges
    counts = np.bincount(degrees)
    # Strata leave a count within 2 of its mean, and the sum moves less than the largest degree.
    assert counts[5] / counts[10] == pytest.approx(2**2.5, rel=degrees.max() / counts[10])


@pytest.mark.parametrize("sizes", [SIZES, {1: 5, 4: 300, 3: 300}, cn.ScaleFree(3.5, 1000)])
def test_degrees_may_come_from_a_law(sizes):
    made = cn.configuration(sizes, degree_exponent=2.5, mean_degree=6, rng=1)
    assert cliques_of(made.to_networkx()) == (sizes if isinstance(sizes, dict) else sizes.sample(1))
    assert made.n_vertices == round(2 * made.n_edges / 6)


def test_a_scale_multiplies_the_cliques_and_may_grow_the_hubs():
    real = cn.configuration(SIZES, degree_exponent=2.5, mean_degree=4, n_vertices=550, rng=1)
    same, grown = (cn.configuration(real, scale=20, grow_tail=grows, rng=1) for grows in (0, 1))
    for made in same, grown:
        assert cn.clique_distribution(made) == {size: 20 * n for size, n in SIZES.items()}
        assert (made.n_vertices, made.n_edges) == (20 * 550, 20 * 1100)
    assert np.array_equal(same.degrees, np.repeat(real.degrees, 20))
    assert grown.degrees.max() > same.degrees.max()


def test_it_runs_in_experiments(tmp_path):
    options = {"degrees": [[4] * 150, np.full(100, 6)]}
    sweep = partial(cn.sweep, cn.configuration, [{3: 100}], 2, options=options, rng=1)
    grid = sweep(checkpoint=tmp_path / "runs.db")
    assert [runs.mean("n_vertices") for runs in grid.ensembles] == [150, 100]
    assert list(grid.to_dict()["degrees"]) == [0, 0, 1, 1]
    assert sweep(checkpoint=tmp_path / "runs.db") == grid
    report = cn.compare(nx.octahedral_graph(), 3, models=["configuration", "degrees only"], rng=1)
    assert "too few edges" in report.skipped["configuration"]
    assert "every degree" in str(cn.compare(KARATE, 3, models=["configuration"], rng=1))


@pytest.mark.parametrize(
    "text",
    [
        "2\n2\n1\n1\n",
        "2, 2, 1, 1",
        "\ufeffDegree\r\n2\r\n2\r\n1\r\n1",
        "# a path\n2.0\n2.0\n1.0\n1.0\n",
        "vertex;degree\na;2\nb;2\nc;1\nd;1\n",
        "degree,count,share\n2,2,0.5\n1,2,0.5\n",
    ],
)
def test_degrees_are_read_as_people_save_them(text, tmp_path):
    (tmp_path / "k.txt").write_bytes(text.encode())
    assert read_degrees(tmp_path / "k.txt").tolist() == [2, 2, 1, 1]


@pytest.mark.parametrize("text", ["", "0 2\n1 2\n", "2\n-1\n", "2\n1.5\n", "k\n1\n1\n"])
def test_an_unclear_file_of_degrees_is_refused(text, tmp_path):
    (tmp_path / "k.txt").write_text(text)
    with pytest.raises(cn.FormatError, match=r"k\.txt"):
        read_degrees(tmp_path / "k.txt")
