"""What a default comparison costs, how many verdicts it gives, and whether they can be trusted."""

import json
import time
from collections.abc import Iterable, Iterator

import numpy as np

import cliquenet as cn
from harness import Bench, Row, duration

TESTS = {
    "rewired": {},
    "cliques only": {"keep_degrees": False},
    "degrees only": {"keep_cliques": False},
}
CPU_SECONDS = {
    "lesmis.gml": 10,
    "out.opsahl-powergrid": 40,
    "jazz.net": 60,
    "netscience.gml": 60,
    "CA-GrQc.txt": 90,
    "CA-CondMat.txt": 300,
    "polblogs.gml": 300,
}
SMALL = "lesmis.gml", "ca-netscience.mtx", "airlines.graphml", "jazz.net", "out.opsahl-powergrid"
_SIGNS = {"higher": 1, "lower": -1}


def _tested(report: cn.Comparison) -> dict[str, np.ndarray]:
    """The columns of the cells that are tests: six statistics and eight motifs for each."""
    columns = report.to_dict()
    is_test = np.array([verdict is not None for verdict in columns["verdict"]])
    columns["sign"] = np.array([_SIGNS.get(verdict, 0) for verdict in columns["verdict"]])
    return {name: column[is_test] for name, column in columns.items()}


def _of(is_so: Iterable[bool]) -> str:
    flags = np.array(list(is_so), bool)
    return f"{flags.sum()} of {flags.size} ({flags.sum() / max(flags.size, 1):.1%})"


def comparisons(bench: Bench, names: Iterable[str] = CPU_SECONDS) -> Iterator[Row]:
    for name in names:
        real, start = cn.read(bench.file(name)), time.process_time()
        report = cn.compare(real, rng=1, threads=1)
        is_decided = _tested(report)["verdict"] != "undecided"
        seconds, limit = time.process_time() - start, CPU_SECONDS.get(name, np.inf)
        held = (report.held[test] for test in ("rewired", "cliques only"))
        ends = [report.ensembles[test].diagnostics for test in ("rewired", "cliques only")]
        n_missed, n_landings = (
            sum(end[key][-4:].sum() for end in ends) for key in ("n_missed_landings", "n_landings")
        )
        yield Row(
            f"`compare` of {name}",
            ", ".join(f"from {min(sizes, default='none')} ({share:.0%})" for sizes, share in held),
            f"{duration(seconds)}; {n_missed:.0f} of {n_landings:.0f} landings missed",
            f"{_of(is_decided)} have a verdict",
            f"{limit} s, 85%",
            bool(seconds <= limit and is_decided.mean() >= 0.85),
        )


def null_draws(bench: Bench, names: Iterable[str] = SMALL, n_draws: int = 4) -> Iterator[Row]:
    """The real network is itself a draw of the null: one from each chain of `rewirings`."""
    for name in names:
        real, cells = cn.read(bench.file(name)), []
        for test in "rewired", "degrees only":
            for seed, draw in enumerate(cn.rewirings(real, n_draws, rng=1, **TESTS[test])):
                cells.append(_tested(cn.compare(draw, models=[test], rng=seed, threads=1)))
        differs, converged = (
            np.concatenate([c[key] for c in cells]) for key in ("sign", "converged")
        )
        yield Row(
            f"Null draws of {name} as the data",
            "",
            f"{_of(differs)} are higher or lower",
            f"{_of(differs[~converged])} of those that have not converged",
            "6%, 0.5%",
        )


def more_effort(bench: Bench, names: Iterable[str] = SMALL[:3], n_seeds: int = 2) -> Iterator[Row]:
    for name in names:
        real, tests = cn.read(bench.file(name)), ["rewired", "degrees only"]
        long = _tested(cn.compare(real, 400, models=tests, effort=10, rng=n_seeds, threads=1))
        runs = [
            _tested(cn.compare(real, models=tests, rng=seed, threads=1)) for seed in range(n_seeds)
        ]
        side = np.sign(long["real"] - long["mean"])
        flips = [x for run in runs for x in (run["sign"] * side < 0)[run["sign"] != 0]]
        yield Row(f"Verdicts on {name}", "ten times the effort", _of(flips), "change their side")


def coverage(bench: Bench, n_seeds: int = 25) -> Iterator[Row]:
    """Against parallel tempering, whose own error counts too."""
    graphs = json.loads(bench.file("../small_nulls.json").read_text())["graphs"]
    for name, known in graphs.items():
        real, is_covered = cn.Network.from_edges(known.pop("edges")), []
        for seed in range(n_seeds):
            report = cn.compare(real, models=["rewired"], rng=seed, threads=1)
            is_covered += [
                abs(cell.mean - truth["mean"]) <= 2 * np.hypot(cell.mean_error, truth["error"])
                for measure, truth in known.items()
                if (cell := report["rewired", measure]).converged
            ]
        figures = _of(is_covered), "lie within two errors", "92%"
        yield Row(f"Converged means of {name}", "tempering", *figures)


GROUPS = []
ON_REQUEST = [comparisons, null_draws, more_effort, coverage]
