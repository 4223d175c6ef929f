"""How the comparisons are timed and reported."""

import gc
import math
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import networkit
import numpy as np

import cliquenet as cn


class Row(NamedTuple):
    work: str
    against: str
    figures: str
    result: str
    target: str = ""
    met: bool | None = None


class Timing(NamedTuple):
    seconds: float
    answer: Any


class Bench(NamedTuple):
    networks: Path
    rounds: int

    def alternate(self, *calls: Callable[[], Any], rounds: int | None = None) -> list[Timing]:
        """The median time of each call. They take turns, so that noise falls on all alike."""
        times: list[list[float]] = [[] for _ in calls]
        answers: list[Any] = [None] * len(calls)
        for _ in range(rounds or self.rounds):
            for i, call in enumerate(calls):
                answers[i] = None
                gc.collect()
                gc.disable()  # As timeit does. It spares the peers that make many objects.
                start = time.perf_counter()
                answers[i] = call()
                times[i].append(time.perf_counter() - start)
                gc.enable()
        return list(map(Timing, map(median, times), answers))

    def file(self, name: str) -> Path:
        if not (self.networks / name).exists():
            raise FileNotFoundError(f"{name} is not in {self.networks}")
        return self.networks / name


def agree(what: str, *answers: Any) -> None:
    for answer in answers[1:]:
        is_float = isinstance(answer, float)
        if not (
            math.isclose(answer, answers[0], rel_tol=1e-9) if is_float else answer == answers[0]
        ):
            sys.exit(f"MISMATCH in {what}: {answers[0]!r:.200} against {answer!r:.200}")


def duration(seconds: float) -> str:
    for unit, size in ("s", 1), ("ms", 1e-3), ("µs", 1e-6):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def speedup(work: str, against: str, ours: float, theirs: float, least: float) -> Row:
    ratio = theirs / ours
    figures = f"{duration(ours)} / {duration(theirs)}"
    shown = f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.3g}"
    return Row(work, against, figures, f"{shown}× faster", f"≥ {least:,g}", ratio >= least)


def cost(work: str, against: str, ours: float, theirs: float, most: float) -> Row:
    figures = f"{duration(ours)} / {duration(theirs)}"
    return Row(
        work,
        against,
        figures,
        f"{ours / theirs:.2f}× the time",
        f"≤ {most:g}",
        ours / theirs <= most,
    )


def peak_growth(setup: str, work: str) -> tuple[int, int]:
    """In a new process: the bytes that `work` adds to peak memory, and the int it gives."""
    program = f"""
import re, cliquenet as cn
peak = lambda: 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
{setup}
with open("/proc/self/clear_refs", "w") as file: file.write("5")  # Forget the peak of the setup.
before = peak()
answer = {work}
print(peak() - before, answer)
"""
    n_bytes, answer = map(int, subprocess.check_output([sys.executable, "-c", program]).split())
    return n_bytes, answer


def igraph_census(graph: Any) -> Counter[int]:
    return Counter(map(len, graph.maximal_cliques()))


def to_networkit(network: cn.Network) -> networkit.Graph:
    graph = networkit.Graph(network.n_vertices)
    graph.addEdges(tuple(np.ascontiguousarray(network.edges.T, np.uint64)))
    return graph
