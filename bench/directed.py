"""Directions and strengths, beside igraph, NetworKit, flagser and netneurotools."""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial

import networkit
import numpy as np

import cliquenet as cn
from harness import Bench, Row, agree, duration, speedup

DIRECTED = "wiki-Vote.txt", "polblogs.gml"
ELEGANS = "../directed/celegansneural.gml"


def _command(*words: object) -> float:
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "cliquenet", *map(str, words)], check=True, capture_output=True
    )
    return time.perf_counter() - start


def triads(bench: Bench) -> Iterator[Row]:
    for name in DIRECTED:
        real = cn.read(bench.file(name), directed=True)
        ours, theirs = bench.alternate(
            partial(cn.triad_census, real), real.to_igraph().triad_census
        )
        agree("triads", list(ours.answer.values()), list(theirs.answer))
        yield speedup(f"Triad census, {name}", "igraph", ours.seconds, theirs.seconds, 50)
        seconds = _command("motifs", bench.file(name), "--directed")
        yield Row(f"`cliquenet motifs {name} --directed`", "", duration(seconds), "")


def directed_swaps(bench: Bench) -> Iterator[Row]:
    for name in DIRECTED:
        real = cn.read(bench.file(name), directed=True).without_weights()
        n, peer = 30 * len(real.arcs), networkit.Graph(real.n_vertices, directed=True)
        peer.addEdges(tuple(np.ascontiguousarray(real.arcs.T, np.uint64)))
        ours, *theirs = bench.alternate(
            partial(cn.rewire, real, proposals=n, keep_cliques=False, rng=1),
            partial(real.to_igraph().rewire, n),
            lambda peer=peer: networkit.randomization.EdgeSwitching(peer, 30, False).run(),
        )
        best = min(each.seconds for each in theirs)
        against = "the better of igraph and NetworKit"
        yield speedup(f"A directed swap, {name}", against, ours.seconds / n, best / n, 4)


def directed_cliques(bench: Bench) -> Iterator[Row]:
    from pyflagser import flagser_count_unweighted
    from pyflagsercount import flagser_count

    names = *DIRECTED, ELEGANS, "../directed/soc-sign-bitcoinalpha.csv"
    networks = {name.split("/")[-1]: cn.read(bench.file(name), directed=True) for name in names}
    networks["G(1000, 0.1)"] = cn.as_network(
        np.random.default_rng(1).random((1000, 1000)) < 0.1, directed=True
    )
    for name, real in networks.items():
        most = 6 if name in DIRECTED else 30  # The peers would take hours for all.
        matrix = real.without_weights().to_scipy().tocoo()
        peers = {
            "pyflagsercount": lambda m=matrix, k=most: flagser_count(m, max_dim=k - 1, threads=1)[
                "cell_counts"
            ]
        }
        if name not in DIRECTED:  # It has no limit on the size.
            peers["pyflagser"] = partial(flagser_count_unweighted, matrix)
        ours, *theirs = bench.alternate(
            partial(cn.directed_clique_counts, real, most, threads=1), *peers.values(), rounds=1
        )
        agree("directed cliques", list(ours.answer.values()), *(list(x.answer) for x in theirs))
        n, best = sum(ours.answer.values()), min(each.seconds for each in theirs)
        against = f"the better of {' and '.join(peers)}"
        yield speedup(
            f"A directed clique of up to {max(ours.answer)}, {name}",
            against,
            ours.seconds / n,
            best / n,
            3,
        )


def strengths(bench: Bench) -> Iterator[Row]:
    from netneurotools.networks import strength_preserving_rand_sa

    real = cn.read(bench.file("netscience.gml"))
    call = partial(cn.rewire, real, keep_cliques=False, keep_strengths=True, rng=1)
    (ours,) = bench.alternate(call)
    (theirs,) = bench.alternate(
        partial(strength_preserving_rand_sa, real.to_scipy().toarray(), seed=1), rounds=1
    )
    wanted = cn.strengths(real)
    error = np.sqrt(np.mean((theirs.answer[0].sum(axis=0) - wanted) ** 2)) / wanted.mean()
    against = (
        f"netneurotools, whose error is {error:.2f} to our {ours.answer.info['strength_error']:.2f}"
    )
    yield speedup(
        "A null with the strengths of netscience.gml", against, ours.seconds, theirs.seconds, 500
    )


def elegans(bench: Bench) -> Iterator[Row]:
    seconds = _command("compare", bench.file(ELEGANS), "--directed", "--seed", 1, "--threads", 1)
    work = "`cliquenet compare celegansneural.gml --directed`, on one thread"
    yield Row(work, "", duration(seconds), "", "≤ 60 s", seconds <= 60)


GROUPS = [triads, directed_swaps]
ON_REQUEST = [directed_cliques, strengths, elegans]
