"""Growth, decimation and the null models."""

import json
import math
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from itertools import count
from math import comb
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from networkit.generators import BarabasiAlbertGenerator

import cliquenet as cn
from harness import Bench, Row, agree, cost, duration, igraph_census, peak_growth, speedup

OPTIONS: list[dict[str, Any]] = [
    {"overlap": "sparse"},
    {"overlap": "random"},
    {"attachment": "random"},
    {"attachment": 0.5},
    {"attachment": 1.5},
]
REBUILT = (
    "out.opsahl-powergrid",
    "ca-netscience.mtx",
    "netscience.gml",
    "CA-CondMat.txt",
    "CA-GrQc.txt",
)
BILLION_CLIQUES = 110_000_000  # At α = 2.1 they have just over 10⁹ edges.
BILLION_FILE_BYTES = 19 * 10**9

# A child's `ru_maxrss` starts from its parent's, so the command prints its own peak.
_MEASURED_COMMAND = r"""
import atexit, re, runpy
status = lambda: open("/proc/self/status").read()
atexit.register(lambda: print(1024 * int(re.search(r"VmHWM:\s*(\d+)", status())[1])))
runpy.run_module("cliquenet", run_name="__main__")
"""


def _grow(alpha: float, n_cliques: int, **options: Any) -> cn.Network:
    return cn.hierarchical(cn.ScaleFree(alpha, n_cliques), rng=1, **options)


def _barabasi_albert(k: int, n_vertices: int) -> Any:
    return BarabasiAlbertGenerator(k, n_vertices).generate()


def _per_edge(timing: Any) -> float:
    return timing.seconds / timing.answer.n_edges


def growth(bench: Bench) -> Iterator[Row]:
    for alpha in 2.1, 2.6, 3.2, 4.2:
        network = _grow(alpha, 10**6)
        agree("growth", cn.clique_distribution(network), cn.ScaleFree(alpha, 10**6).sample(1))
        k = max(1, round(network.n_edges / network.n_vertices))
        ours, theirs, larger = bench.alternate(
            partial(_grow, alpha, 10**6),
            partial(_barabasi_albert, k, network.n_vertices),
            partial(_grow, alpha, 10**7),
        )
        agree("growth", network.n_vertices, theirs.answer.numberOfNodes())
        agree(
            "growth",
            larger.answer.n_vertices,
            max(cn.ScaleFree(alpha, 10**7).sample(1)) + 10**7 - 1,
        )
        peer = theirs.seconds / theirs.answer.numberOfEdges()
        yield cost(
            f"Growth per edge, α = {alpha}, M = 10⁶",
            "NetworKit's Barabási–Albert",
            _per_edge(ours),
            peer,
            0.4,
        )
        yield cost("The same, M = 10⁷", "itself at 10⁶", _per_edge(larger), _per_edge(ours), 2)
    n_bytes, n_edges = peak_growth("", "cn.hierarchical(cn.ScaleFree(2.6, 10**7), rng=1).n_edges")
    share = n_bytes / n_edges
    yield Row(
        "Peak memory, α = 2.6, M = 10⁷",
        "",
        f"{n_bytes / 1e6:,.0f} MB",
        f"{share:.1f} bytes per edge",
        "≤ 16",
        share <= 16,
    )


def _generate(alpha: float, n_cliques: int, path: Path) -> tuple[dict[str, Any], int]:
    """Run the whole command, on all cores. Returns its summary and its peak memory."""
    law = ["--alpha", str(alpha), "--cliques", str(n_cliques), "--seed", "1"]
    words = [sys.executable, "-c", _MEASURED_COMMAND, "generate", *law, "-o", str(path), "--json"]
    *summary, n_bytes = subprocess.check_output(words, text=True).splitlines()
    return json.loads("".join(summary)), int(n_bytes)


def _check_file(summary: dict[str, Any], path: Path) -> None:
    with path.open("rb") as file:
        while file.peek(1).startswith(b"#"):
            file.readline()
        n_lines = sum(block.count(b"\n") for block in iter(partial(file.read, 2**20), b""))
    agree("generate", (True, n_lines), (summary["exact"], summary["n_edges"]))


def command(bench: Bench) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        paths = (Path(folder, f"{i}.txt") for i in count())  # Deleting a file takes time too.
        whole, grown = bench.alternate(
            lambda: _generate(2.6, 10**7, next(paths)), partial(_grow, 2.6, 10**7)
        )
        summary, _ = whole.answer
        _check_file(summary, Path(folder, "0.txt"))
    agree("generate", summary["n_edges"], grown.answer.n_edges)
    work = "The whole `generate -o`, α = 2.6, M = 10⁷, two threads"
    yield cost(work, "its growth", whole.seconds, grown.seconds, 2.5)


def large_growth(bench: Bench) -> Iterator[Row]:
    small, large = bench.alternate(partial(_grow, 2.6, 10**6), partial(_grow, 2.6, 10**8))
    agree("growth", cn.clique_distribution(large.answer), cn.ScaleFree(2.6, 10**8).sample(1))
    work = "Growth per edge, α = 2.6, M = 10⁸"
    yield cost(work, "itself at 10⁶", _per_edge(large), _per_edge(small), 1.4)


def billion(bench: Bench) -> Iterator[Row]:
    """Writes to the temporary folder, which TMPDIR chooses."""
    with TemporaryDirectory() as folder:
        if shutil.disk_usage(folder).free < BILLION_FILE_BYTES:
            sys.exit(f"10⁹ edges need {BILLION_FILE_BYTES / 1e9:.0f} GB free in {folder}")
        path = Path(folder, "billion.txt")
        [whole] = bench.alternate(partial(_generate, 2.1, BILLION_CLIQUES, path), rounds=1)
        summary, n_bytes = whole.answer
        _check_file(summary, path)
    yield Row(
        f"`generate -o` of {summary['n_edges'] / 1e9:.2f} × 10⁹ edges, α = 2.1, two threads",
        "",
        duration(whole.seconds),
        f"{n_bytes / 1e9:.1f} GB at the peak",
        "≤ 16 GB",
        n_bytes <= 16e9,
    )


def options(bench: Bench) -> Iterator[Row]:
    for alpha in 2.6, 4.2:
        dense, *others = bench.alternate(
            *(partial(_grow, alpha, 10**6, **chosen) for chosen in [{}, *OPTIONS])
        )
        for chosen, timing in zip(OPTIONS, others, strict=True):
            agree(
                "growth",
                cn.clique_distribution(timing.answer),
                cn.ScaleFree(alpha, 10**6).sample(1),
            )
            ((name, value),) = chosen.items()
            yield cost(
                f"Growth per edge, α = {alpha}, {name} {value}",
                "dense preferential",
                _per_edge(timing),
                _per_edge(dense),
                5,
            )


def decimation(bench: Bench) -> Iterator[Row]:
    laws = [cn.ScaleFree(2.6, n_cliques).sample(1) for n_cliques in (10**4, 10**5)]
    n_edges = [sum(count * comb(size, 2) for size, count in sizes.items()) for sizes in laws]
    halves = [sum(count * size for size, count in sizes.items()) // 2 for sizes in laws]
    for rule in "preferential", "random":
        runs = [
            partial(cn.decimate, sizes, n_vertices=half, attachment=rule, rng=1)
            for sizes, half in zip(laws, halves, strict=True)
        ]
        small, large, recount = bench.alternate(
            *runs, partial(igraph_census, runs[0]().to_igraph())
        )
        agree("decimation", dict(laws[0]), dict(recount.answer))
        agree("decimation", laws[1], cn.clique_distribution(large.answer))
        attempt = small.seconds / small.answer.info["n_attempts"]
        yield speedup(
            f"One decimation attempt, {rule}, M = 10⁴",
            "a full igraph recount",
            attempt,
            recount.seconds,
            1000,
        )
        yield cost(
            "Decimation per starting edge, M = 10⁵",
            "itself at 10⁴",
            large.seconds / n_edges[1],
            small.seconds / n_edges[0],
            4,
        )


def surrogates(bench: Bench) -> Iterator[Row]:
    real = cn.read(bench.file("CA-CondMat.txt"))
    ours, theirs = bench.alternate(
        partial(cn.surrogate, real, rng=1), partial(igraph_census, real.to_igraph())
    )
    agree("surrogate", theirs.answer, igraph_census(ours.answer.to_igraph()))
    yield cost("Surrogate of CA-CondMat", "an igraph census", ours.seconds, theirs.seconds, 2)


def _configured(bench: Bench, name: str, n_edges: float, most: float) -> Row:
    real = cn.read(bench.file(name))
    scale = max(1, round(n_edges / real.n_edges))
    seeds = count(1)
    [ours] = bench.alternate(
        lambda: cn.configuration(real, scale=scale, rng=next(seeds)),
        rounds=1 if n_edges > 1e7 else None,
    )
    wanted = {size: scale * n for size, n in cn.clique_distribution(real).items()}
    agree(name, wanted, dict(cn.clique_distribution(ours.answer)))
    agree(name, real.degrees.repeat(scale).tobytes(), ours.answer.degrees.tobytes())
    each = _per_edge(ours)
    work = f"Configuration like {name}, {ours.answer.n_edges:,} edges"
    return Row(
        work,
        "",
        duration(ours.seconds),
        f"{duration(each)} per edge",
        f"≤ {duration(most)}",
        each <= most,
    )


def configurations(bench: Bench) -> Iterator[Row]:
    for name in REBUILT:
        yield _configured(bench, name, 1, math.inf)._replace(target="")
        yield _configured(bench, name, 1e6, 1e-6)


def large_configuration(bench: Bench) -> Iterator[Row]:
    yield _configured(bench, "CA-GrQc.txt", 1e8, 2e-6)


GROUPS = [growth, command, options, decimation, surrogates, configurations]
ON_REQUEST = [large_growth, large_configuration, billion]
