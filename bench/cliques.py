"""The questions about cliques."""

import json
import statistics
from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import comb
from typing import Any

import networkit
from networkx.algorithms.community import k_clique_communities

import cliquenet as cn
from cliquenet import _core
from families import parts
from harness import Bench, Row, agree, cost, duration, peak_growth, speedup, to_networkit

FACEBOOK = "facebook_combined.txt"
UNIT = "plain enumeration"


def _enumerate(network: cn.Network) -> dict[int, int]:
    """The unit of time: a census that visits every clique, as that of a sparse network does."""
    return _core.enumerated_census(network._graph, 1)


def _published(bench: Bench, name: str, key: str) -> dict[int, int]:
    counts = json.loads(bench.file("cliques.json").read_text())["files"][name][key]
    return {int(size): count for size, count in counts.items()}


def _within(work: str, seconds: float, most: float) -> Row:
    return Row(work, "", "", duration(seconds), f"≤ {duration(most)}", seconds <= most)


def _networkit_cliques(graph: networkit.Graph) -> Any:
    return networkit.clique.MaximalCliques(graph).run()


def census(bench: Bench) -> Iterator[Row]:
    ratios = []
    for name, known in json.loads(bench.file("expected.json").read_text())["files"].items():
        if known["maximal_cliques"] <= 10_000 or name == FACEBOOK:
            continue
        network = cn.read(bench.file(name))
        # The peers are timed finding the cliques, but not counting their sizes.
        ours, by_igraph, by_networkit = bench.alternate(
            partial(cn.clique_distribution, network, threads=1),
            network.to_igraph().maximal_cliques,
            partial(_networkit_cliques, to_networkit(network)),
        )
        listings = by_igraph.answer, by_networkit.answer.getCliques()
        agree(name, dict(ours.answer), *(dict(Counter(map(len, found))) for found in listings))
        best, peer = min((by_igraph.seconds, "igraph"), (by_networkit.seconds, "NetworKit"))
        ratios.append(best / ours.seconds)
        yield speedup(f"Census of {name.partition('.')[0]}", peer, ours.seconds, best, 10)
    mean = statistics.geometric_mean(ratios)
    yield Row(
        "Census, geometric mean", "the better peer", "", f"{mean:.3g}× faster", "≥ 20", mean >= 20
    )


def questions(bench: Bench) -> Iterator[Row]:
    for name in "wiki-Vote.txt", "Email-Enron.txt", "CA-CondMat.txt":
        network, short = cn.read(bench.file(name)), name.partition(".")[0]
        unit, counts, largest, communities, per_vertex = bench.alternate(
            partial(_enumerate, network),
            partial(cn.k_clique_counts, network, threads=1),
            partial(cn.maximum_clique, network, threads=1),
            partial(cn.clique_communities, network, 4, threads=1),
            partial(cn.cliques_per_vertex, network, threads=1),
            rounds=3 * bench.rounds,
        )
        agree(name, counts.answer, _published(bench, name, "k_clique_counts"))
        agree(name, len(communities.answer), _published(bench, name, "n_clique_communities")[4])
        agree(name, per_vertex.answer.sum(), sum(size * n for size, n in unit.answer.items()))
        agree(name, len(largest.answer), max(unit.answer))
        yield cost(f"All k-clique counts of {short}", UNIT, counts.seconds, unit.seconds, 2.5)
        yield cost(f"Cliques per vertex of {short}", UNIT, per_vertex.seconds, unit.seconds, 2)
        yield cost(f"Maximum clique of {short}", UNIT, largest.seconds, unit.seconds, 0.5)
        if short != "CA-CondMat":
            (peer,) = bench.alternate(network.to_igraph().clique_number)
            agree(name, len(largest.answer), peer.answer)
            yield speedup("The same", "igraph", largest.seconds, peer.seconds, 20)
        yield cost(f"Percolation of {short}, k = 4", UNIT, communities.seconds, unit.seconds, 10)
        if short == "CA-CondMat":
            (peer,) = bench.alternate(partial(_networkx_communities, network.to_networkx()))
            agree(name, Counter(communities.answer), Counter(peer.answer))
            yield speedup("The same", "networkx", communities.seconds, peer.seconds, 10)


def _networkx_communities(graph: Any) -> list[Any]:
    return list(k_clique_communities(graph, 4))


def shortcuts(bench: Bench) -> Iterator[Row]:
    """What the census gains where it need not enumerate, and pays where it must."""
    ratios = {}
    for name, known in json.loads(bench.file("expected.json").read_text())["files"].items():
        if known["maximal_cliques"] > 10_000 and name != FACEBOOK:
            network = cn.read(bench.file(name))
            ours, unit = bench.alternate(
                partial(cn.clique_distribution, network, threads=1),
                partial(_enumerate, network),
                rounds=5 * bench.rounds,
            )
            agree(name, dict(ours.answer), unit.answer)
            ratios[name.partition(".")[0]] = ours.seconds, unit.seconds
    worst = max(ratios, key=lambda name: ratios[name][0] / ratios[name][1])
    yield cost(
        f"Census at its worst of {len(ratios)} networks: {worst}", UNIT, *ratios[worst], 1.05
    )

    (ours,) = bench.alternate(partial(cn.clique_distribution, parts(90, 3), threads=1))
    agree("30 parts of 3", dict(ours.answer), {30: 3**30})
    yield _within("Census of 30 parts of 3, with 3³⁰ cliques", ours.seconds, 1)

    sizes = cn.ScaleFree(2.6, 10**7).sample(rng=1)
    (growth,) = bench.alternate(partial(cn.hierarchical, sizes, rng=1), rounds=1)
    (recount,) = bench.alternate(partial(cn.clique_distribution, growth.answer, threads=1))
    agree("the recount", recount.answer, sizes)
    yield cost("Recount, α = 2.6, M = 10⁷", "its growth", recount.seconds, growth.seconds, 0.5)


def dense(bench: Bench) -> Iterator[Row]:
    """Large structures with simple answers."""
    bipartite, group, moon = parts(2000, 1000), parts(2000, 1), parts(2001, 3)
    (ours,) = bench.alternate(partial(cn.clique_distribution, bipartite, threads=1))
    (peer,) = bench.alternate(bipartite.to_igraph().maximal_cliques, rounds=1)
    agree("K(1000, 1000)", dict(ours.answer), Counter(map(len, peer.answer)))
    yield speedup("Census of K(1000, 1000)", "igraph", ours.seconds, peer.seconds, 5)

    counts, regrown = bench.alternate(
        partial(cn.k_clique_counts, group, threads=1),
        partial(cn.surrogate, group, rng=1, threads=1),
    )
    agree("one group", counts.answer, {k: comb(2000, k) for k in range(1, 2001)})
    agree("one group", group.n_edges, regrown.answer.n_edges)
    yield _within("All k-clique counts of one group of 2,000", counts.seconds, 0.2)
    yield _within("Its surrogate", regrown.seconds, 0.5)

    largest, sizes = bench.alternate(
        partial(cn.clique_number, moon, threads=1), partial(cn.clique_distribution, moon, threads=1)
    )
    agree("667 parts", {largest.answer: 3**667}, dict(sizes.answer))
    yield cost("Maximum clique of 667 parts of 3", "its census", largest.seconds, sizes.seconds, 1)

    network = cn.read(bench.file(FACEBOOK))
    joined, triangles = bench.alternate(
        partial(cn.clique_communities, network, 3, threads=1),
        partial(cn.k_clique_counts, network, 3, threads=1),
    )
    work = "Percolation of facebook_combined, k = 3"
    yield cost(work, "its count of triangles", joined.seconds, triangles.seconds, 5)


def facebook(bench: Bench) -> Iterator[Row]:
    path = bench.file(FACEBOOK)
    network = cn.read(path)
    two, one, counts, per_vertex, largest = bench.alternate(
        partial(cn.clique_distribution, network, threads=2),
        partial(cn.clique_distribution, network, threads=1),
        partial(cn.k_clique_counts, network, threads=1),
        partial(cn.cliques_per_vertex, network, threads=1),
        partial(cn.maximum_clique, network, threads=1),
    )
    (unit,) = bench.alternate(partial(_enumerate, network), rounds=1)
    n_bytes, n_cliques = peak_growth(
        f"net = cn.read({str(path)!r})", "cn.clique_distribution(net, 2).n_cliques"
    )
    known = _published(bench, FACEBOOK, "clique_size_histogram")
    agree(FACEBOOK, known, dict(one.answer), dict(two.answer), unit.answer)
    agree(FACEBOOK, n_cliques, sum(known.values()))
    agree(FACEBOOK, per_vertex.answer.sum(), sum(size * n for size, n in known.items()))
    agree(FACEBOOK, max(known), len(largest.answer), max(counts.answer))
    agree(FACEBOOK, known[max(known)], counts.answer[max(known)])

    yield speedup("Census of facebook_combined", UNIT, one.seconds, unit.seconds, 4)
    yield speedup("The same, two threads", "one thread", two.seconds, one.seconds, 1.8)
    memory = f"{n_bytes / 1e6:.0f} MB", "≤ 256 MB", n_bytes <= 256e6
    yield Row(f"Its peak memory on two threads, for {n_cliques:,} cliques", "", "", *memory)
    yield Row("Its cliques per vertex", "", "", duration(per_vertex.seconds))
    n_complete = sum(counts.answer.values())
    yield Row(f"All its k-clique counts, {n_complete:.2g} in all", "", "", duration(counts.seconds))
    yield _within("Its maximum clique", largest.seconds, 0.02)


GROUPS = [census, questions, shortcuts, dense, facebook]
