"""The questions about cliques, against networkx, igraph, closed forms and published counts."""

import json
import sys
from collections import Counter
from itertools import combinations, islice
from math import comb, prod

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from networkx.algorithms.community import k_clique_communities

import cliquenet as cn
import reference
from cliquenet import _core
from cliquenet.cli import execute
from cliquenet.measures import cliques
from cliquenet.measures.cliques import census_within
from support import (
    expected,
    graphs,
    histogram,
    moon_moser,
    press_ctrl_c_in,
    public_network,
    seeds,
    shared_file,
    shared_names,
)

KARATE = nx.karate_club_graph()
on_both_cpu_paths = pytest.mark.usefixtures("cpu_path")


def network_of(is_edge):
    return cn.Network.from_indices(np.argwhere(np.triu(is_edge, 1)), len(is_edge))


def random_network(n, density, seed=1):
    return network_of(np.random.default_rng(seed).random((n, n)) < density)


def multipartite(sizes):
    part = np.repeat(np.arange(len(sizes)), sizes)
    return network_of(part[:, None] != part)


def nearly_bipartite():
    """Neighbourhoods of several words, and triangles only on a few edges within one side."""
    is_edge = np.random.default_rng(1).random((600, 600)) < 0.5
    is_edge[:300, :300] = is_edge[300:, 300:] = False
    is_edge[range(0, 90, 3), range(1, 91, 3)] = is_edge[range(1, 31, 3), range(2, 32, 3)] = True
    return network_of(is_edge).shuffled(1)


def join(pieces, seed):
    """Every vertex of each piece adjacent to all of the others, in a random order."""
    is_edge = ~np.eye(sum(map(len, pieces)), dtype=bool)
    start = 0
    for piece in pieces:
        is_edge[start : start + len(piece), start : start + len(piece)] = nx.to_numpy_array(piece)
        start += len(piece)
    order = np.random.default_rng(seed).permutation(start)
    return network_of(is_edge[np.ix_(order, order)]), order


def product(polynomials):
    result = {0: 1}
    for factor in polynomials:
        terms, result = result, Counter()
        for size, count in terms.items():
            for more, times in factor.items():
                result[size + more] += count * times
    return {size: count for size, count in result.items() if size}


def all_cliques(graph):
    return Counter(map(len, cn.as_network(graph).to_igraph().cliques()))


def enumerated(network):
    return _core.enumerated_census(network._graph, 1)


def induced(network, is_kept):
    return cn.Network(network._graph.induced(np.flatnonzero(is_kept).astype(np.uint32)))


def as_sets(cliques):
    return Counter(map(frozenset, cliques))


@on_both_cpu_paths
@given(graphs(max_vertices=30))
def test_census_and_listing_match_networkx(graph):
    found = sorted(tuple(sorted(clique)) for clique in nx.find_cliques(graph))
    assert sorted(cn.maximal_cliques(graph)) == found
    assert cn.clique_distribution(graph, threads=1) == Counter(map(len, found))
    assert cn.clique_distribution(graph, threads=3) == Counter(map(len, found))
    assert cn.cliques_per_vertex(graph, threads=3).tolist() == [
        sum(v in clique for clique in found) for v in graph
    ]


@on_both_cpu_paths
@given(graphs(max_vertices=26, min_vertices=1), st.integers(0, 9), st.data())
def test_the_listing_takes_conditions(graph, min_size, data):
    required = data.draw(st.lists(st.sampled_from(list(graph)), max_size=3))
    assert as_sets(cn.maximal_cliques(graph, min_size, required)) == as_sets(
        clique
        for clique in nx.find_cliques(graph)
        if len(clique) >= min_size and set(required) <= set(clique)
    )


@on_both_cpu_paths
@given(graphs(max_vertices=16), st.integers(1, 7))
def test_k_clique_counts_match_igraph(graph, k_max):
    counts = all_cliques(graph)
    assert cn.k_clique_counts(graph, threads=3) == counts
    assert cn.k_clique_counts(graph, k_max, 1) == {k: n for k, n in counts.items() if k <= k_max}


@on_both_cpu_paths
@given(graphs(max_vertices=45))
def test_the_maximum_clique_matches_igraph_whatever_the_threads(graph):
    clique = cn.maximum_clique(graph, threads=1)
    assert len(clique) == cn.as_network(graph).to_igraph().clique_number()
    assert all(graph.has_edge(*pair) for pair in combinations(clique, 2))
    assert cn.maximum_clique(graph, threads=4) == clique
    assert cn.clique_number(graph) == len(clique)
    assert cn.degeneracy(graph) == max(nx.core_number(graph).values(), default=0)


@on_both_cpu_paths
@given(graphs(max_vertices=22), st.integers(2, 7))
def test_communities_match_networkx(graph, k):
    found = cn.clique_communities(graph, k, threads=1)
    assert as_sets(found) == as_sets(k_clique_communities(graph, k))
    assert list(map(len, found)) == sorted(map(len, found), reverse=True)
    assert cn.clique_communities(graph, k, threads=3) == found


@pytest.mark.parametrize("k", [4, 8, 9])
def test_communities_of_many_cliques_match_their_shared_subsets(k):
    network = random_network(60, 0.62)
    classes = nx.utils.UnionFind()
    for clique in network.to_igraph().maximal_cliques(min=k):
        classes.union(*combinations(sorted(clique), k - 1))
    wanted = [frozenset().union(*subsets) for subsets in classes.to_sets()]
    assert len(wanted) > 1 or k == 4
    assert as_sets(cn.clique_communities(network, k)) == as_sets(wanted)


@on_both_cpu_paths
@pytest.mark.parametrize(
    "network", [random_network(1500, 0.014), random_network(200, 0.1), nearly_bipartite()]
)
def test_triangle_communities_match_their_shared_edges(network):
    classes = nx.utils.UnionFind()
    for triangle in network.to_igraph().list_triangles():
        classes.union(*combinations(sorted(triangle), 2))
    wanted = as_sets(frozenset().union(*edges) for edges in classes.to_sets())
    assert len(wanted) > 1
    assert as_sets(cn.clique_communities(network, 3)) == wanted


def test_wide_roots_whose_candidates_are_mostly_alone():
    network = nearly_bipartite()
    wanted = Counter(map(len, network.to_igraph().maximal_cliques()))
    assert cn.clique_distribution(network) == wanted


@pytest.mark.parametrize("k", [2, 3])
def test_small_k_stores_no_cliques(k):
    assert cn.clique_communities(moon_moser(50), k) == [frozenset(range(150))]


@on_both_cpu_paths
def test_wide_roots_outside_the_dense_core():
    """So many groups that most have no place in the core's bit matrix."""
    group = nx.complete_graph(70)
    group.remove_edges_from([(0, 1), (1, 2), (68, 69)])
    edges = np.concatenate([np.array(group.edges) + 70 * i for i in range(70)])
    network = cn.Network.from_indices(edges, 70 * 70).shuffled(1)
    assert cn.clique_distribution(network) == {67: 140, 68: 140}
    assert cn.k_clique_counts(network, 3)[3] == 70 * sum(nx.triangles(group).values()) // 3
    assert list(map(len, cn.clique_communities(network, 3))) == [70] * 70


def test_a_giant_group_has_binomial_counts():
    network = cn.Network.from_groups([range(300), range(290, 400)]).shuffled(1)
    wanted = {k: comb(300, k) + comb(110, k) - comb(10, k) for k in range(1, 301)}
    assert cn.k_clique_counts(network) == wanted


@on_both_cpu_paths
@pytest.mark.parametrize("n", [63, 64, 65, 66, 67, 128, 129, 130, 131, 200, 260])
def test_candidate_sets_of_every_width(n):
    is_edge = np.ones((n + 3, n + 3), bool)
    is_edge[range(4), range(n - 1, n - 13, -3)] = False
    is_edge[:, n:] = np.arange(n + 3)[:, None] % [2, 3, 4] == 0
    network = network_of(is_edge)
    found = list(map(frozenset, network.to_igraph().maximal_cliques()))
    largest = max(map(len, found))
    assert cn.clique_distribution(network) == Counter(map(len, found))
    assert as_sets(cn.maximal_cliques(network)) == as_sets(found)
    assert as_sets(cn.maximal_cliques(network, largest)) == as_sets(
        clique for clique in found if len(clique) == largest
    )
    assert frozenset(cn.maximum_clique(network)) in {c for c in found if len(c) == largest}
    for k in n // 2, largest:
        assert as_sets(cn.clique_communities(network, k)) == as_sets(
            k_clique_communities(None, k, found)
        )


@pytest.mark.parametrize("n_pieces", [9, 17, 35, 70])
def test_a_maximum_clique_that_greed_misses(n_pieces):
    """In each piece the hub of a star hides a triangle."""
    piece = nx.disjoint_union(nx.star_graph(4), nx.complete_graph(3))
    network, order = join([piece] * n_pieces, seed=1)
    assert cn.maximum_clique(network) == tuple(np.flatnonzero(order % 8 >= 5))


# The tests of products need long, dense searches: the small graphs above never reach them.
@on_both_cpu_paths
@pytest.mark.parametrize(("n_pieces", "seed"), [(7, 1), (7, 2), (12, 3), (20, 4)])
def test_the_counts_of_a_join_are_products(n_pieces, seed):
    pieces = [nx.gnp_random_graph(7, 0.55, seed=100 * seed + i) for i in range(n_pieces)]
    network, order = join(pieces, seed)
    maximal = list(map(reference.census, pieces))
    assert cn.clique_distribution(network) == product(maximal)

    counts = product({0: 1, **all_cliques(piece)} for piece in pieces)
    assert cn.k_clique_counts(network) == counts
    assert cn.k_clique_counts(network, 9) == {k: counts[k] for k in range(1, 10)}

    n_cliques = prod(sum(each.values()) for each in maximal)
    through = [
        n_cliques // sum(sizes.values()) * nx.number_of_cliques(piece, v)
        for piece, sizes in zip(pieces, maximal, strict=True)
        for v in piece
    ]
    assert cn.cliques_per_vertex(network).tolist() == [through[v] for v in order]


@on_both_cpu_paths
@pytest.mark.parametrize("seed", range(2))
def test_products_agree_with_enumeration_where_nothing_factors(seed):
    network = random_network(58, 0.92, seed)
    sizes = enumerated(network)
    assert cn.clique_distribution(network, threads=1) == sizes
    assert cn.clique_distribution(network, threads=4096) == sizes  # Each cache is then tiny.
    through = cn.cliques_per_vertex(network)
    assert through.sum() == sum(size * count for size, count in sizes.items())
    around = induced(network, network.to_scipy().toarray()[31] == 1)
    assert through[31] == sum(enumerated(around).values())
    assert len(list(cn.maximal_cliques(network, max(sizes)))) == sizes[max(sizes)]

    counts = cn.k_clique_counts(network)
    assert (max(counts), counts[max(counts)]) == (max(sizes), sizes[max(sizes)])
    assert cn.k_clique_counts(network, 12) == {k: counts[k] for k in range(1, 13)}
    with_vertex = Counter(product([{1: 1}, {0: 1, **cn.k_clique_counts(around)}]))
    without_it = Counter(cn.k_clique_counts(induced(network, np.arange(58) != 31)))
    assert counts == with_vertex + without_it


@pytest.mark.parametrize(("n_parts", "size"), [(21, 3), (30, 3), (41, 3), (50, 3), (7, 24)])
def test_counts_beyond_32_and_64_bits_are_exact(n_parts, size):
    network = multipartite([size] * n_parts)
    assert cn.clique_distribution(network) == {n_parts: size**n_parts}
    assert cn.k_clique_counts(network) == {
        k: comb(n_parts, k) * size**k for k in range(1, n_parts + 1)
    }


def test_the_subsets_of_one_large_clique():
    assert cn.k_clique_counts(multipartite([1] * 150)) == {k: comb(150, k) for k in range(1, 151)}


def test_a_count_by_vertex_is_exact_or_refused():
    assert set(cn.cliques_per_vertex(moon_moser(40)).tolist()) == {3**39}
    for network in moon_moser(41), moon_moser(60), multipartite([2] * 64):
        with pytest.raises(OverflowError, match="2\\^63"):
            cn.cliques_per_vertex(network)


@given(st.integers(2, 40), st.integers(0, 3), seeds)
def test_chordal_and_nearly_chordal_graphs_are_counted_right(n, n_flips, seed):
    random = np.random.default_rng(seed)
    graph = nx.empty_graph(n)
    for v in range(1, n):  # Every graph in this order arises: some of a host's clique as parents.
        host = int(random.integers(v))
        clique = [u for u in graph[host] if u < host] + [host]
        graph.add_edges_from((u, v) for u in clique if random.random() < 0.85)
    for _ in range(n_flips):
        u, v = random.choice(n, 2, replace=False).tolist()
        (graph.remove_edge if graph.has_edge(u, v) else graph.add_edge)(u, v)
    assert cn.clique_distribution(graph) == reference.census(graph)


def test_every_graph_of_five_vertices_in_every_order():
    pairs = list(combinations(range(5), 2))
    for chosen in range(2 ** len(pairs)):
        edges = [pair for i, pair in enumerate(pairs) if chosen >> i & 1]
        network = cn.Network.from_indices(edges, 5)
        assert cn.clique_distribution(network, 1) == enumerated(network)


@pytest.mark.parametrize("overlap", ["dense", "random"])
def test_one_wrong_edge_in_a_large_grown_network_is_noticed(overlap):
    sizes = cn.ScaleFree(2.4, 40_000).sample(rng=1)
    network = cn.hierarchical(sizes, overlap=overlap, rng=1)
    assert cn.clique_distribution(network, 1) == cn.clique_distribution(network, 3) == sizes
    n, edges = network.n_vertices, network.edges
    for changed in (
        edges[1:],
        np.vstack([edges, [[n - 2, n - 1]]]),
        np.vstack([edges, [[n // 2, n // 3]]]),
    ):
        other = cn.Network.from_indices(changed, n)
        assert cn.clique_distribution(other, 3) == enumerated(other) != sizes


def test_a_census_within_a_budget():
    assert census_within(moon_moser(4), 81) == {4: 81}
    assert census_within(moon_moser(4), 80) is None
    assert census_within(random_network(300, 0.9), 1000) is None


@pytest.mark.parametrize("name", shared_names())
def test_public_histograms(name):
    known = expected()[name]["clique_size_histogram"] or published(name)["clique_size_histogram"]
    assert cn.clique_distribution(public_network(name)) == histogram(known)
    assert cn.clique_number(public_network(name)) == max(histogram(known))


def published(name):
    return json.loads(shared_file("cliques.json").read_text())["files"][name]


@pytest.mark.parametrize(
    "name", ["wiki-Vote.txt", "Email-Enron.txt", "CA-CondMat.txt", "CA-GrQc.txt"]
)
def test_public_k_cliques_and_communities(name):
    known, network = published(name), public_network(name)
    assert cn.k_clique_counts(network) == histogram(known["k_clique_counts"])
    for k, n_communities in histogram(known["n_clique_communities"]).items():
        assert len(cn.clique_communities(network, k)) == n_communities


def test_the_listing_is_lazy_and_resumes_across_batches():
    assert len(set(islice(cn.maximal_cliques(moon_moser(40)), 3000))) == 3000
    assert len(set(cn.maximal_cliques(moon_moser(8)))) == 3**8


def test_conditions_prune_a_hopeless_listing():
    network = moon_moser(40)
    assert list(cn.maximal_cliques(network, min_size=41)) == []
    assert len(list(cn.maximal_cliques(network, containing=range(0, 114, 3)))) == 9


def test_communities_that_cannot_fit_are_refused(monkeypatch):
    monkeypatch.setattr(cliques, "memory_left", lambda: (10**8, "this machine"))
    with pytest.raises(MemoryError, match=r"k = 4 .* 0\.1 GB"):
        cn.clique_communities(moon_moser(40), 4)
    assert cn.clique_communities(moon_moser(40), 41) == []


def test_answers_come_in_labels():
    graph = nx.Graph([("a", (1, 2)), ((1, 2), 3.5), (3.5, "b"), ("b", (1, 2))])
    graph.add_node("alone")
    triangle = (1, 2), 3.5, "b"
    assert set(cn.maximal_cliques(graph)) == {("a", (1, 2)), triangle, ("alone",)}
    assert list(cn.maximal_cliques(graph, containing=["alone"])) == [("alone",)]
    assert list(cn.maximal_cliques(graph, containing={(1, 2), "b"})) == [triangle]
    assert cn.maximum_clique(graph) == triangle
    assert cn.clique_communities(graph, 3) == [frozenset(triangle)]


def test_an_empty_graph_and_a_size_beyond_any():
    empty = nx.Graph()
    assert (cn.maximum_clique(empty), cn.k_clique_counts(empty)) == ((), {})
    assert cn.clique_communities(empty, 2) == cn.cliques_per_vertex(empty).tolist() == []
    assert cn.clique_communities(KARATE, 10**30) == list(cn.maximal_cliques(KARATE, 10**30)) == []
    assert cn.k_clique_counts(KARATE, 10**30) == all_cliques(KARATE)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: cn.maximal_cliques("net.txt"), TypeError, "read"),
        (lambda: cn.maximal_cliques(KARATE, containing=[34]), ValueError, "34"),
        (lambda: cn.maximal_cliques(KARATE, containing="Ada"), TypeError, r"\['Ada'\]"),
        (lambda: cn.maximal_cliques(KARATE, containing=3), TypeError, r"\[3\]"),
        (lambda: cn.maximal_cliques(KARATE, min_size=-1), ValueError, "min_size"),
        (lambda: cn.clique_distribution(KARATE, threads=0), ValueError, "threads"),
        (lambda: cn.k_clique_counts(KARATE, 0), ValueError, "k_max must be at least 1"),
        (lambda: cn.clique_communities(KARATE, 1), ValueError, "k must be at least 2"),
        (lambda: cn.clique_communities(KARATE, 2.5), ValueError, "whole"),
    ],
)
def test_bad_arguments_fail_at_the_call(call, error, message):
    with pytest.raises(error, match=message):
        call()


QUESTIONS = {
    "census": cn.clique_distribution,
    "cliques per vertex": cn.cliques_per_vertex,
    "k-cliques": cn.k_clique_counts,
    "maximum clique": cn.maximum_clique,
    "communities": lambda graph, **options: cn.clique_communities(graph, 4, **options),
}


@pytest.mark.parametrize("caption", QUESTIONS)
def test_progress_goes_to_stderr_and_ends_complete(caption, capsys):
    QUESTIONS[caption](KARATE, progress=True)
    output = capsys.readouterr()
    assert f"{caption}: 100%" in output.err
    assert not output.out


@pytest.mark.parametrize("k", [2, 3])
def test_the_progress_of_small_communities_ends_complete(k, capsys):
    cn.clique_communities(KARATE, k, progress=True)
    assert "communities: 100%" in capsys.readouterr().err


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("caption", QUESTIONS)
def test_ctrl_c_ends_a_hopeless_search(caption, threads):
    hopeless = random_network(400, 0.93)
    press_ctrl_c_in(0.05)
    with pytest.raises(KeyboardInterrupt):
        QUESTIONS[caption](hopeless, threads=threads)


def test_the_answers_can_be_named_as_measures():
    names = ["clique_number", "degeneracy", "k_clique_counts"]
    runs = cn.ensemble(cn.hierarchical, {4: 3}, 2, measures={n: n for n in names}, rng=1)
    assert [runs[name][1].tolist() for name in names] == [4, 3, [0, 6, 12, 10, 3]]


@pytest.fixture
def ask(tmp_path, monkeypatch, capsys):
    """Runs `cliquenet cliques` on these rows, and gives its stdout, or its error."""

    def ask(rows, *flags):
        path = tmp_path / "net.txt"
        path.write_text(rows, "utf-8")
        monkeypatch.setattr(sys, "argv", ["cliquenet", "cliques", str(path), *flags])
        with pytest.raises(SystemExit) as ended:
            execute()
        return ended.value.code or capsys.readouterr().out

    return ask


KITE = "1 2\n1 3\n2 3\n3 4\n"


def test_the_command_answers_in_text(ask):
    assert ask(KITE) == "clique number: 3\ndegeneracy: 2\nmaximum clique: 1\t2\t3\n"
    assert ask(KITE, "--k-max", "2") == "1\t4\n2\t4\n"
    assert ask(KITE, "--containing", "4", "--containing", "3") == "3\t4\n"
    assert ask("Zoe\u0308 Al\nAl Bo\n", "--containing", "Zo\xeb").endswith("\tAl\n")
    assert ask(KITE, "--min-size", "3", "--communities", "2") == (
        "clique communities:\n1\t2\t3\t4\n\nmaximal cliques:\n1\t2\t3\n"
    )


def test_the_command_answers_in_json(ask):
    flags = "--json --maximum --k-counts --per-vertex --communities 4 --list"
    answers = json.loads(ask(KITE, *flags.split()))
    assert sorted(answers.pop("maximal_cliques")) == [[1, 2, 3], [3, 4]]
    assert answers == {
        "clique_number": 3,
        "degeneracy": 2,
        "maximum_clique": [1, 2, 3],
        "k_clique_counts": {"1": 4, "2": 4, "3": 1},
        "cliques_per_vertex": [[1, 1], [2, 1], [3, 2], [4, 1]],
        "clique_communities": [],
    }


def test_the_command_names_what_is_wrong(ask):
    assert "--communities must be at least 2" in ask(KITE, "--communities", "1")
    assert "no vertex is labelled '9'" in ask(KITE, "--containing", "9")
