"""The census, paths and ensembles."""

import json
import statistics
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

import igraph
import networkit

import cliquenet as cn
from harness import Bench, Row, agree, duration, peak_growth, speedup, to_networkit

FACEBOOK = "facebook_combined.txt"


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
        least = 3 if name in ("wiki-Vote.txt", "Email-Enron.txt") else 2
        yield speedup(f"Census of {name.partition('.')[0]}", peer, ours.seconds, best, least)
    mean = statistics.geometric_mean(ratios)
    yield Row(
        "Census, geometric mean", "the better peer", "", f"{mean:.3g}× faster", "≥ 5", mean >= 5
    )


def facebook(bench: Bench) -> Iterator[Row]:
    path = bench.file(FACEBOOK)
    two, one = bench.alternate(*(partial(cn.clique_distribution, cn.read(path), n) for n in (2, 1)))
    n_bytes, n_cliques = peak_growth(
        f"net = cn.read({str(path)!r})", "cn.clique_distribution(net, 2, progress=True).n_cliques"
    )
    agree(FACEBOOK, one.answer, two.answer)
    agree(FACEBOOK, n_cliques, one.answer.n_cliques)
    yield speedup(
        "Census of facebook_combined, two threads", "one thread", two.seconds, one.seconds, 1.8
    )
    yield Row(f"Its peak memory, for {n_cliques:,} cliques", "", "", f"{n_bytes / 1e6:.1f} MB")


def paths(bench: Bench) -> Iterator[Row]:
    def cases() -> Iterator[tuple[str, cn.Network, int]]:
        yield "α = 2.6, M = 20,000", cn.hierarchical(cn.ScaleFree(2.6, 20_000), rng=1), 400
        yield "ring of 20,000", cn.as_network(igraph.Graph.Ring(20_000)), 1
        yield "150 × 150 grid", cn.as_network(igraph.Graph.Lattice([150, 150], circular=False)), 1
        for name in "CA-GrQc", "CA-CondMat":
            yield name, cn.read(bench.file(f"{name}.txt")).largest_component(), 50

    for name, network, least in cases():
        ours, theirs = bench.alternate(
            partial(cn.mean_path_length, network, threads=1),
            network.to_igraph().average_path_length,
            rounds=2,
        )
        agree(name, ours.answer, theirs.answer)
        yield speedup(f"Exact mean path, {name}", "igraph", ours.seconds, theirs.seconds, least)


def _networkit_diameter(graph: networkit.Graph) -> int:
    exact = networkit.distance.DiameterAlgo.EXACT
    return networkit.distance.Diameter(graph, algo=exact).run().getDiameter()[0]


def diameter(bench: Bench) -> Iterator[Row]:
    for name, n_cliques in ("10⁵", 10**5), ("10⁶", 10**6):
        our_total = their_total = 0.0
        for seed in range(1, 6):
            network = cn.hierarchical(cn.ScaleFree(2.6, n_cliques), rng=seed)
            ours, theirs = bench.alternate(
                partial(cn.diameter, network, threads=1),
                partial(_networkit_diameter, to_networkit(network)),
                rounds=2,
            )
            agree("diameter", ours.answer, theirs.answer)
            our_total, their_total = our_total + ours.seconds, their_total + theirs.seconds
        yield speedup(
            f"Exact diameter, α = 2.6, M = {name}, five seeds",
            "NetworKit",
            our_total,
            their_total,
            4,
        )


def ensembles(bench: Bench) -> Iterator[Row]:
    run = partial(cn.ensemble, cn.hierarchical, cn.ScaleFree(2.6, 10_000), 100, rng=1)
    two, one = bench.alternate(partial(run, threads=2), partial(run, threads=1))
    agree("ensemble", one.answer, two.answer)
    yield speedup(
        "Ensemble of 100, M = 10⁴, two threads", "one thread", two.seconds, one.seconds, 1.7
    )

    work = "cn.ensemble(cn.hierarchical, cn.ScaleFree(2.6, 10_000), {}, threads=2).n_realizations"
    few, many = (peak_growth("import tqdm", work.format(n))[0] for n in (100, 1000))
    yield Row(
        "Its peak memory with 1,000 realizations",
        "100 realizations",
        f"{many / 1e6:.0f} MB / {few / 1e6:.0f} MB",
        f"{many / few:.2f}× the memory",
    )

    with tempfile.TemporaryDirectory() as folder:
        (whole,) = bench.alternate(partial(cn.reproduce, folder, threads=2), rounds=1)
    yield Row(
        "`reproduce`, two threads", "", "", duration(whole.seconds), "≤ 120 s", whole.seconds <= 120
    )
