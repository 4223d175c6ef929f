from itertools import islice

import networkx as nx
import pytest
from hypothesis import given

import cliquenet as cn
import reference
from support import expected, graphs, histogram, moon_moser, public_network, shared_names

pytestmark = pytest.mark.usefixtures("cpu_path")


@given(graphs(max_vertices=30))
def test_census_and_listing_match_networkx(graph):
    assert (
        cn.clique_distribution(graph, threads=1)
        == cn.clique_distribution(graph, threads=3)
        == reference.census(graph)
    )
    assert sorted(cn.maximal_cliques(graph)) == sorted(
        tuple(sorted(clique)) for clique in nx.find_cliques(graph)
    )


@pytest.mark.parametrize("n", [63, 64, 65, 66, 67, 128, 129, 130, 131, 200])
def test_candidate_sets_of_every_width(n):
    graph = nx.complete_graph(n)
    graph.remove_edges_from((i, n - 1 - 3 * i) for i in range(7))
    graph.add_edges_from((n + i, v) for i in range(3) for v in range(i, n, 2 + i))
    assert cn.clique_distribution(graph) == reference.census(graph)
    assert set(map(frozenset, cn.maximal_cliques(graph))) == set(
        map(frozenset, nx.find_cliques(graph))
    )


@pytest.mark.parametrize("name", shared_names())
def test_public_histograms(name):
    known = expected()[name]["clique_size_histogram"]
    if known is None:
        pytest.skip("869 million cliques: counted in bench/")
    assert cn.clique_distribution(public_network(name)) == histogram(known)


def test_the_listing_is_lazy_and_resumes_across_batches():
    assert len(set(islice(cn.maximal_cliques(moon_moser(40)), 3000))) == 3000
    assert len(set(cn.maximal_cliques(moon_moser(8)))) == 3**8


def test_cliques_come_in_labels():
    graph = nx.Graph([("a", (1, 2)), ((1, 2), 3.5)])
    graph.add_node("alone")
    assert set(cn.maximal_cliques(graph)) == {("a", (1, 2)), ((1, 2), 3.5), ("alone",)}


def test_progress_goes_to_stderr(capsys):
    assert cn.clique_distribution(moon_moser(5), progress=True) == {5: 243}
    output = capsys.readouterr()
    assert "243 cliques" in output.err
    assert not output.out


def test_bad_arguments_fail_at_the_call():
    with pytest.raises(TypeError, match="read"):
        cn.maximal_cliques("net.txt")
    with pytest.raises(ValueError, match="threads"):
        cn.clique_distribution(moon_moser(1), threads=0)
