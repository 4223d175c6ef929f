"""Many networks in one call, and the two measures that other libraries take."""

import time
from collections.abc import Iterator
from functools import partial

import gudhi
import numpy as np

import cliquenet as cn
from harness import Bench, Row, agree, cost, duration, speedup


def villages(bench: Bench) -> Iterator[Row]:
    networks = cn.read_many(bench.file("../collections/villages.csv"), by="village")
    call = partial(
        cn.compare_many,
        networks,
        models=["rewired", "degrees only"],
        measures=["modularity"],
        rng=1,
    )
    start = time.process_time()
    (two,) = bench.alternate(partial(call, threads=2), rounds=1)
    seconds = time.process_time() - start
    yield Row(
        "The 20 villages", "", f"{duration(seconds)} of CPU time", "", "≤ 150 s", seconds <= 150
    )
    (one,) = bench.alternate(partial(call, threads=1), rounds=1)
    agree("the villages", one.answer, two.answer)
    yield speedup("The same on two threads", "one thread", two.seconds, one.seconds, 1.8)


def _gudhi(edges: np.ndarray, n_vertices: int) -> list[int]:
    tree = gudhi.SimplexTree()
    tree.insert_batch(np.arange(n_vertices)[np.newaxis], np.zeros(n_vertices))
    tree.insert_batch(edges.T, np.zeros(len(edges)))
    tree.collapse_edges(5)
    tree.expansion(4)
    tree.compute_persistence(persistence_dim_max=True)
    return [*tree.betti_numbers(), 0, 0, 0][:4]


def cavities(bench: Bench) -> Iterator[Row]:
    for name in "jazz.net", "CA-GrQc.txt", "polblogs.gml":
        real = cn.read(bench.file(name))
        ours, theirs = bench.alternate(
            partial(cn.betti_numbers, real, 3), partial(_gudhi, real.edges, real.n_vertices)
        )
        agree("Betti numbers", ours.answer, theirs.answer)
        yield cost(
            f"Betti numbers of {name}", "gudhi with collapses", ours.seconds, theirs.seconds, 1.2
        )


GROUPS = [cavities]
ON_REQUEST = [villages]
